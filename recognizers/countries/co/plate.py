"""Number plates: `GKU 704`, `KQT48F` for a motorbike, `4827 KLM` in Spain, and any country's after its word.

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
from presidio_co.text.folding import letters_and_digits, words_of

_WORDS: Final = sections("vehicle_words")
_CUES: Final = _WORDS["cues"]
_VEHICLES: Final = _WORDS["vehicles"]
_ANY_CUE: Final = _CUES | _WORDS["odd plates"] | _WORDS["cues of a vehicle"]
_END = r"(?![a-z\d]|[.,'/:-]\d)"
_COLOMBIAN = r"(?P<letters>[a-z]{3}) [ .-]{0,3} (?: (?P<car>\d{3}) | \d\d (?: -?[a-z] | [ ][a-np-xz] ) )"
_SPANISH = r"\d{4} [ -]? (?P<spanish>[b-df-hj-np-tv-z]{3})"
_PLATE: Final = re.compile(rf"\b (?<!-) (?: {_COLOMBIAN} | {_SPANISH} ) {_END}", re.VERBOSE | re.ASCII)
_PLATE_DIGITS: Final = re.compile(rf"[0-9](?<![0-9].)[0-9](?:[0-9]|[ -]?[a-z]|[0-9]{{2}}[ -]?[a-z]{{3}}){_END}")
"""Far quicker to find, and at most six characters after a plate's start."""
_SHAPES: Final = ["aaa99", "aaa-99", " aaa 99", "(aaa 99", "\naaa 99", "9999aaa", "9999-aaa"]
_SPANISH_SHAPES: Final = [f" 9999 aaa{end}" for end in " ,.?"]
_FOREIGN_SHAPES: Final = ["aa999a", "aa 999 aa", "aa99 aaa", "aaa9a99", "a9a-999", "a-999aaa"]
_FOREIGN: Final = re.compile(
    rf"""(?<![a-z\d-]) (?: [a-z]{{2}} [ ]? \d{{3}} [ ]? [a-z]{{2}}        # Venezuela and Argentina
                         | (?P<ecuador> [a-z]{{2}} \d{{3}} [a-z] )        # a motorbike
                         | [a-z]{{2}} \d\d [ ] [a-z]{{3}}                 # Britain
                         | [a-z]{{3}} \d [a-z] \d\d                       # Brazil
                         | [a-z] \d [a-z] - \d{{3}}                       # Peru
                         | [a-z] - \d{{3}} [a-z]{{3}}                     # Guatemala
                         | [a-z]{{3}} - \d{{3}} - [a-z]                   # Mexico
                         | [a-z]{{4}} - \d\d ) {_END}                     # Chile""",
    re.VERBOSE,
)
_ANY_PLATE: Final = re.compile(
    rf"""(?: (?:[ ]|^) {any_of(_WORDS["before a plate"])} \b \.? ){{0,4}}+ [ :\#]{{0,3}}
        (?P<plate> [a-z]{{1,4}} [ .-]? \d{{2,5}} (?: -?[a-z]{{1,3}} | -\d\d | (?P<apart>[ ][a-z]{{1,3}}) )?
                 | \d{{1,4}} [ -]? [a-z]{{2,3}} (?: [ -]?\d{{1,4}} )? | [a-z]{{1,3}} \d [a-z] [ -]? \d{{2,3}}
                 | [a-z]{{1,2}} \d{{1,2}} [a-z]{{1,2}} \d{{1,2}} [a-z] )
        {_END}""",
    re.VERBOSE,
)
"""Also a diplomat's, a trailer's, a motor tricycle's and an old motorbike's."""
_LETTER, _SAID = any_of(_WORDS["letters"]), any_of(word_list("number_words"))
_DICTATED: Final = re.compile(
    rf"""\b {_LETTER} (?: ,?[ ]{_LETTER} ){{2}} (?: ,?[ ] (?:y[ ])? (?: {_SAID} | \d{{1,3}} ) \b ){{1,4}}
        (?: [ ] (?![aeoy][ ]|de[ ]) {_LETTER} \b )?""",
    re.VERBOSE,
)
_ONLY_LETTERS: Final = frozenset(
    {"efe", "ge", "hache", "jota", "ka", "ele", "eme", "pe", "cu", "erre", "uve", "ve", "zeta"}
)
_IN_A_TITLE: Final = re.compile(r" (?:[A-ZÁÉÍÓÚ]\w*|[a-z]?\d{1,4}[A-Za-z]{0,3}) \Z")
"""A catalogue puts the code after a name in capitals, a size or a rating."""
_AFTER_A_TITLE: Final = re.compile(r"(?:\b[A-ZÁÉÍÓÚ][\w-]+ ){2}\Z")
_POINTED_AT: Final = re.compile(r"(?:^|\b(?:es|el|la|is|s) )\Z")
_PRICE: Final = re.compile(r"\$|\d\.\d00")


