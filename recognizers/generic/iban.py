"""IBANs: `ES32 2100 2602 0819 9977 8455`. A wrong checksum does not veto a Spanish or an announced one."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from stdnum import iban

from presidio_co.entities import IBAN_CODE
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import shapes

_SHAPE: Final = re.compile(
    r"(?<![a-z\d])[a-z]{2} ?\d\d(?:[ .-]?[a-z]{4})?(?:[ .-]?(?:\d|(?<![ .-])[a-z]|[a-z](?=\d))){8,30}"
)
_SPANISH: Final = re.compile(r"es ?\d\d(?:[ .-]?\d){18,21}(?!\d)")
_GROUP: Final = re.compile(r"[a-z\d]+")


class IbanCodeRecognizer(Rule):
    ENTITIES = (IBAN_CODE,)

    def triggers(self) -> Iterable[str]:
        return shapes("aa99 9999", "aa99-9999", "aa99 aaaa ", "aa99aaaa9", "aa 99 9999", "9" * 13)

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        for found in _SHAPE.finditer(folded.text):
            start = found.start()
            ends = [group.end() for group in _GROUP.finditer(folded.text, start, found.end())]
            if end := _last_valid_end(folded.text, start, ends):
                yield Finding(start, end, IBAN_CODE, 1.0, "iban: checksum")
            elif found[0][2] != " " and (_SPANISH.match(found[0]) or "iban" in folded.words_before(start, 25)):
                yield Finding(*found.span(), IBAN_CODE, 0.6, "iban: mistyped")


def _last_valid_end(text: str, start: int, ends: list[int]) -> int | None:
    for end in reversed(ends):
        if end - start > 14 and iban.is_valid(text[start:end], check_country=False):
            return end
    return None
