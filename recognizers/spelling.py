"""What its spelling says of a word that no list has: a name written another way, or Spanish."""

import re
from enum import Enum, auto
from functools import cache

from presidio_co.recognizers.lexicon import word_list
from presidio_co.recognizers.vocabulary import Kind, kind_of, kinds

_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in [
        ("[sc]h", "x"),
        ("ph", "f"),
        ("h", ""),
        ("z|c(?=[eiy])", "s"),
        ("qu|ck|c|q", "k"),
        ("g(?=[ei])", "j"),
        ("v", "b"),
        ("ll|y", "i"),
        (r"(.)\1+", r"\1"),
    ]
]
_SOFT_START = re.compile("^(?:j|i(?=[aeou]))")
_PET_ENDING = re.compile(r"(.{3,}?)(?:e?cit|qu?it|it|ic)([ao])|(.{3,}?)(?:chis?|chito|cho|is)")
_ATTACHED = re.compile(r"(.{2,}?[aeirno])(?:(?:me|te|se|nos)(?:l[aeo]s?)?|l[aeo]s?)")
_SUFFIXED = re.compile(r"(.{3,}?)(?:e?cit|it|ic|isim|ot|az)([ao])s?")
_UNPRONOUNCEABLE = re.compile(r"^[^aeiouy]+$|[^aeiouyh]{5}|(?:[jh][aeiso]){3}|.{25}")
_REPEATED = re.compile(r"(.)\1+")
_STRETCHED = re.compile(r"(.)\1\1|([aeious])\2$")
_NAME_LIKE, _SPANISH_LIKE = 0.7, -0.35


class Look(Enum):
    NO_NAME = auto()
    SPANISH = auto()
    NEUTRAL = auto()
    NAME = auto()
    KNOWN_NAME = auto()
    """In another spelling or as a pet form: yeimmy, juanchi."""


def _sound_of(word: str) -> str:
    """The same for yeimy, jeimi and Yeimmy."""
    for spelling, sound in _SOUNDS:
        word = spelling.sub(sound, word)
    return _SOFT_START.sub("j", word)


@cache
def _sounds_of_names() -> frozenset[str]:
    return frozenset(_sound_of(word) for word, kind in kinds().items() if kind in (Kind.GIVEN, Kind.SURNAME))


@cache
def _trigram_weights() -> dict[str, int]:
    return {entry[:3]: int(entry[4:]) for entry in word_list("corpus_trigrams")}


def _likeness(word: str) -> float:
    """Above zero for a word spelled like a name (yurleidy), below for one spelled like Spanish (cotizame)."""
    weights, padded = _trigram_weights(), f"_{word}_"
    return sum(weights.get(padded[start : start + 3], 0) for start in range(len(word))) / (10 * len(word))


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


def _is_a_pet_name(word: str) -> bool:
    found = _PET_ENDING.fullmatch(word)
    stem = found and (found[1] or found[3])
    return any(kind_of(f"{stem}{ending}") == Kind.GIVEN for ending in ("", "a", "o", "os", "e")) if stem else False


def look_of(word: str) -> Look:
    if _UNPRONOUNCEABLE.search(word):
        return Look.NO_NAME
    if _is_a_pet_name(word):
        return Look.KNOWN_NAME
    if is_derived_from_a_word(word):
        return Look.NO_NAME
    likeness = _likeness(word)
    if likeness < _SPANISH_LIKE:
        return Look.SPANISH
    if len(word) > 3 and _sound_of(word) in _sounds_of_names():
        return Look.KNOWN_NAME
    return Look.NAME if likeness > _NAME_LIKE else Look.NEUTRAL
