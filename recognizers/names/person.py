"""Names that are in no contact list: `soy leidy johana mosquera`, `donde don chucho`.

A score adds up what each word weighs as a name and what the words around say. `rosa`, `Juan Valdez`, `Santa Marta`
and `mándamelo` stay under the threshold.
"""

from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import PERSON
from presidio_co.recognizers.engine import labels, vocabulary
from presidio_co.recognizers.engine.cascade import DEFAULT_THRESHOLD
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import HINT
from presidio_co.recognizers.engine.vocabulary import Kind
from presidio_co.recognizers.names import cues
from presidio_co.recognizers.names.extent import first_word_of_name, last_word_of_name
from presidio_co.recognizers.names.fields import holds_only_a_name, is_mostly_a_name
from presidio_co.recognizers.names.things import is_in_a_known_phrase, names_a_thing
from presidio_co.recognizers.names.weights import NEVER, weight_of
from presidio_co.recognizers.names.wording import Wording

_DOUBTFUL: Final = 0.3
_CAPITAL: Final = 0.1
_OF_A_THING: Final = "of a thing"
_OR: Final = ("o", "o de", "o la", "o el", "y de")
_INERT: Final = (
    (vocabulary.PLAIN_WORDS | NEVER | labels.CUE_WORDS - vocabulary.NAMES) - vocabulary.SELDOM_NAMES - cues.STRONG_CUES
)
"""Most words can neither start a name nor announce one, and half of all messages have no others."""

Reading = tuple[int, int, float, str]
"""A name's first and last word, its score, and the reason for it."""


class PersonNameRecognizer(Rule):
    ENTITIES = (PERSON,)

    def triggers(self) -> Iterable[str]:
        return [HINT]

    def idle_words(self) -> frozenset[str]:
        return _INERT

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        if folded.hint.key and holds_only_a_name(folded):
            for start, end in folded.whole_value():
                yield Finding(start, end, PERSON, 0.8, "name: field")
        notable = {word for word in set(folded.unusual_words) if _is_notable(folded, word)}
        is_asked = bool(folded.hint.words) and cues.asks_for_a_name(folded.hint)
        if not (notable or is_asked):
            return
        wording = Wording(folded)
        readings = list(_readings(folded, wording, _starts(wording.words, notable, is_asked)))
        named_words = sum(last + 1 - first for first, last, score, _ in readings if score >= DEFAULT_THRESHOLD)
        if folded.hint.key and is_mostly_a_name(folded, named_words):
            yield from (Finding(start, end, PERSON, 0.8, "name: field") for start, end in folded.whole_value())
        for first, last, score, reason in _with_repeats(wording.words, readings) if len(readings) > 1 else readings:
            if score >= _DOUBTFUL:
                start, end = wording.span(first_word_of_name(wording, first), last)
                yield Finding(start, end, PERSON, min(score, 1.0), f"name: {reason}")


def _is_notable(folded: FoldedText, word: str) -> bool:
    if word in vocabulary.SELDOM_NAMES and word.title() not in folded.cased:
        return False
    return len(folded.words) > 200 or word in folded.text


def _starts(words: list[str], notable: set[str], is_asked: bool) -> list[int]:
    """The words that may start a name: a notable one, or whichever follows a strong cue."""
    starts = [0] if is_asked else []
    for index, word in enumerate(words):
        if word in notable:
            starts.append(index + (word in cues.STRONG_CUES))
    return starts


def _readings(folded: FoldedText, wording: Wording, starts: list[int]) -> Iterator[Reading]:
    reached, last_named, last_thing = -1, -9, -9
    for first in starts:
        if reached < first < len(wording.words):
            reached = first
            cue = cues.cue_before(wording, first, folded.hint, last_named)
            if (weight := weight_of(wording, first, cue.weight)) is not None:
                last = last_word_of_name(wording, first, is_announced=cue.weight >= cues.STRONG)
                score, reason = _score(folded, wording, first, last, weight, cue)
                if (
                    last == first
                    and 0 < first - last_thing < 4
                    and " ".join(wording.words[last_thing + 1 : first]) in _OR
                ):
                    score, reason = min(score, _DOUBTFUL), _OF_A_THING
                last_thing = last if reason == _OF_A_THING else last_thing
                last_named = last if score >= DEFAULT_THRESHOLD else last_named
                reached = last if last == last_named or reason == _OF_A_THING else first
                yield first, last, score, reason


def _score(
    folded: FoldedText, wording: Wording, first: int, last: int, weight: float, cue: cues.Cue
) -> tuple[float, str]:
    if is_in_a_known_phrase(folded.text, wording, first, last, cue.weight):
        return 0.0, _OF_A_THING
    words = wording.words[first : last + 1]
    for index in range(first + 1, last + 1):
        weight += weight_of(wording, index, cues.STRONG) or 0
    if cue.weight < cues.FAIR:
        if names_a_thing(wording, first, last):
            return min(weight, _DOUBTFUL), _OF_A_THING
        is_their_town = cue is cues.AMONG_DATA and vocabulary.TOWNS.issuperset(words)
        if vocabulary.MOSTLY_THINGS.issuperset(words) or (is_their_town and vocabulary.GIVEN_NAMES.isdisjoint(words)):
            return 0.0, cue.name
    support = cue.weight + cues.weight_after(wording, last)
    has_a_capital = weight + support < 1 and wording.has_own_capital(first, last)
    if last > first:
        if has_a_capital and words[0] in vocabulary.FIRST_NAMES and vocabulary.NAMES.issuperset(words):
            weight = max(weight, _DOUBTFUL)  # "Segundo Abril Mora"
        elif support < cues.WEAK and vocabulary.MOSTLY_NAMES.isdisjoint(words):
            weight = min(weight, _DOUBTFUL if has_a_capital else 0.25)
    if has_a_capital:
        # A word in no list, written with a capital after "con" or "a", is more often a person than a new brand.
        is_a_stranger = wording.before(first) in ("con", "a", "donde") and vocabulary.kind_of(words[0]) == Kind.UNKNOWN
        support += _CAPITAL * (1 + is_a_stranger)
    return int((weight + support) * 100 + 0.5) / 100, cue.name


def _with_repeats(words: list[str], readings: list[Reading]) -> Iterator[Reading]:
    """A word that was someone's name once in a text is so each time."""
    named = {
        word for first, last, score, _ in readings if score >= DEFAULT_THRESHOLD for word in words[first : last + 1]
    }
    for first, last, score, reason in readings:
        is_repeated = score < DEFAULT_THRESHOLD and reason != _OF_A_THING and words[first] in named
        yield (first, last, 0.5, "repeated") if is_repeated else (first, last, score, reason)
