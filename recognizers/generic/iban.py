"""IBANs, however they are spaced: `ES32 2100 2602 0819 9977 8455`. People mistype, so the checksum is no veto."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Final

from stdnum import iban, numdb

from presidio_co.entities import IBAN_CODE
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import MANY_DIGITS
from presidio_co.text.folding import letters_and_digits

_START: Final = re.compile(r"(?<![a-z\d])([a-z]{2})[ -]?(?=\d ?\d)")
_FIRST_DIGIT: Final = re.compile(r"[0-9](?:(?<=\b[a-z]{2}.)|(?<=\b[a-z]{2}[ -].))")
"""Far quicker to find, and at most three characters after an IBAN's start."""
_GAP = r"[ .\n/_-]{0,3}+"
_CHARACTERS: Final = {"n": r"\d", "a": "[a-z]", "c": r"[a-z\d]"}
_ROUGHLY: Final = re.compile(r"\d\d(?:[ .-]?[a-z]{4})?(?:[ .-]?(?:\d|(?<![ .-])[a-z]|[a-z](?=\d))){8,30}")
_SPANISH: Final = re.compile(r"es\d\d(?:[ .-]?\d){18,21}(?!\d)")
_ENDS_IN_WORDS: Final = re.compile(r"[a-z]{5}| [a-z]{1,3} [a-z]")


class IbanCodeRecognizer(Rule):
    ENTITIES = (IBAN_CODE,)

    def triggers(self) -> Iterable[str]:
        return [MANY_DIGITS, "iban"]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        text = folded.text
        digit = _FIRST_DIGIT.search(text, folded.first_digit)
        for country in _START.finditer(text, digit.start() - 3, folded.last_digit + 1) if digit else ():
            if not (layout := _layout_of(country[1])):
                continue
            start, is_joined = country.start(), len(country[0]) == 2
            whole = layout.match(text, country.end())
            if whole and iban.is_valid(letters_and_digits(country[1] + whole[0]), check_country=False):
                yield Finding(start, whole.end(), IBAN_CODE, 1.0, "iban: checksum")
            elif whole and is_joined and not _ENDS_IN_WORDS.search(whole[0], 8):
                yield Finding(*folded.with_whole_numbers(start, whole.end()), IBAN_CODE, 0.6, "iban: mistyped")
            elif is_joined and (rough := _ROUGHLY.match(text, country.end())) and _is_expected(folded, start):
                yield Finding(start, rough.end(), IBAN_CODE, 0.6, "iban: mistyped")


def _is_expected(folded: FoldedText, start: int) -> bool:
    """Then even its length may be wrong."""
    return bool(_SPANISH.match(folded.text, start)) or "iban" in folded.words_before(start, 25)


@cache
def _layout_of(country: str) -> re.Pattern[str] | None:
    """What follows a country's letters, from the registry's notation: `4!n` is four digits."""
    layout = numdb.get("iban").info(country.upper())[0][1].get("bban")
    if not layout:
        return None
    parts = [
        f"(?:{_GAP}{_CHARACTERS[kind]}){{{count}}}" for count, kind in re.findall(r"(\d+)!([nac])", f"2!n{layout}")
    ]
    return re.compile("".join(parts) + r"(?![a-z\d])")
