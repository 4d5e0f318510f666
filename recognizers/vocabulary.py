"""What is known of a single word: whether it is a name, an everyday word, both or neither."""

from enum import Enum, auto
from functools import cache

from presidio_co.recognizers.lexicon import sections, word_list


class Kind(Enum):
    GIVEN = auto()
    SURNAME = auto()
    RARE_GIVEN = auto()
    """From the corpus lists, which hold some noise."""
    RARE_SURNAME = auto()
    GIVEN_OR_WORD = auto()
    """As likely a name as a word: rosa, pilar."""
    WORD_OR_NAME = auto()
    """Usually a word: mesa, segundo."""
    WORD = auto()
    PROPER = auto()
    """A brand, a place or a medicine."""
    UNKNOWN = auto()


_SURE = (Kind.GIVEN, Kind.SURNAME)
_NOT_NAMES = (Kind.WORD, Kind.PROPER, Kind.UNKNOWN)
_WORDS = (Kind.WORD, Kind.GIVEN_OR_WORD, Kind.WORD_OR_NAME)


@cache
def kinds() -> dict[str, Kind]:
    homonyms, corpus = sections("name_homonyms"), sections("corpus_names")
    given, surnames = word_list("given_names"), word_list("surnames")
    words = (word_list("corpus_words", "chat_words") | homonyms["words"] | homonyms["mostly words"]) - homonyms["names"]
    proper = {entry for entry in word_list("brands", "places", "medicines", "diagnoses") if " " not in entry}
    # Later rows win.
    rows = [
        (corpus["surnames"], Kind.RARE_SURNAME),
        (corpus["given"], Kind.RARE_GIVEN),
        (proper, Kind.PROPER),
        (words, Kind.WORD),
        (surnames, Kind.SURNAME),
        (given, Kind.GIVEN),
        (words & (surnames | given), Kind.WORD_OR_NAME),
        (words & given - homonyms["mostly words"], Kind.GIVEN_OR_WORD),
    ]
    return {word: kind for entries, kind in rows for word in entries}


@cache
def places() -> frozenset[str]:
    return word_list("places")


def kind_of(word: str) -> Kind:
    return kinds().get(word, Kind.UNKNOWN)


def is_a_name(word: str) -> bool:
    return kind_of(word) not in _NOT_NAMES


def is_surely_a_name(word: str) -> bool:
    return kind_of(word) in _SURE


def is_everyday_word(word: str) -> bool:
    return kind_of(word) in _WORDS


@cache
def _trigram_weights() -> dict[str, int]:
    return {entry[:3]: int(entry[4:]) for entry in word_list("corpus_trigrams")}


def name_likeness(word: str) -> float:
    """Above zero for a word spelled like a name (yurleidy), below for one spelled like Spanish (mandamelo)."""
    weights, padded = _trigram_weights(), f"_{word}_"
    return sum(weights.get(padded[start : start + 3], 0) for start in range(len(word))) / (10 * len(word))
