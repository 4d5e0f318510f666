"""What is known of a single word: whether it is a name, an everyday word, both or neither."""

from enum import Enum, auto
from functools import cache
from string import ascii_lowercase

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
    NAME_OR_PROPER = auto()
    """Also a well-known place or brand: mosquera, logan."""
    WORD = auto()
    PROPER = auto()
    """A brand, a place or a medicine."""
    UNKNOWN = auto()


_SURE = (Kind.GIVEN, Kind.SURNAME)
_NOT_NAMES = (Kind.WORD, Kind.PROPER, Kind.UNKNOWN)
_WORDS = (Kind.WORD, Kind.GIVEN_OR_WORD, Kind.WORD_OR_NAME)


@cache
def _proper_words() -> frozenset[str]:
    return frozenset(entry for entry in word_list("brands", "places", "medicines", "diagnoses") if " " not in entry)


@cache
def kinds() -> dict[str, Kind]:
    homonyms, corpus = sections("name_homonyms"), sections("corpus_names")
    given, surnames = word_list("given_names"), word_list("surnames")
    words = (word_list("corpus_words", "chat_words") | homonyms["words"] | homonyms["mostly words"]) - homonyms["names"]
    proper = _proper_words()
    # Later rows win.
    rows = [
        (corpus["surnames"], Kind.RARE_SURNAME),
        (corpus["given"], Kind.RARE_GIVEN),
        (proper, Kind.PROPER),
        (words, Kind.WORD),
        (surnames, Kind.SURNAME),
        (surnames & proper, Kind.NAME_OR_PROPER),
        (given, Kind.GIVEN),
        (homonyms["mostly things"], Kind.NAME_OR_PROPER),
        (words & (surnames | given), Kind.WORD_OR_NAME),
        (words & given - homonyms["mostly words"], Kind.GIVEN_OR_WORD),
    ]
    return {word: kind for entries, kind in rows for word in entries}


@cache
def places() -> frozenset[str]:
    return word_list("places")


@cache
def seldom_names() -> frozenset[str]:
    return sections("name_homonyms")["seldom names"]


@cache
def plain_words() -> frozenset[str]:
    """The words that start no name unless something announces one."""
    short = (first + second for first in ascii_lowercase for second in ("", *ascii_lowercase))
    return seldom_names().union(short, (word for word, kind in kinds().items() if kind in (Kind.WORD, Kind.PROPER)))


def is_a_town(name: str) -> bool:
    return name in sections("places")["colombia"] or is_mostly_a_thing(name)


def is_mostly_a_thing(name: str) -> bool:
    return name in sections("name_homonyms")["mostly things"]


def is_a_brand(word: str) -> bool:
    return kind_of(word) == Kind.PROPER and word not in places()


def is_proper(word: str) -> bool:
    return word in _proper_words()


def kind_of(word: str) -> Kind:
    return kinds().get(word, Kind.UNKNOWN)


def is_a_name(word: str) -> bool:
    return kind_of(word) not in _NOT_NAMES


def is_surely_a_name(word: str) -> bool:
    return kind_of(word) in _SURE


def is_mostly_a_name(word: str) -> bool:
    return kind_of(word) in (*_SURE, Kind.RARE_GIVEN, Kind.RARE_SURNAME, Kind.GIVEN_OR_WORD)


def is_a_surname(word: str) -> bool:
    """Also true of a given name, which may serve as one."""
    return kind_of(word) in _SURE or (kind_of(word) == Kind.NAME_OR_PROPER and not is_mostly_a_thing(word))


def is_a_given_name(word: str) -> bool:
    return kind_of(word) in (Kind.GIVEN, Kind.RARE_GIVEN, Kind.GIVEN_OR_WORD)


def is_everyday_word(word: str) -> bool:
    return kind_of(word) in _WORDS
