"""Phones and documents dictated in words: `tres diez, cinco cinco cinco, cero uno cuarenta y dos`."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import CO_CEDULA, CO_NIT, ID_DOCUMENT, LONG_NUMBER, PHONE_NUMBER
from presidio_co.recognizers.countries.co.document import ENTITY_OF_LABEL
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import word_list
from presidio_co.recognizers.engine.numbers import LANDLINE, MOBILE
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.text.spoken import digits_of

_NUMBER_WORDS: Final = word_list("number_words")
_SCALES: Final = ("mil", "millon", "millones")
_PIECE: Final = re.compile(r"[a-z]+|\d+(?:[.,']\d+)*")
_GAP: Final = re.compile(r"[ ,.\n-]{0,3}(?:(?:y|guion|punto|raya|un) )?")
_PHONE: Final = re.compile(f"(?:57)?(?:{MOBILE}|{LANDLINE})")
_COUNTING: Final = "0123456789101112131415161718192021222324252627282930"
_FEWEST_WORDS: Final = 2
_MOST_PIECES: Final = 40


class DictatedNumberRecognizer(Rule):
    ENTITIES = (PHONE_NUMBER, CO_CEDULA, CO_NIT, ID_DOCUMENT, LONG_NUMBER)

    def triggers(self) -> Iterable[str]:
        return _NUMBER_WORDS - set(_SCALES)

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        if sum(map(_NUMBER_WORDS.__contains__, folded.words)) < _FEWEST_WORDS:
            return
        for run in _runs(folded.text):
            start, end = run[0].start(), run[-1].end()
            spoken = [piece[0] for piece in run if piece[0] in _NUMBER_WORDS]
            if len(spoken) >= _FEWEST_WORDS and len(run) > 2 and (found := _classify(folded, start, end, spoken)):
                start -= 3 * folded.text.startswith("un millon", start - 3)
                yield Finding(start, end, *found, "dictated number")


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for piece in _PIECE.finditer(text):
        if piece[0] in _NUMBER_WORDS or (piece[0].isdigit() and len(piece[0]) < 7):
            if run and (len(run) == _MOST_PIECES or not _GAP.fullmatch(text, run[-1].end(), piece.start())):
                yield run
                run = []
            run.append(piece)
    if run:
        yield run


def _classify(folded: FoldedText, start: int, end: int, spoken: list[str]) -> tuple[str, float] | None:
    digits = digits_of(folded.text[start:end])
    kind, direct = folded.label_at(start, end)
    is_amount = any(scale in spoken for scale in _SCALES) and digits.endswith("00")
    if is_amount or (digits in _COUNTING and kind not in labels.PERSONAL):
        return None
    if kind in ENTITY_OF_LABEL and len(digits) >= (5 if direct else 7) and (direct or not _PHONE.fullmatch(digits)):
        return ENTITY_OF_LABEL[kind], 0.8
    if _PHONE.fullmatch(digits) or (kind == labels.PHONE and len(digits) >= 7):
        return PHONE_NUMBER, 0.8
    is_business = direct and kind in labels.BUSINESS
    if direct and kind in (labels.PATIENT, labels.SOCIAL_SECURITY) and len(digits) >= 5:
        return LONG_NUMBER, 0.6
    is_long = len(digits) >= 7 and (kind in labels.PERSONAL or (len(spoken) >= 5 and "mil" not in spoken))
    return (LONG_NUMBER, 0.6) if is_long and not is_business else None
