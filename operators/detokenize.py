"""`detokenize`: the deanonymizer that reverses `tokenize`."""

from typing import Any

from presidio_anonymizer.entities import InvalidParamError, OperatorResult
from presidio_anonymizer.operators import Operator, OperatorType

from presidio_co.text.tokens import TOKEN


class DetokenizeOperator(Operator):
    """Parameter: `token_map`, the one that `tokenize` filled. A token that it did not issue stays as it is."""

    def operate(self, text: str, params: dict[str, Any] | None = None) -> str:
        return str((params or {})["token_map"].lookup(text) or text)

    def validate(self, params: dict[str, Any] | None = None) -> None:
        if not hasattr((params or {}).get("token_map"), "lookup"):
            raise InvalidParamError("detokenize needs the token_map that tokenize filled")

    def operator_name(self) -> str:
        return "detokenize"

    def operator_type(self) -> OperatorType:
        return OperatorType.Deanonymize


def find_tokens(text: str) -> list[OperatorResult]:
    """Where the tokens stand in a model's reply, as `DeanonymizeEngine` wants them."""
    return [OperatorResult(token.start(), token.end(), "TOKEN") for token in TOKEN.finditer(text)]
