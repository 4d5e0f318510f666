"""What a policy does with one type of entity."""

from typing import Any, Final

from presidio_anonymizer.operators import OperatorsFactory, OperatorType

from presidio_co.entities import stand_in
from presidio_co.masking.request import Request
from presidio_co.operators import EllipsisOperator, TokenizeOperator
from presidio_co.policy.model import EntityPolicy

NEAR_THRESHOLD: Final = 0.1

_OPERATORS: Final = OperatorsFactory()
_OPERATORS.add_anonymize_operator(EllipsisOperator)
_OPERATORS.add_anonymize_operator(TokenizeOperator)


class Treatment:
    def __init__(self, entity_type: str, policy: EntityPolicy) -> None:
        if policy.action == "block":
            # Where a blocked value is masked instead of refused, it must be neither kept nor stored.
            label = policy.label or stand_in(entity_type).label
            policy = policy.model_copy(update={"operator": "replace", "label": label})
        self.policy = policy
        self.config = policy.operator_config(entity_type)
        self.operator = _OPERATORS.create_operator_class(policy.operator, OperatorType.Anonymize)
        self.params: dict[str, Any] = {**self.config.params, "entity_type": entity_type}
        self.operator.validate(self.params)
        # Every finding needs these, and pydantic's attributes are slow to read.
        self.action: str = policy.action
        self.operator_name: str = policy.operator
        self.near_threshold = policy.threshold + NEAR_THRESHOLD
        self.label: str = self.params["new_value"] if policy.operator == "replace" else ""

    def __reduce__(self) -> tuple[object, ...]:
        return Treatment, (self.params["entity_type"], self.policy)

    def operate(self, value: str, request: Request) -> str:
        params = self.params
        if self.operator_name == "tokenize":
            params = {**params, "token_map": request.tokens, "directories": request.directories}
        return self.operator.operate(value, params)
