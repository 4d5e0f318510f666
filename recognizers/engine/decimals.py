"""Long decimals are nobody's: `0.12345678`, `TRM 4123,4567891`, `2.4119000000000001E-2`."""

import re
from typing import Final

from stdnum import luhn

from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.numbers import MOBILE, Number
from presidio_co.text.folding import words_of

_WHOLE_PART: Final = re.compile(r"(?<![\d.,;])(\d{1,6})[.,]\Z")
_SMALL_EXPONENT: Final = re.compile(r"e(?:-\d|\+?0*[0-5](?!\d))")
_PHONE: Final = re.compile(f"(?:57)?{MOBILE}")
_DIGITS_OF_A_FLOAT: Final = range(15, 19)


def has_long_decimals(shape: str) -> bool:
    return "9.99999" in shape or "9,99999" in shape


def is_a_decimal(text: str, number: Number, key: list[str]) -> bool:
    """It takes evidence, since `52.123456` and `7,3105550142` are someone's."""
    fraction = number.groups[-1]
    point = number.end - len(fraction)
    whole = _WHOLE_PART.search(text, max(0, point - 7), point)
    if not whole or whole.start() > number.start:
        return False
    if _SMALL_EXPONENT.match(text, number.end):
        return True
    kind, direct = number.label
    if number.is_mobile or _PHONE.fullmatch(fraction) or (direct and kind in labels.PERSONAL):
        return False
    if text.startswith((",", ";"), number.end) and text[number.end + 1 : number.end + 2].strip():
        return False  # A line of a table.
    if len(fraction) > 11 and luhn.is_valid(fraction) and fraction[0] in "3456":
        return False
    is_a_float = whole[0].endswith(".") and len(whole[1] + fraction) in _DIGITS_OF_A_FLOAT
    is_a_rate = not labels.RATES.isdisjoint(words_of(text[max(0, point - 45) : point])[-4:] or key)
    return whole[1] == "0" or is_a_float or is_a_rate or (direct and kind != labels.REFERENCE)
