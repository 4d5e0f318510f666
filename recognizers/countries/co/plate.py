"""Number plates: `GKU 704`, `KQT48F` for a motorbike, `4827 KLM` in Spain.

Models and product codes have the same shape (`NKD 125`), so what stands around a plate sets its score.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import LICENSE_PLATE
from presidio_co.recognizers.engine import labels, vocabulary
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import any_of, sections, word_list
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import shapes
from presidio_co.recognizers.names.things import GOODS

_WORDS: Final = sections("vehicle_words")
_CUES: Final = _WORDS["cues"]
_ODD_VEHICLES: Final = _WORDS["odd plates"]
_END = r"(?![a-z\d]|[.,'/:-]\d)"
_COLOMBIAN = r"(?P<letters>[a-z]{3}) [ .-]{0,3} (?: (?P<car>\d{3}) | \d\d (?: -?[a-z] | [ ][a-np-xz] ) )"
_SPANISH = r"\d{4} [ -]? (?P<spanish>[b-df-hj-np-tv-z]{3})"
_PLATE: Final = re.compile(rf"\b (?<!-) (?: {_COLOMBIAN} | {_SPANISH} ) {_END}", re.VERBOSE | re.ASCII)
_PLATE_DIGITS: Final = re.compile(rf"[0-9](?<![0-9].)[0-9](?:[0-9]|[ -]?[a-z]|[0-9]{{2}}[ -]?[a-z]{{3}}){_END}")
"""Far quicker to find, and at most six characters after a plate's start."""
_SHAPES: Final = ["aaa99", "aaa-99", " aaa 99", "9999aaa", "9999-aaa"]
_SPANISH_SHAPES: Final = [f" 9999 aaa{end}" for end in " ,.?"]
_ODD_PLATE: Final = re.compile(
    rf"""(?<![a-z\d]) (?: [a-z]{{3}} [ -]? \d\d                                  # an old motorbike
                        | [rs] -? \d{{5}}                                        # a trailer
                        | [a-z]{{2}} -? \d{{4}}                                  # a diplomat
                        | \d{{3}} [ -]? [a-z]{{3}}                               # a motor tricycle
                        | [a-z]{{2}} \d{{3}} [a-z]{{2}} ) {_END}                 # Venezuela""",
    re.VERBOSE,
)
_LETTER, _SAID = any_of(_WORDS["letters"]), any_of(word_list("number_words"))
_DICTATED: Final = re.compile(
    rf"""(?: [ ]es | : )? [ ]
        ( {_LETTER} (?: ,?[ ]{_LETTER} ){{2}} (?: ,?[ ] (?:y[ ])? (?: {_SAID} | \d{{1,3}} ) \b ){{1,4}}
          (?: [ ] (?![aeoy][ ]|de[ ]) {_LETTER} \b )? )""",
    re.VERBOSE,
)
_PRICE: Final = re.compile(r"\$|\d\.\d00")


class PlateRecognizer(Rule):
    ENTITIES = (LICENSE_PLATE,)

    def triggers(self) -> Iterable[str]:
        return [*shapes(*_SHAPES, *_SPANISH_SHAPES), *_CUES, *_ODD_VEHICLES]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        text = folded.text
        digits = _PLATE_DIGITS.search(text)
        for plate in _PLATE.finditer(text, digits.start() - 6) if digits else ():
            if not (plate["letters"] in _WORDS["plain words"] and " " in plate[0]) and (
                scored := _score(folded, plate)
            ):
                yield Finding(*plate.span(), LICENSE_PLATE, *scored)
        if not (folded.mentions(_CUES) or folded.mentions(_ODD_VEHICLES)):
            return
        for _, end in folded.spans_of(_CUES):
            if said := _DICTATED.match(text, end):
                yield Finding(*said.span(1), LICENSE_PLATE, 0.7, "plate: dictated")
        for plate in folded.near_digits(_ODD_PLATE):
            is_of_a_vehicle = not _ODD_VEHICLES.isdisjoint(folded.words_before(plate.start(), 20)[-1:])
            is_a_word = vocabulary.is_everyday_word(plate[0].strip("0123456789 -"))
            if not is_a_word and (is_of_a_vehicle or _is_announced(folded, plate)):
                yield Finding(*plate.span(), LICENSE_PLATE, 0.7, "plate: announced")


def _is_announced(folded: FoldedText, plate: re.Match[str]) -> bool:
    before, after = folded.words_before(plate.start(), 40)[-3:], folded.words_after(plate.end(), 25)[:3]
    return not _CUES.isdisjoint([*before, *after, *folded.hint.words])


def _score(folded: FoldedText, plate: re.Match[str]) -> tuple[float, str] | None:
    start, end = plate.span()
    letters = plate["letters"] or plate["spanish"]
    is_a_word = " " in plate[0] and vocabulary.is_everyday_word(letters) and not folded.cased[start:end].isupper()
    is_a_model = letters in _WORDS["models"] or plate["car"] in _WORDS["engine sizes"]
    is_mentioned = folded.mentions(_CUES)
    if (is_a_word or is_a_model) and not is_mentioned:
        return None
    label = folded.label_at(start, end)
    if label == (labels.UNIT, True):
        return None
    if is_mentioned and _is_announced(folded, plate):
        return 0.9, "plate: announced"
    if is_a_word or is_a_model or label == (labels.REFERENCE, True):
        return None
    if is_mentioned or folded.mentions(_WORDS["vehicles"]):
        return 0.6, "plate: of a vehicle"
    if plate["spanish"] or plate[0].endswith("00"):
        return None
    return (0.45 if _is_likelier_than_a_product(folded, start, end) else 0.25), "plate: shape"


def _is_likelier_than_a_product(folded: FoldedText, start: int, end: int) -> bool:
    before = "".join(folded.words_before(start, 20)[-1:])
    if before in vocabulary.BRANDS or before in GOODS:
        return False
    # Models have round numbers, and are quoted with their price.
    is_plain = (before == "el" or folded.text[end - 1] != "0") and not _PRICE.search(folded.text, end, end + 100)
    return is_plain or folded.is_only(start, end) or not folded.is_unclaimed(max(0, start - 80), end + 40)
