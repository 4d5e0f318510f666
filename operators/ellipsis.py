"""`ellipsis`: the value becomes `…` and the sentence stays."""

from typing import Any

from presidio_anonymizer.operators import Operator, OperatorType

ELLIPSIS = "…"


class EllipsisOperator(Operator):
    def operate(self, text: str, params: dict[str, Any] | None = None) -> str:
        return ELLIPSIS

    def validate(self, params: dict[str, Any] | None = None) -> None:
        """It takes no parameters."""

    def operator_name(self) -> str:
        return "ellipsis"

    def operator_type(self) -> OperatorType:
        return OperatorType.Anonymize
