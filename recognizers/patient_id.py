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
_SPACE_WITHIN = r"[ ] (?! \d{7} | \d+[.,:/]\d | \d\d?[ ]?[a-z]{2} )"
_CODE = re.compile(
    rf"""(?<![a-z\d]) (?P<letters> (?: [a-z]{{1,5}} -? ){{0,2}} | [a-z]{{1,4}}[ ] )
        (?P<digits> \d (?:[ ]\d){{3,14}} (?!\d)
                  | \d{{1,20}} (?: (?: [./-] | {_SPACE_WITHIN} | -?[a-z]{{1,3}}-? ) \d{{1,20}} ){{0,6}} )
        (?: -?[a-z]{{1,2}} )? (?![a-z\d])""",
    re.VERBOSE,
)
_CODE_WORD = re.compile(
    r"\b(?:codigo|cod|id|registro|usuario|carnet?)(?: (?:del?|en|como)(?: [a-z]+){1,3})?(?: es| n[o#])?\W{1,3}\Z"
)
_CLINICAL = sections("health_cues")["clinical"]
_NOT_OF_A_PERSON = sections("credential_words")["other codes"] - {"paciente", "afiliado", "afiliacion", "plan"}
_DATE_OR_YEAR = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d{2,4}|\d{4}-\d\d-\d\d|(?:19|20)\d\d")
_FEWEST_DIGITS = 4


class PatientIdRecognizer(Rule):
    ENTITIES = (PATIENT_ID,)

    def triggers(self) -> Iterable[str]:
        return _TRIGGERS | _CLINICAL

    def find(self, passage: Passage) -> Iterator[Finding]:
        text, previous = passage.text, None
        for code in _CODE.finditer(text):
            start, letters = code.start(), code["letters"]
            is_cue = len(letters) > 1 and letters.isalpha() and labels.is_cue_or_filler(letters)
            if is_cue or (letters.endswith(" ") and not _is_a_prefix(passage, code)):
                start, letters = code.start("digits"), ""
            number = Number(text, *code.span("digits"), in_thousands="." in code["digits"])
            if len(number.digits) < _FEWEST_DIGITS or (not letters and _DATE_OR_YEAR.fullmatch(number.text)):
                continue
            number.label = passage.label_at(start, code.end(), previous)
            previous = number
            if _CODE_WORD.search(text, max(0, start - 45), start) and _is_clinical(passage, start):
                number.label = labels.Label(labels.PATIENT, True)
            is_own_label = letters.strip("- ") in _TRIGGERS
            if is_own_label or (number.label.kind == labels.PATIENT and _is_plausible(passage, number, bool(letters))):
                yield Finding(
                    *passage.with_whole_numbers(start, code.end()),
                    PATIENT_ID,
                    0.85 if number.label.direct else 0.5,
                    "patient id",
                )


def _is_clinical(passage: Passage, start: int) -> bool:
    """In a clinic a person's code is a patient's, and that of a test or a product is not."""
    before = passage.words_before(start, 120)
    return not _CLINICAL.isdisjoint(before) and _NOT_OF_A_PERSON.isdisjoint(before[-4:])


def _is_a_prefix(passage: Passage, code: re.Match[str]) -> bool:
    written = passage.cased[code.start() : code.start("digits")]
    return written.isupper() and not labels.is_cue_or_filler(code["letters"].strip())


def _is_plausible(passage: Passage, number: Number, has_letters: bool) -> bool:
    if number.is_mobile or labels.label_after(passage.text, number.end).kind in labels.BUSINESS:
        return False
    if has_letters:
        return True
    if number.label.direct:
        return not number.digits.endswith("00" if number.in_thousands else "000")
    return not number.looks_like_price and len(number.digits) > 5
