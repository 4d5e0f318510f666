"""Announced documents of any country that mix letters and digits: `passport C7K2M91XR`, `NINO QQ 41 72 09 C`."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import ID_DOCUMENT
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import sections
from presidio_co.recognizers.engine.rule import Rule

_CUES: Final = sections("number_cues")["coded documents"]
_CODE: Final = re.compile(
    r"""(?<![\w-]) (?: [A-Z]{1,2} (?:[ ]\d{2,3}){3} (?:[ ][A-D]\b)?
                     | (?=[\w-]{0,20}[A-Za-z]) (?=(?:[A-Za-z-]{0,8}\d){3}) [A-Za-z\d]{1,20} (?:-[A-Za-z\d]{1,10}){0,4} )
        (?![\w-]|[.,]\d)""",
    re.VERBOSE | re.ASCII,
)
_MEASURE: Final = re.compile(r"\d+(?:x\d+)?[a-z]{2,}|[a-z]{4,}\d{1,4}")
_SHORTEST: Final = 7
_REACH: Final = 70


class DocumentCodeRecognizer(Rule):
    ENTITIES = (ID_DOCUMENT,)

    def triggers(self) -> Iterable[str]:
        return _CUES

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        if folded.first_digit < 0:
            return
        starts = [end for _, end in folded.spans_of(_CUES)] + ([] if _CUES.isdisjoint(folded.hint.words) else [0])
        for start in starts:
            code = _CODE.search(folded.cased, start, start + _REACH + 40)
            if code and code.start() < start + _REACH and _is_a_document(folded, *code.span()):
                yield Finding(*folded.with_whole_numbers(*code.span()), ID_DOCUMENT, 0.8, "document: announced")


def _is_a_document(folded: FoldedText, start: int, end: int) -> bool:
    code = folded.text[start:end]
    if len(code) < _SHORTEST or _MEASURE.fullmatch(code) or not folded.is_unclaimed(start, end):
        return False
    letters = code.rstrip("0123456789.-")
    if len(letters) > 1 and labels.is_cue(letters):  # In `CC1020345678` they are the cue.
        return False
    return folded.label_at(start, end).kind in (labels.DOCUMENT, labels.MAYBE_DOCUMENT)
