"""The numbers of a patient and of their records: `HC 482913`, `afiliado AF-3308127`, `CIP PUGA 1 740312 00 4`."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import PATIENT_ID
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import any_of, sections
from presidio_co.recognizers.engine.numbers import Number
from presidio_co.recognizers.engine.rule import Rule

_CUES: Final = sections("number_cues")[labels.PATIENT]
_CODE_WORDS: Final = frozenset({"codigo", "cod", "id", "registro", "usuario", "carne", "carnet"})
_CLINICAL: Final = sections("health_cues")["clinical"]
_TRIGGERS: Final = frozenset(max(cue.split(), key=len) for cue in _CUES)
_NOT_OF_A_PERSON: Final = sections("credential_words")["other codes"] - {"paciente", "afiliado", "afiliacion", "plan"}

_SPACE_WITHIN = r"[ ] (?! \d{7} | \d+[.,:/]\d | \d\d?[ ]?[a-z]{2} )"
_DIGITS: Final = re.compile(
    rf"""( \d (?<!\d\d) (?: (?:[ ]\d){{3,14}} (?!\d)
                          | \d{{0,19}} (?: (?: [./-] | {_SPACE_WITHIN} | -?[a-z]{{1,3}}-? ) \d{{1,20}} ){{0,6}} ) )
        (?: -?[a-z]{{1,2}} )? (?![a-z\d])""",
    re.VERBOSE,
)
_LETTERS: Final = re.compile(r"\b(?:(?:[a-z]{1,5}-?){1,2}|[a-z]{1,4} )\Z")
_CALLED_A_CODE: Final = re.compile(
    rf"\b{any_of(_CODE_WORDS)}(?: (?:del?|en|como)(?: [a-z]+){{1,3}})?(?: es| n[o#])?\W{{1,3}}\Z"
)
_DATE_OR_YEAR: Final = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d{2,4}|\d{4}-\d\d-\d\d|(?:19|20)\d\d")
_FEWEST_DIGITS: Final = 4


class PatientIdRecognizer(Rule):
    ENTITIES = (PATIENT_ID,)

    def triggers(self) -> Iterable[str]:
        return _TRIGGERS | _CLINICAL

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        text, previous = folded.text, None
        has_a_code_word = folded.mentions(_CODE_WORDS)
        if not (has_a_code_word or folded.mentions(_TRIGGERS)):
            return
        for code in folded.near_digits(_DIGITS):
            number = Number(text, code.start(), code.end(1), in_thousands="." in code[1])
            if len(number.digits) < _FEWEST_DIGITS:
                continue
            letters = _letters_before(folded, number.start)
            if not letters and _DATE_OR_YEAR.fullmatch(number.text):
                continue
            start = number.start - len(letters)
            if letters.strip("- ") in _CUES or (has_a_code_word and _is_a_patients_code(folded, start)):
                number.label = labels.Label(labels.PATIENT, True)
            else:
                number.label = folded.label_at(start, code.end(), previous)
            previous = number
            if number.label.kind == labels.PATIENT and _is_plausible(folded, number, bool(letters)):
                start, end = folded.with_whole_numbers(start, code.end())
                yield Finding(start, end, PATIENT_ID, 0.85 if number.label.direct else 0.5, "patient id")


def _letters_before(folded: FoldedText, start: int) -> str:
    """Those that belong to the code, as in `AF-3308127`, and not to what announces it."""
    if not (found := _LETTERS.search(folded.text, max(0, start - 13), start)):
        return ""
    letters = found[0]
    if letters.endswith(" "):
        is_a_prefix = folded.cased[found.start() : start].isupper() and not labels.is_cue_or_filler(letters.strip())
        return letters if is_a_prefix else ""
    return "" if len(letters) > 1 and labels.is_cue_or_filler(letters) else letters


def _is_a_patients_code(folded: FoldedText, start: int) -> bool:
    """In a clinic a person's code is a patient's, and that of a test or a product is not."""
    before = folded.words_before(start, 120)
    is_clinical = not _CLINICAL.isdisjoint(before + folded.words_after(start)) and _NOT_OF_A_PERSON.isdisjoint(
        before[-4:]
    )
    return is_clinical and bool(_CALLED_A_CODE.search(folded.text, max(0, start - 45), start))


def _is_plausible(folded: FoldedText, number: Number, has_letters: bool) -> bool:
    if number.is_mobile or labels.label_after(folded.text, number.end).kind in labels.BUSINESS:
        return False
    if has_letters:
        return True
    if number.label.direct:
        return not number.digits.endswith("00" if number.in_thousands else "000")
    return not number.looks_like_price and len(number.digits) > 5
