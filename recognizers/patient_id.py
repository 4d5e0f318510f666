"""The numbers of a patient and of their records: `HC 482913`, `afiliado AF-3308127`, `CIP PUGA 1 740312 00 4`."""

import re
from collections.abc import Iterable, Iterator

from presidio_co.entities import PATIENT_ID
from presidio_co.recognizers import labels
from presidio_co.recognizers.lexicon import sections
from presidio_co.recognizers.numbers import Number
from presidio_co.recognizers.passage import Finding, Passage
from presidio_co.recognizers.rule import Rule

_TRIGGERS = frozenset(max(cue.split(), key=len) for cue in sections("number_cues")[labels.PATIENT])
_CODE = re.compile(
    r"""(?<![a-z\d]) (?P<letters> (?: [a-z]{1,5} -? ){0,2} | [a-z]{2,4}[ ] )
        (?P<digits> \d{1,20} (?: (?: [./-] | [ ](?!\d{7}|\d+[.,:/]\d|\d\d?[ ]?[a-z]{2}) | -?[a-z]{1,3}-? ) \d{1,20} ){0,6} )
        (?: -?[a-z]{1,2} )? (?![a-z\d])""",
    re.VERBOSE,
)
_DATE_OR_YEAR = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d{2,4}|\d{4}-\d\d-\d\d|(?:19|20)\d\d")
_FEWEST_DIGITS = 4


class PatientIdRecognizer(Rule):
    ENTITIES = (PATIENT_ID,)

    def triggers(self) -> Iterable[str]:
        return _TRIGGERS

    def find(self, passage: Passage) -> Iterator[Finding]:
        text, previous = passage.text, None
        for code in _CODE.finditer(text):
            start, letters = code.start(), code["letters"]
            is_cue = letters.isalpha() and labels.is_cue_or_filler(letters)
            if is_cue or (letters.endswith(" ") and not _is_a_prefix(passage, code)):
                start, letters = code.start("digits"), ""
            number = Number(text, *code.span("digits"), in_thousands="." in code["digits"])
            if len(number.digits) < _FEWEST_DIGITS or (not letters and _DATE_OR_YEAR.fullmatch(number.text)):
                continue
            number.label = passage.label_at(start, code.end(), previous)
            previous = number
            is_own_label = letters.strip("- ") in _TRIGGERS
            if is_own_label or (number.label.kind == labels.PATIENT and _is_plausible(passage, number, bool(letters))):
                yield Finding(start, code.end(), PATIENT_ID, 0.85 if number.label.direct else 0.5, "patient id")


def _is_a_prefix(passage: Passage, code: re.Match[str]) -> bool:
    written = passage.cased[code.start() : code.start("digits")]
    return written.isupper() and not labels.is_cue_or_filler(code["letters"].strip())


def _is_plausible(passage: Passage, number: Number, has_letters: bool) -> bool:
    if number.is_mobile or labels.label_after(passage.text, number.end).kind in labels.BUSINESS:
        return False
    if has_letters:
        return True
    return not number.looks_like_price and (number.label.direct or len(number.digits) > 5)
