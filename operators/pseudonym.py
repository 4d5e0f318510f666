"""`pseudonym`: the value becomes a keyed one-way code, the same wherever it stands, so tables still join."""

import hmac
import os
import re
from decimal import Decimal
from typing import Any

from presidio_anonymizer.operators import Operator, OperatorType

from presidio_co.entities import CO_CEDULA, CO_NIT, CONTACT, PERSON, type_of
from presidio_co.errors import PolicyError
from presidio_co.text.folding import fold

KEY_VARIABLE = "PRESIDIO_CO_PSEUDONYM_KEY"
SHORTEST_KEY = 32

_CODE_BYTES = 10
# Consonants spell no word, and no rule takes them for a number or a token.
_AS_CONSONANTS = bytes.maketrans(b"0123456789abcdef", b"bcdfghjkmnpqrstv")
_NUMBERS = "number"
_NUMERIC_FAMILIES = (_NUMBERS, "nit", "phone")
_GROUPED = re.compile(r"\d{1,3}(?:\.\d{3})+")
_CUE = re.compile(r"(?:(?:c\.? ?c|n\.?i\.?t|cedula(?: de ciudadania)?|nro|no)[ .:#-]*)+(?=\d)")
_ZERO_DECIMALS = re.compile(r"(\d{5,}|\d{1,3}(?:[.,]\d{3})+)[.,]00?")
_SCIENTIFIC = re.compile(r"\d[.,]\d{1,17}e\+?[01]?\d")


class PseudonymKey:
    """One tenant's key, derived from `secret` or else from the environment."""

    def __init__(self, tenant: str, secret: str | None = None) -> None:
        secret = (os.environ.get(KEY_VARIABLE, "") if secret is None else secret).strip()
        if len(secret) < SHORTEST_KEY:
            raise PolicyError(
                f"pseudonym and fake need a key of {SHORTEST_KEY} characters or more in {KEY_VARIABLE}; "
                "make one with `openssl rand -base64 32`"
            )
        self._key = hmac.digest(_bytes(secret), _bytes(f"presidio-co pseudonym 1:{tenant}"), "sha256")

    def digest(self, text: str) -> bytes:
        return hmac.digest(self._key, _bytes(text), "sha256")

    def __repr__(self) -> str:
        return "PseudonymKey()"


class KeyedOperator(Operator):
    """Parameter: `tenant`, by default `default`. The key is in PRESIDIO_CO_PSEUDONYM_KEY."""

    def key(self, params: dict[str, Any]) -> PseudonymKey:
        derived = params.get("key")
        return derived if isinstance(derived, PseudonymKey) else PseudonymKey(params.get("tenant", "default"))

    def validate(self, params: dict[str, Any] | None = None) -> None:
        self.key(params or {})

    def operator_type(self) -> OperatorType:
        return OperatorType.Anonymize


class PseudonymOperator(KeyedOperator):
    def operate(self, text: str, params: dict[str, Any] | None = None) -> str:
        params = params or {}
        kind = type_of(PERSON if params["entity_type"] == CONTACT else params["entity_type"])
        digest = self.key(params).digest(identity_of(kind.name, text))
        # A document that comes without its cue is a long number, and must join all the same.
        prefix = "ID" if kind.family == _NUMBERS else kind.prefix
        return f"{prefix}_{digest[:_CODE_BYTES].hex().encode().translate(_AS_CONSONANTS).decode()}"

    def operator_name(self) -> str:
        return "pseudonym"


def identity_of(entity_type: str, value: str) -> str:
    """A token's identity, which also sees through what tables do to a number. Users' joins depend on it."""
    kind = type_of(PERSON if entity_type == CONTACT else entity_type)
    if kind.family not in _NUMERIC_FAMILIES:
        return kind.identity_of(value)
    number = _bare_number(value)
    if entity_type in (CO_CEDULA, CO_NIT):
        number = number.lstrip("0.") or number
    if kind.family == _NUMBERS and number.isascii() and number.isdigit():
        return f"{_NUMBERS}:{number}"
    return kind.identity_of(number)


def _bare_number(value: str) -> str:
    """Of `C.C. 52123456`, `52123456.0` or `5,2123456E+07`."""
    if value.isdigit():
        return value
    if _GROUPED.fullmatch(value):
        return value.replace(".", "")
    folded = fold(value).strip(" '")
    number = folded[cue.end() :] if (cue := _CUE.match(folded)) else folded
    if whole := _ZERO_DECIMALS.fullmatch(number):
        return whole[1]
    if _SCIENTIFIC.fullmatch(number):
        return f"{Decimal(number.replace(',', '.')).normalize():f}"
    return number if cue else value


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
