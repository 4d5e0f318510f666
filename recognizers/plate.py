"""Number plates: `GKU 704`, `KQT48F` for a motorbike, `4827 KLM` in Spain.

Models and product codes have the same shape (`NKD 125`), so a plate needs its word, a vehicle or an owner.
"""

import re
from collections.abc import Iterable, Iterator

from presidio_co.entities import LICENSE_PLATE
from presidio_co.recognizers import labels, vocabulary
from presidio_co.recognizers.lexicon import any_of, sections, word_list
from presidio_co.recognizers.names.things import GOODS
from presidio_co.recognizers.passage import Finding, Passage
from presidio_co.recognizers.rule import Rule
from presidio_co.recognizers.triggers import shapes

_WORDS = sections("vehicle_words")
_END = r"(?![a-z\d]|[.,'/:-]\d)"
_COLOMBIAN = r"(?P<letters>[a-z]{3}) [ .-]{0,3} (?: (?P<car>\d{3}) | \d\d [ -]? [a-z] )"
_SPANISH = r"\d{4} [ -]? (?P<spanish>[b-df-hj-np-tv-z]{3})"
_PLATE = re.compile(rf"(?<![a-z\d-]) (?: {_COLOMBIAN} | {_SPANISH} ) {_END}", re.VERBOSE)
# Old motorbikes, trailers, diplomats, motor tricycles, Venezuela, and plates spelled letter by letter.
_ANY_PLATE = re.compile(
    rf"""(?<![a-z\d]) (?: [a-z]{{3}}[ -]?\d\d | [rs]-?\d{{5}} | [a-z]{{2}}-?\d{{4}} | \d{{3}}[ -]?[a-z]{{3}}
        | [a-z]{{2}}\d{{3}}[a-z]{{2}} | [a-z][ ][a-z][ ][a-z] (?:[ ]?\d){{2,3}} (?:[ ][a-h])? ) {_END}""",
    re.VERBOSE,
)
_LETTER, _SAID = any_of(_WORDS["letters"]), any_of(word_list("number_words"))
_DICTATED = re.compile(
    rf"(?: es|:)? ((?:{_LETTER},? ){{3}}(?:(?:y )?(?:{_SAID}|\d{{1,3}})\b[ ,]*){{1,4}}(?:{_LETTER}\b)?)"
)
_PRICE = re.compile(r"\$|\d\.\d00")
_PLAIN_WORDS = frozenset({"con", "por", "del", "los", "las", "son", "que", "una", "hay", "mas", "sin", "mis", "fue"})


class PlateRecognizer(Rule):
    ENTITIES = (LICENSE_PLATE,)

    def triggers(self) -> Iterable[str]:
        return [
            *shapes(
                "aaa99", "aaa-99", " aaa 99", "9999aaa", "9999 aaa ", "9999 aaa,", "9999 aaa.", "9999 aaa?", "9999-aaa"
            ),
            *_WORDS["cues"],
            "motocarro",
            "coche",
        ]

    def find(self, passage: Passage) -> Iterator[Finding]:
        text, words = passage.text, (*passage.words, *passage.hint.words) if passage.hint.words else passage.words
        is_mentioned = not _WORDS["cues"].isdisjoint(words)
        has_vehicle = is_mentioned or not _WORDS["vehicles"].isdisjoint(words)
        for plate in _PLATE.finditer(text):
            if scored := _score(passage, plate, has_vehicle):
                yield Finding(plate.start(), _end_of(passage, plate), LICENSE_PLATE, *scored)
        for _, end in passage.spans_of(_WORDS["cues"]) if is_mentioned else ():
            if said := _DICTATED.match(text, end):
                yield Finding(
                    said.start(1), said.start(1) + len(said[1].rstrip(" ,")), LICENSE_PLATE, 0.7, "plate: dictated"
                )
        if is_mentioned or not _WORDS["odd plates"].isdisjoint(words):
            for plate in _ANY_PLATE.finditer(text):
                is_announced = _is_announced(passage, plate) or not _WORDS["odd plates"].isdisjoint(
                    passage.words_before(plate.start(), 20)[-1:]
                )
                if is_announced and not vocabulary.is_everyday_word(plate[0].strip("0123456789 -")):
                    yield Finding(*plate.span(), LICENSE_PLATE, 0.7, "plate: announced")


def _is_announced(passage: Passage, plate: re.Match[str]) -> bool:
    before, after = passage.words_before(plate.start(), 40)[-3:], passage.words_after(plate.end(), 25)[:3]
    return not _WORDS["cues"].isdisjoint([*before, *after, *passage.hint.words])


def _end_of(passage: Passage, plate: re.Match[str]) -> int:
    """In `ABC 12 y`, the last letter is a word."""
    return plate.end() - 2 * plate[0].endswith((" y", " o"))


def _score(passage: Passage, plate: re.Match[str], has_vehicle: bool) -> tuple[float, str] | None:
    letters = plate["letters"] or plate["spanish"]
    is_spaced = " " in plate[0]
    written = passage.cased[plate.start() : plate.end()]
    is_a_word = (
        is_spaced and vocabulary.is_everyday_word(letters) and (letters in _PLAIN_WORDS or not written.isupper())
    )
    label = passage.label_at(*plate.span())
    if label == (labels.UNIT, True) or (is_spaced and letters in _PLAIN_WORDS):
        return None
    if _is_announced(passage, plate) and not (is_a_word and passage.words_before(plate.start())[-1:] == ["y"]):
        return 0.9, "plate: announced"
    is_engine_size = plate["car"] in _WORDS["engine sizes"]
    if is_a_word or is_engine_size or letters in _WORDS["models"] or label == (labels.REFERENCE, True):
        return None
    if has_vehicle:
        return 0.6, "plate: of a vehicle"
    if plate["spanish"] or plate[0].endswith("00"):
        return None
    before = passage.words_before(plate.start(), 20)[-1:]
    is_a_model = bool(before) and (before[0] in vocabulary.BRANDS or before[0] in GOODS)
    is_among_data = not passage.is_unclaimed(max(0, plate.start() - 80), plate.end() + 40)
    # Models have round numbers, and are quoted with their price.
    is_plain = (before == ["el"] or not plate[0].endswith("0")) and not _PRICE.search(
        passage.text, plate.end(), plate.end() + 100
    )
    is_a_plate = not is_a_model and (is_among_data or is_plain or passage.is_only(*plate.span()))
    return (0.45 if is_a_plate else 0.25), "plate: shape"
