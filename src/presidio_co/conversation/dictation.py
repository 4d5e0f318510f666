"""A value that was dictated in words, as a tool needs it."""

from presidio_co.conversation.mentions import prefix_of
from presidio_co.entities import TYPES
from presidio_co.text import spellings

_NUMBERS = {kind.prefix for kind in TYPES.values() if kind.family in ("phone", "number", "nit")}
_EMAILS = {kind.prefix for kind in TYPES.values() if kind.family == "email"}


def as_written(token: str, value: str) -> str:
    """
    >>> as_written("[TEL_1]", "tres diez, cinco cinco cinco, cero uno cuarenta y dos")
    '3105550142'
    """
    prefix = prefix_of(token)
    if prefix in _NUMBERS and any(map(str.isalpha, value)) and (digits := spellings.code(value)).isdigit():
        return digits
    if prefix in _EMAILS and (" " in value or "@" not in value) and "@" in (address := spellings.email(value)):
        return address
    return value
