"""What a policy does with one type of entity."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from presidio_anonymizer.entities import InvalidParamError
from presidio_anonymizer.operators import Operator, OperatorsFactory, OperatorType

from presidio_co.entities import type_of
from presidio_co.errors import InputError
from presidio_co.operators import EllipsisOperator, FakeOperator, PseudonymOperator, TokenizeOperator
from presidio_co.operators.pseudonym import KeyedOperator, PseudonymKey
from presidio_co.policy.model import EntityPolicy
from presidio_co.recognizers.names.directory import Directory
from presidio_co.vault.token_map import Tokens

NEAR_THRESHOLD: Final = 0.1

OWN_OPERATORS: Final[tuple[type[Operator], ...]] = (EllipsisOperator, TokenizeOperator, PseudonymOperator, FakeOperator)

_OPERATORS: Final = OperatorsFactory()
for _operator in OWN_OPERATORS:
    _OPERATORS.add_anonymize_operator(_operator)

Choice = tuple[Operator, Mapping[str, Any]]
"""An operator with its parameters."""


class Treatment:
    def __init__(
        self,
        entity_type: str,
        policy: EntityPolicy,
        choice: Choice | None = None,
        tenant: str = "default",
        secret: str | None = None,
    ) -> None:
        """A caller's `choice` takes the place of the policy's operator. `secret` is the key of pseudonyms."""
        if policy.action == "block":
            # Where a blocked value is masked instead of refused, it must be neither kept nor stored.
            label, choice = policy.label or type_of(entity_type).label, None
            policy = policy.model_copy(update={"operator": "replace", "label": label})
        self.entity_type, self.policy, self._tenant = entity_type, policy, tenant
        self._operator, params = choice or (
            _OPERATORS.create_operator_class(policy.operator, OperatorType.Anonymize),
            policy.operator_config(entity_type).params,
        )
        self.params: dict[str, Any] = {**params, "entity_type": entity_type}
        if isinstance(self._operator, KeyedOperator):
            self.params["key"] = PseudonymKey(tenant, secret)
        self._operator.validate(self.params)
        # Every finding needs these, and pydantic's attributes are slow to read.
        self.action: str = policy.action
        self.hides: bool = policy.hides
        self.operator_name: str = self._operator.operator_name()
        self.near_threshold = policy.threshold + NEAR_THRESHOLD
        self.label: str = self.params.get("new_value", "") if self.operator_name == "replace" else ""

    def __reduce__(self) -> tuple[object, ...]:
        return Treatment, (self.entity_type, self.policy, None, self._tenant)

    def operate(self, value: str, tokens: Tokens, directories: Sequence[Directory]) -> str:
        if self.operator_name == "tokenize":
            return self._operator.operate(value, {**self.params, "token_map": tokens, "directories": directories})
        # A wrong key fails with a message that holds bytes of the value.
        try:
            return self._operator.operate(value, self.params)
        except (ValueError, InvalidParamError):
            pass
        raise InputError(f"{self.operator_name} failed on a value; check its parameters, and the span's offsets")
