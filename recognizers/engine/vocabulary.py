"""What is known of a single word: whether it is a name, an everyday word, both or neither."""

import re
from string import ascii_lowercase
from typing import Final

from presidio_co.recognizers.engine.lexicon import sections, word_list


class Kind:
    """Not an `Enum`, whose members take ten times as long to look up and to hash."""

    GIVEN: Final = "given name"
    SURNAME: Final = "surname"
    RARE_GIVEN: Final = "given name from the corpus lists, which hold some noise"
    RARE_SURNAME: Final = "surname from the corpus lists"
    GIVEN_OR_WORD: Final = "as likely a name as a word: rosa, pilar"
    WORD_OR_NAME: Final = "usually a word: mesa, segundo"
    NAME_OR_PROPER: Final = "a name, and also a place or a brand: mosquera, logan"
    WORD: Final = "everyday word"
    PROPER: Final = "a brand, a place or a medicine"
    UNKNOWN: Final = "in no list"


_HOMONYMS: Final = sections("name_homonyms")
PLACES: Final = word_list("places")
PROPER: Final = frozenset(
    entry for entry in word_list("brands", "places", "medicines", "diagnoses") if " " not in entry
)
FIRST_NAMES: Final = word_list("given_names")
SELDOM_NAMES: Final = _HOMONYMS["seldom names"]
MOSTLY_THINGS: Final = _HOMONYMS["mostly things"]
TOWNS: Final = sections("places")["colombia"] | MOSTLY_THINGS


def _read_kinds() -> dict[str, str]:
    corpus = sections("corpus_names")
    given, surnames = FIRST_NAMES, word_list("surnames")
    words = word_list("corpus_words", "chat_words") | _HOMONYMS["words"] | _HOMONYMS["mostly words"]
    words -= _HOMONYMS["names"]
    # Later rows win.
    rows = [
        (corpus["surnames"], Kind.RARE_SURNAME),
        (corpus["given"], Kind.RARE_GIVEN),
        (PROPER, Kind.PROPER),
        (words, Kind.WORD),
        (surnames, Kind.SURNAME),
        (surnames & PROPER, Kind.NAME_OR_PROPER),
        (given, Kind.GIVEN),
        (MOSTLY_THINGS, Kind.NAME_OR_PROPER),
        (words & (surnames | given), Kind.WORD_OR_NAME),
        (words & given - _HOMONYMS["mostly words"], Kind.GIVEN_OR_WORD),
    ]
    return {word: kind for entries, kind in rows for word in entries}


_KINDS: Final = _read_kinds()


def _words_of_kind(*kinds: str) -> frozenset[str]:
    return frozenset(word for word, kind in _KINDS.items() if kind in kinds)


SURE_NAMES: Final = _words_of_kind(Kind.GIVEN, Kind.SURNAME)
SURNAMES: Final = SURE_NAMES | _words_of_kind(Kind.NAME_OR_PROPER) - MOSTLY_THINGS
"""With given names, which may serve as surnames."""
GIVEN_NAMES: Final = _words_of_kind(Kind.GIVEN, Kind.RARE_GIVEN, Kind.GIVEN_OR_WORD)
MOSTLY_NAMES: Final = SURE_NAMES | GIVEN_NAMES | _words_of_kind(Kind.RARE_SURNAME)
NAMES: Final = MOSTLY_NAMES | _words_of_kind(Kind.WORD_OR_NAME, Kind.NAME_OR_PROPER)
BRANDS: Final = _words_of_kind(Kind.PROPER) - PLACES
PLAIN_WORDS: Final = _words_of_kind(Kind.WORD, Kind.PROPER).union(
    SELDOM_NAMES, (first + second for first in ascii_lowercase for second in ("", *ascii_lowercase))
)
"""These start no name unless something announces one."""
_ATTACHED: Final = re.compile(r"(.{2,}?[aeirno])(?:(?:me|te|se|nos)(?:l[aeo]s?)?|l[aeo]s?)")
_SUFFIXED: Final = re.compile(r"(.{3,}?)(?:e?cit|it|ic|isim|ot|az)([ao])s?")
_REPEATED: Final = re.compile(r"(.)\1+")
_STRETCHED: Final = re.compile(r"(.)\1\1|([aeious])\2$")


def kind_of(word: str) -> str:
    return _KINDS.get(word, Kind.UNKNOWN)


def is_everyday_word(word: str) -> bool:
    return _KINDS.get(word) in (Kind.WORD, Kind.GIVEN_OR_WORD, Kind.WORD_OR_NAME)


def _is_a_word(word: str) -> bool:
    return kind_of(word) == Kind.WORD


def is_derived_from_a_word(word: str) -> bool:
    """`mandamelo`, `paquetico`, `holaaa`."""
    stems = [_REPEATED.sub(r"\1", word)] if _STRETCHED.search(word) else []
    if attached := _ATTACHED.fullmatch(word):
        stems += [attached[1], f"{attached[1]}r"]
    if suffixed := _SUFFIXED.fullmatch(word):
        stems += [suffixed[1], suffixed[1] + suffixed[2], f"{suffixed[1]}e"]
    return any(len(stem) > 3 and _is_a_word(stem) for stem in stems) or _is_a_word(word.removesuffix("s"))
