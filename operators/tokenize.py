"""`tokenize`: the value becomes `[TEL_1]`, and a token map remembers it."""

from typing import Any

from presidio_anonymizer.entities import InvalidParamError
from presidio_anonymizer.operators import Operator, OperatorType

from presidio_co.entities import CONTACT, type_of


class TokenizeOperator(Operator):
    """Parameters: `token_map`, scoped to one request; `new_value`, the label to use when there is no map.

    Without a map it acts as `replace`, so an engine that many requests share never gathers values.
    """

    def operate(self, text: str, params: dict[str, Any] | None = None) -> str:
        params = params or {}
        kind = type_of(params["entity_type"])
        if (tokens := params.get("token_map")) is None:
            return str(params.get("new_value") or kind.label)
        identity = kind.identity_of(text)
        if kind.name == CONTACT:
            for directory in params.get("directories", ()):
                if listed := directory.spelling_of(text):
                    identity, text = f"listed:{listed}", listed
                    break
        return str(tokens.issue(kind.prefix, identity, text))

    def validate(self, params: dict[str, Any] | None = None) -> None:
        tokens = (params or {}).get("token_map")
        if tokens is not None and not hasattr(tokens, "issue"):
            raise InvalidParamError("token_map must be a presidio_co.operators.TokenMap")

    def operator_name(self) -> str:
        return "tokenize"

    def operator_type(self) -> OperatorType:
        return OperatorType.Anonymize
