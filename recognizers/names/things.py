"""Tells when a name is plainly not a person's: `Juan Valdez`, `colegio Simón Bolívar`, `vestido Sofía`."""

from itertools import pairwise
from typing import Final

from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.lexicon import sections, word_list
from presidio_co.recognizers.engine.phrases import Phrases
from presidio_co.recognizers.names.split_text import SplitText
from presidio_co.text.folding import words_of

WORDS: Final = sections("name_cues")
GOODS: Final = WORDS["goods"]
_OF_PEOPLE = WORDS["titles"] | WORDS["relations"] | WORDS["roles"] | WORDS["fields"]
NEVER: Final = WORDS["never"] | (_OF_PEOPLE | WORDS["things"]) - vocabulary.NAMES
"""These are part of no name."""

_BEFORE_A_THING: Final = WORDS["things"] | GOODS | WORDS["pets"] | {"en"}
_KNOWN = [entry for entry in word_list("brands", "places") if " " in entry]
_KNOWN_PHRASES: Final = Phrases(_KNOWN)
_NEIGHBOURS: dict[str, set[str]] = {}
for _first, _second in (pair for phrase in _KNOWN for pair in pairwise(words_of(phrase))):
    _NEIGHBOURS.setdefault(_first, set()).add(_second)
    _NEIGHBOURS.setdefault(_second, set()).add(_first)


def known_phrase(text: str, split: SplitText, index: int) -> tuple[int, int] | None:
    """The span of the listed brand or place, of several words, that holds this word."""
    neighbours = _NEIGHBOURS.get(split.words[index])
    if not neighbours or neighbours.isdisjoint(split.words[max(0, index - 1) : index + 2]):
        return None
    return _KNOWN_PHRASES.around(text, *split.span(index, index))


def names_a_thing(text: str, split: SplitText, first: int, last: int) -> bool:
    """`Arturo Calle` is a shop, but `Arturo Calle Gómez` is a person."""
    phrase = known_phrase(text, split, first)
    if phrase and phrase[1] >= split.span(first, last)[1]:
        return True
    return split.before(first) in _BEFORE_A_THING or split.after(last) in WORDS["companies"]
