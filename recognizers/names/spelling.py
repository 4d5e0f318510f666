"""What its spelling says of a word that no list has: a name written another way, or Spanish."""

import re
from functools import cache
from itertools import groupby
from typing import Final

from presidio_co.recognizers.engine.lexicon import word_list
from presidio_co.recognizers.engine.vocabulary import SURE_NAMES, Kind, kind_of

_SOUNDS: Final = [
    ("ch", "x"),
    ("sh", "x"),
    ("ph", "f"),
    ("ce", "se"),
    ("ci", "si"),
    ("cy", "si"),
    ("qu", "k"),
    ("ge", "je"),
    ("gi", "ji"),
    ("ll", "i"),
]
_LETTER_SOUNDS: Final = str.maketrans("zcqvy", "skkbi", "h")
_PET_ENDING: Final = re.compile(r"(.{3,}?)(?:e?cit|qu?it|it|ic)([ao])|(.{3,}?)(?:chis?|chito|cho|is)")
_ATTACHED: Final = re.compile(r"(.{2,}?[aeirno])(?:(?:me|te|se|nos)(?:l[aeo]s?)?|l[aeo]s?)")
_SUFFIXED: Final = re.compile(r"(.{3,}?)(?:e?cit|it|ic|isim|ot|az)([ao])s?")
_UNPRONOUNCEABLE: Final = re.compile(r"^[^aeiouy]+$|[^aeiouyh]{5}|(?:[jh][aeiso]){3}|.{25}")
_REPEATED: Final = re.compile(r"(.)\1+")
_STRETCHED: Final = re.compile(r"(.)\1\1|([aeious])\2$")
_NAME_LIKE: Final = 0.7
_SPANISH_LIKE: Final = -0.35


class Look:
    NO_NAME: Final = "unpronounceable, or made from a word"
    SPANISH: Final = "spelled like Spanish"
    NEUTRAL: Final = "neutral"
    NAME: Final = "spelled like a name"
    KNOWN_NAME: Final = "a known name in another spelling, or its pet form: yeimmy, juanchi"


def _sound_of(word: str) -> str:
    """The same for yeimy, jeimi and Yeimmy."""
    for spelling, sound in _SOUNDS:
        word = word.replace(spelling, sound)
    word = "".join([letter for letter, _ in groupby(word.translate(_LETTER_SOUNDS))])
    return "j" + word[1:] if word.startswith(("ia", "ie", "io", "iu")) else word


@cache
def _sounds_of_names() -> frozenset[str]:
    return frozenset(map(_sound_of, SURE_NAMES))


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


def look_of(word: str) -> str:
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
