"""Fields that hold a name and nothing else: `CALLE` under `Apellidos`, `Rosa Blanco` under `nombre`."""

import re
from itertools import pairwise
from typing import Final

from presidio_co.recognizers.core import vocabulary
from presidio_co.recognizers.core.lexicon import word_list
from presidio_co.recognizers.core.passage import CLAIMED_NAME, Passage
from presidio_co.recognizers.core.vocabulary import Kind
from presidio_co.recognizers.directory import PARTICLES
from presidio_co.recognizers.names.cues import WORDS

_KEYS: Final = WORDS["fields"] | WORDS["vague keys"] | {"por", "by"}
_ONLY_LETTERS: Final = re.compile(rf"(?:[^\W\d_]|[ .,'/\n{CLAIMED_NAME}-])+")
_COMPANY: Final = re.compile(r" (?:s\.? ?a\.? ?s?|ltda|cia|e\.? ?u)\.? *\Z")
_SURNAMES: Final = word_list("surnames")
_BRANDS: Final = word_list("brands")
_MOST_WORDS: Final = 8


def holds_only_a_name(passage: Passage) -> bool:
    key, text = passage.hint.key, passage.text
    if _KEYS.isdisjoint(key) or not WORDS["not of a person"].isdisjoint(key) or len(passage.words) > _MOST_WORDS:
        return False
    if not _ONLY_LETTERS.fullmatch(text) or _COMPANY.search(text):
        return False
    if is_a_name_part(key):
        return True
    words = [word for word in passage.words if len(word) > 1 and word not in PARTICLES]
    if not words or text.strip() in vocabulary.PLACES:
        return False
    if key[-1] in ("por", "by"):  # `Recibido por`
        return "".join(key[-2:-1]).endswith(("do", "da", "ed")) and vocabulary.NAMES.issuperset(words)
    if WORDS["vague keys"].issuperset(key):  # A product or a shop has a name too.
        is_a_full_name = len(words) > 1 and words[0] in vocabulary.FIRST_NAMES and words[-1] in _SURNAMES
        return is_a_full_name and vocabulary.NAMES.issuperset(words) and " ".join(passage.words) not in _BRANDS
    is_of_a_person = key[0] in WORDS["fields"] and WORDS["fields"].issuperset(set(key) - PARTICLES)
    known = [word for word in words if vocabulary.kind_of(word) != Kind.UNKNOWN]
    return is_of_a_person and bool(known) and vocabulary.NAMES.issuperset(known)


def is_a_name_part(key: list[str]) -> bool:
    phrases = [*key, *[f"{first} {second}" for first, second in pairwise(key)]]
    return not WORDS["name keys"].isdisjoint(phrases)