class PlateRecognizer(Rule):
    ENTITIES = (LICENSE_PLATE,)

    def triggers(self) -> Iterable[str]:
        return [*shapes(*_SHAPES, *_SPANISH_SHAPES, *_FOREIGN_SHAPES), *_ANY_CUE, *_ONLY_LETTERS]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        text = folded.text
        digits = _PLATE_DIGITS.search(text)
        for plate in _PLATE.finditer(text, digits.start() - 6) if digits else ():
            if not (plate["letters"] in _WORDS["plain words"] and " " in plate[0]) and (
                scored := _score(folded, plate)
            ):
                yield Finding(*plate.span(), LICENSE_PLATE, *scored)
        is_mentioned, is_of_a_vehicle = folded.mentions(_CUES), folded.mentions(_VEHICLES)
        if folded.mentions(_ANY_CUE):
            yield from _announced(folded, is_of_a_vehicle)
        if is_mentioned or (is_of_a_vehicle and not _ONLY_LETTERS.isdisjoint(folded.words)):
            yield from _dictated(folded)
        for plate in () if folded.cased.islower() else folded.near_digits(_FOREIGN):
            if scored := _score_of_a_foreign_one(folded, plate, is_mentioned or is_of_a_vehicle):
                yield Finding(*plate.span(), LICENSE_PLATE, *scored)


def _score_of_a_foreign_one(folded: FoldedText, plate: re.Match[str], is_expected: bool) -> tuple[float, str] | None:
    start, end = plate.span()
    if not folded.cased[start:end].isupper() or folded.label_at(start, end) == (labels.REFERENCE, True):
        return None
    if is_expected:
        return 0.6, "plate: of a vehicle"
    is_likely = _POINTED_AT.search(folded.text, max(0, start - 10), start)
    return (0.45, "plate: shape") if is_likely and not plate["ecuador"] else None


def _announced(folded: FoldedText, is_of_a_vehicle: bool) -> Iterator[Finding]:
    cue_ends = [end for _, end in folded.spans_of(_ANY_CUE if is_of_a_vehicle else _CUES | _WORDS["odd plates"])]
    for cue_end in cue_ends + ([] if _CUES.isdisjoint(folded.hint.words) else [0]):
        if not (found := _ANY_PLATE.match(folded.text, cue_end)):
            continue
        start, end = found.span("plate")
        if found["apart"] and not folded.cased[end - len(found["apart"]) : end].isupper():
            end -= len(found["apart"])
        words = [word for word in words_of(folded.text[start:end]) if len(word) > 2 or word in labels.MEASURES]
        is_a_word = not (labels.MEASURES.isdisjoint(words) and _WORDS["plain words"].isdisjoint(words))
        is_a_word |= not folded.cased[start:end].isupper() and any(map(vocabulary.is_everyday_word, words))
        if len(letters_and_digits(folded.text[start:end])) > 4 and not is_a_word:
            yield Finding(start, end, LICENSE_PLATE, 0.7, "plate: announced")


def _dictated(folded: FoldedText) -> Iterator[Finding]:
    for said in _DICTATED.finditer(folded.text):
        is_announced = not _CUES.isdisjoint(folded.words_before(said.start(), 25)[-2:])
        if is_announced or not _ONLY_LETTERS.isdisjoint(words_of(said[0])):
            yield Finding(*said.span(), LICENSE_PLATE, 0.7, "plate: dictated")


def _is_announced(folded: FoldedText, plate: re.Match[str]) -> bool:
    before, after = folded.words_before(plate.start(), 40)[-3:], folded.words_after(plate.end(), 25)[:3]
    return not _CUES.isdisjoint([*before, *after, *folded.hint.words])


def _score(folded: FoldedText, plate: re.Match[str]) -> tuple[float, str] | None:
    start, end = plate.span()
    letters = plate["letters"] or plate["spanish"]
    is_a_word = " " in plate[0] and vocabulary.is_everyday_word(letters) and not folded.cased[start:end].isupper()
    is_an_engine = plate["car"] in _WORDS["engine sizes"] and not folded.mentions(_WORDS["cars"])
    is_a_model = is_an_engine or (letters in _WORDS["models"] and plate[0][-1].isdigit())
    is_a_model &= plate[0].endswith(("0", "5")) or not folded.text.endswith(("es el ", "es la "), 0, start)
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
    if is_mentioned or (folded.mentions(_VEHICLES) and letters not in _VEHICLES):
        return 0.6, "plate: of a vehicle"
    if plate["spanish"] or plate[0].endswith("00"):
        return None
    return (0.45 if _is_likelier_than_a_product(folded, start, end) else 0.25), "plate: shape"


def _is_likelier_than_a_product(folded: FoldedText, start: int, end: int) -> bool:
    text, before = folded.text, "".join(folded.words_before(start, 20)[-1:])
    if before in vocabulary.BRANDS or before in GOODS or before in _WORDS["before a code"]:
        return False
    if folded.is_only(start, end):
        return True
    is_joined = text[start:end].isalnum() and text[end - 1].isdigit()
    if (
        is_joined
        and folded.is_unclaimed(max(0, start - 3), start)
        and _IN_A_TITLE.search(folded.cased, max(0, start - 30), start)
    ):
        return False
    if _AFTER_A_TITLE.search(folded.cased, max(0, start - 40), start) and folded.is_unclaimed(
        max(0, start - 15), start
    ):
        return False
    # Models have round numbers, and are quoted with their price.
    is_plain = (before in ("el", "la") or text[end - 1] != "0") and not _PRICE.search(text, end, end + 100)
    return is_plain or not folded.is_unclaimed(max(0, start - 80), end + 40)
