"""What a policy does with one type of entity."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Final

from presidio_anonymizer.entities import InvalidParamError
from presidio_anonymizer.operators import Operator, OperatorsFactory, OperatorType

from presidio_co.entities import type_of
from presidio_co.errors import InputError
from presidio_co.operators import EllipsisOperator, TokenizeOperator
from presidio_co.policy.model import EntityPolicy
from presidio_co.recognizers.names.directory import Directory
from presidio_co.vault.token_map import Tokens

NEAR_THRESHOLD: Final = 0.1

_OPERATORS: Final = OperatorsFactory()
_OPERATORS.add_anonymize_operator(EllipsisOperator)
_OPERATORS.add_anonymize_operator(TokenizeOperator)

Choice = tuple[Operator, Mapping[str, Any]]
"""An operator with its parameters."""


class Treatment:
    def __init__(self, entity_type: str, policy: EntityPolicy, choice: Choice | None = None) -> None:
        """A caller's `choice` takes the place of the policy's operator."""
        if policy.action == "block":
            # Where a blocked value is masked instead of refused, it must be neither kept nor stored.
            label, choice = policy.label or type_of(entity_type).label, None
            policy = policy.model_copy(update={"operator": "replace", "label": label})
        self.policy = policy
        self._operator, params = choice or (
            _OPERATORS.create_operator_class(policy.operator, OperatorType.Anonymize),
            policy.operator_config(entity_type).params,
        )
        self.params: dict[str, Any] = {**params, "entity_type": entity_type}
        self._operator.validate(self.params)
        # Every finding needs these, and pydantic's attributes are slow to read.
        self.action: str = policy.action
        self.hides: bool = policy.hides
        self.operator_name: str = self._operator.operator_name()
        self.near_threshold = policy.threshold + NEAR_THRESHOLD
        self.label: str = self.params.get("new_value", "") if self.operator_name == "replace" else ""

    def __reduce__(self) -> tuple[object, ...]:
        return Treatment, (self.params["entity_type"], self.policy)

    def operate(self, value: str, tokens: Tokens, directories: Sequence[Directory]) -> str:
        if self.operator_name == "tokenize":
            return self._operator.operate(value, {**self.params, "token_map": tokens, "directories": directories})
        # A wrong key fails with a message that holds bytes of the value.
        with suppress(ValueError, InvalidParamError):
            return self._operator.operate(value, self.params)
        raise InputError(f"{self.operator_name} failed on a value; check its parameters, and the span's offsets")
