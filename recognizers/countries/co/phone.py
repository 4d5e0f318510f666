"""Phones: `310 555 0142`, `(601) 555-0142`, `555 01 42`, `+34 600 55 01 42`.

The dot separates thousands, so `1.500.000` is never one. Grouped digits need a phone's shape or a cue.
There is no upper limit on length: a limit would let a longer run out whole.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import PHONE_NUMBER
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.numbers import LANDLINE, MOBILE, Number
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import number_called, number_of

_NATIONAL: Final = re.compile(rf"(?:0{{0,2}}\d?57|0[3579]?)?(?:{MOBILE}|{LANDLINE})")
_VENEZUELAN: Final = re.compile(r"(?:0|58)4[12][246]\d{7}")
_NATIONAL_INSIDE: Final = re.compile(r"(?<!\d)(?:3[0-5]\d|60[1-8])\)?[ .-]{0,3}\d{3}[ .-]{0,3}\d\d[ .-]?\d\d(?!\d)")
_OLD_LANDLINE = r"[2-9]\d\d (?: [ .-]{1,3}\d\d[ .-]{0,3}\d\d | \d[ -]\d{3} )  |  [2-9][ -]\d\d[ -]\d\d[ -]\d\d"
_SPANISH_GROUPS = r"\d\d (?:[ .-]\d\d){3} | \d\d (?:[ -]\d{3}){2} | \d[ -]\d{3} (?:[ -]\d\d){2}"
_GROUPED: Final = re.compile(
    rf"""(?: \(?(?:57[ -]?|0[3579]?)?[1-8]\)?[ -]{{0,3}} )? (?: {_OLD_LANDLINE} )
       | \(\d{{1,4}}\) [\d .-]{{7,}}                                  # an area code
       | (?: 57[ -]? | 0[3579]? ) [1-8] [ -]? [2-9]\d{{6}}            # an old area code
       | 00 [\d .()-]{{9,}}                                           # dialled abroad
       | (?: 1[ .-] )? [2-9]\d\d [ .-] \d{{3}} [ .-] \d{{4}}          # North America
       | (?: 34[ -] )? [6-9] (?: {_SPANISH_GROUPS} )                  # Spain
       | 0\d{{1,3}} [ .-] \d{{3,4}} [ .-]? \d\d [ .-]? \d\d | 0\d (?:[ .-]\d\d){{4}}  # a trunk prefix
       | 0[1-9] (?:[ -]?\d){{7,9}} (?<!\d{{7}}) (?<!000) | 8 [ ] \(?\d{{3}}\)? [ ] \d{{3}}-\d\d-\d\d
       | [67]\d{{3}} [ -] \d{{4}} (?<!00)                             # Central America
       | 01 [ -]? 800 [\d -]{{7,}}                                    # toll free
       | 3[0-5]\d [ -] \d{{3}} [ -] (?: \d{{3}} | \d{{5}} )           # a mobile with a digit too few or too many
    """,
    re.VERBOSE,
)
_OWNING: Final = frozenset({"mi", "me", "my", "numero", "number", "llamame", "llameme", "llamenme"})
_RANGE: Final = re.compile(r"\d+0 ?- ?\d+0|(?:19|20)\d\d ?[-/] ?(?:19|20)\d\d")
_CODE_PREFIX: Final = re.compile(r"(?:[a-z]-?|#)\Z")
_EXTENSION: Final = re.compile(r"[ ,.(-]{0,3}(?:ext|extension|extencion|x)[ .:]{0,3}\d{1,5}(?![.,']?\d)")


class ColombianPhoneRecognizer(Rule):
    COUNTRY_CODE = "co"
    ENTITIES = (PHONE_NUMBER,)

    def triggers(self) -> Iterable[str]:
        return [*number_of(7), *number_called(labels.PHONE)]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        for number in folded.numbers:
            if not number.in_thousands and (scored := _score(folded, number)):
                extension = _EXTENSION.match(folded.text, number.end)
                end = extension.end() if extension and "ext" in extension[0] else number.end
                yield Finding(number.start, end, PHONE_NUMBER, *scored)


def _score(folded: FoldedText, number: Number) -> tuple[float, str] | None:
    digits, written, (kind, direct) = number.digits, number.text, number.label
    announced = kind == labels.PHONE
    if announced and direct and (folded.hint.label == number.label or "e" in written):
        return 0.9, "phone: announced"
    if len(digits) < 7:  # Small countries have mobiles of five and six digits.
        is_owned = announced and direct and not _OWNING.isdisjoint(folded.words_before(number.start, 25))
        return (0.6, "phone: announced") if is_owned and not digits.endswith("00") else None
    if _NATIONAL.fullmatch(digits):
        if announced or "+" in written:
            return 1.0, "phone: Colombian"
        if number.is_a_list and len(number.groups[0]) < 3:
            return None
        if kind in (labels.MONEY, labels.UNIT) and direct and (number.is_round or _is_marked(folded, number)):
            return None
        return 0.85, "phone: Colombian"
    if _VENEZUELAN.fullmatch(digits) and not (number.is_business and (kind == labels.REFERENCE or digits[0] != "0")):
        return 0.7, "phone: international"
    if (
        "+" in written
        and (announced or not number.is_round or len(digits) > 10)
        and len(digits) + len(number.groups) > 8
    ):
        return 0.85, "phone: international"
    is_a_switchboard = announced and direct and len(digits) == 9  # "Tel. 912 345 000"
    if (number.looks_like_price and not is_a_switchboard) or _RANGE.fullmatch(written):
        return None
    if announced and (direct or not number.is_a_list):
        return (0.85, "phone: announced") if direct else (0.6, "phone: mentioned nearby")
    if len(number.groups) > 1 and _NATIONAL_INSIDE.search(written) and not number.is_a_list:
        return 0.7, "phone: Colombian"
    if (
        number.is_business
        or number.is_a_list
        or _CODE_PREFIX.search(folded.text, max(0, number.start - 2), number.start)
    ):
        return None
    is_a_bare_landline = len(written) == 7 and written.isdigit() and written[0] > "1"
    if _GROUPED.fullmatch(written) or (is_a_bare_landline and not folded.is_said_to_be_an_amount(number)):
        return 0.6, "phone: shape"
    return None


def _is_marked(folded: FoldedText, number: Number) -> bool:
    """By a currency sign or an amount's key. A word alone is too weak: `para el pago 310…` is a Nequi number."""
    return folded.text.endswith(("$", "$ "), 0, number.start) or folded.is_amount_field(number)
