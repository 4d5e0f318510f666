"""Names that are in no contact list: `soy leidy johana mosquera`, `donde don chucho`.

A score adds up what each word weighs as a name and what the words around say. `rosa`, `Juan Valdez`, `Santa Marta`
and `mándamelo` stay under the threshold.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from presidio_co.entities import PERSON
from presidio_co.recognizers import name_cues, vocabulary
from presidio_co.recognizers.cascade import DEFAULT_THRESHOLD
from presidio_co.recognizers.lexicon import word_list
from presidio_co.recognizers.name_cues import Cue
from presidio_co.recognizers.name_reading import first_word_of_name, last_word_of_name, weight_of
from presidio_co.recognizers.passage import Finding, Passage
from presidio_co.recognizers.phrases import Phrases
from presidio_co.recognizers.rule import Rule
from presidio_co.recognizers.triggers import ALWAYS
from presidio_co.recognizers.vocabulary import Kind
from presidio_co.recognizers.wording import Wording

_DOUBTFUL = 0.3
_CAPITAL = 0.1
_OF_A_THING = "of a thing"


class Reading(NamedTuple):
    first: int
    last: int
    score: float
    reason: str


@cache
def _named_things() -> Phrases:
    return Phrases(entry for entry in word_list("brands", "places") if " " in entry)


class PersonNameRecognizer(Rule):
    ENTITIES = (PERSON,)

    def triggers(self) -> Iterable[str]:
        return [ALWAYS]

    def find(self, passage: Passage) -> Iterator[Finding]:
        seeds = set(passage.words) - vocabulary.PLAIN_WORDS
        seeds.update(
            word for word in vocabulary.SELDOM_NAMES.intersection(passage.words) if word.title() in passage.cased
        )
        cues = name_cues.STRONG_CUES.intersection(passage.words)
        is_asked = bool(passage.hint.words) and name_cues.asks_for_a_name(passage.hint)
        if not (seeds or cues or is_asked):
            return
        wording = Wording(passage)
        words, reached, last_named = wording.words, -1, -9
        readings = []
        for index, word in enumerate(words):
            if index > reached and (word in seeds or (words[index - 1] in cues if index else is_asked)):
                cue = name_cues.cue_before(wording, index, passage.hint, last_named)
                if reading := _read(passage, wording, index, cue):
                    readings.append(reading)
                    last_named = reading.last if reading.score >= DEFAULT_THRESHOLD else last_named
                    reached = reading.last if last_named == reading.last or reading.reason == _OF_A_THING else reached
        for first, last, score, reason in _with_repeats(words, readings):
            if score >= _DOUBTFUL:
                span = wording.span(first_word_of_name(wording, first), last)
                yield Finding(*span, PERSON, min(round(score, 2), 1.0), f"name: {reason}")


def _read(passage: Passage, wording: Wording, first: int, cue: Cue) -> Reading | None:
    weight = weight_of(wording, first, cue.weight)
    if weight is None:
        return None
    last = last_word_of_name(wording, first, is_announced=cue.weight >= name_cues.STRONG)
    if _is_in_a_known_phrase(passage, wording, first, last, cue):
        return Reading(first, last, 0.0, _OF_A_THING)
    words = wording.words[first : last + 1]
    weight += sum(weight_of(wording, index, name_cues.STRONG) or 0 for index in range(first + 1, last + 1))
    if cue.weight < name_cues.FAIR and name_cues.names_a_thing(wording, first, last):
        return Reading(first, last, min(weight, _DOUBTFUL), _OF_A_THING)
    support = cue.weight + name_cues.weight_after(wording, last)
    is_placed = (
        vocabulary.TOWNS.issuperset(words) and vocabulary.GIVEN_NAMES.isdisjoint(words) and cue == name_cues.AMONG_DATA
    )
    if is_placed or (vocabulary.MOSTLY_THINGS.issuperset(words) and cue.weight < name_cues.FAIR):
        support = weight = 0
    elif last > first and words[0] in vocabulary.FIRST_NAMES and _is_written_as_a_name(wording, first, last):
        weight = max(weight, _DOUBTFUL)
    elif last > first and support < name_cues.WEAK and vocabulary.MOSTLY_NAMES.isdisjoint(words):
        weight = min(weight, _DOUBTFUL if wording.has_own_capital(first, last) else 0.25)
    if wording.has_own_capital(first, last):
        # A word in no list, written with a capital after "con" or "a", is more often a person than a new brand.
        is_a_stranger = vocabulary.kind_of(words[0]) == Kind.UNKNOWN and wording.before(first) in ("con", "a", "donde")
        support += _CAPITAL * (1 + is_a_stranger)
    return Reading(first, last, round(weight + support, 2), cue.name)


def _is_written_as_a_name(wording: Wording, first: int, last: int) -> bool:
    """`Segundo Abril Mora`: everyday words, but each a name and each with its capital."""
    return wording.is_capitalised(last) and vocabulary.NAMES.issuperset(wording.words[first : last + 1])


def is_named_after_someone(passage: Passage, wording: Wording, first: int, last: int) -> bool:
    """Whether these words are a shop, a place or a product here."""
    return (
        _is_in_a_known_phrase(passage, wording, first, last, name_cues.NO_CUE)
        or name_cues.names_a_thing(wording, first, last)
        or vocabulary.PROPER.issuperset(wording.words[first : last + 1])
    )


def _is_in_a_known_phrase(passage: Passage, wording: Wording, first: int, last: int, cue: Cue) -> bool:
    """`Arturo Calle` is a shop, but `Arturo Calle Gómez` and `mi hijo Juan Valdez` are people."""
    start, end = wording.span(first, last)
    if name_cues.STRONG <= cue.weight < name_cues.TITLE or not (
        phrase := _named_things().around(passage.text, *wording.span(first, first))
    ):
        return False
    if cue.weight == name_cues.TITLE:  # "Don Julio" is a tequila only in a bottle.
        return phrase[0] < start and phrase[1] >= end and name_cues.follows_goods(wording, first - 1)
    return phrase[0] < start or (phrase[1] >= end and cue.weight < name_cues.FAIR)


def _with_repeats(words: list[str], readings: list[Reading]) -> list[Reading]:
    """A word that was someone's name once in a text is so each time."""
    if len(readings) < 2:
        return readings
    sure = [reading for reading in readings if reading.score >= DEFAULT_THRESHOLD]
    named = {word for reading in sure for word in words[reading.first : reading.last + 1]}
    return [
        reading._replace(score=0.5, reason="repeated")
        if reading.score < DEFAULT_THRESHOLD and reading.reason != _OF_A_THING and words[reading.first] in named
        else reading
        for reading in readings
    ]
