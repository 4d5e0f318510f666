"""Fields that hold a name and nothing else: `CALLE` under `Apellidos`, `Rosa Blanco` under `nombre`."""

import re
from itertools import pairwise
from typing import Final

from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.folded import CLAIMED_NAME, FoldedText
from presidio_co.recognizers.engine.lexicon import word_list
from presidio_co.recognizers.engine.vocabulary import Kind
from presidio_co.recognizers.names.directory import PARTICLES
from presidio_co.recognizers.names.things import WORDS

_KEYS: Final = WORDS["fields"] | WORDS["vague keys"] | {"por", "by"}
_ONLY_LETTERS: Final = re.compile(rf"(?:[^\W\d_]|[ .,'/\n{CLAIMED_NAME}-])+")
_COMPANY: Final = re.compile(r" (?:s\.? ?a\.? ?s?|ltda|cia|e\.? ?u)\.? *\Z")
_SURNAMES: Final = word_list("surnames")
_BRANDS: Final = word_list("brands")
_MOST_WORDS: Final = 8


def asks_for_a_name(folded: FoldedText) -> bool:
    key, words = folded.hint.key, folded.words
    if WORDS["fields"].isdisjoint(key) or not WORDS["not of a person"].isdisjoint(key):
        return not WORDS["questions"].isdisjoint(folded.hint.question)
    may_be_a_product = any(map(vocabulary.is_everyday_word, words[:1])) or " ".join(words) in _BRANDS
    return not (may_be_a_product and WORDS["vague keys"].issuperset(key))


def holds_only_a_name(folded: FoldedText) -> bool:
    key, text = folded.hint.key, folded.text
    if _KEYS.isdisjoint(key) or not WORDS["not of a person"].isdisjoint(key) or len(folded.words) > _MOST_WORDS:
        return False
    if not _ONLY_LETTERS.fullmatch(text) or _COMPANY.search(text):
        return False
    if is_a_name_part(key):
        return True
    words = [word for word in folded.words if len(word) > 1 and word not in PARTICLES]
    if not words or text.strip() in vocabulary.PLACES:
        return False
    if key[-1] in ("por", "by"):  # `Recibido por`
        return "".join(key[-2:-1]).endswith(("do", "da", "ed")) and vocabulary.NAMES.issuperset(words)
    if WORDS["vague keys"].issuperset(key):  # A product or a shop has a name too.
        is_a_full_name = len(words) > 1 and words[0] in vocabulary.FIRST_NAMES and words[-1] in _SURNAMES
        return is_a_full_name and vocabulary.NAMES.issuperset(words) and " ".join(folded.words) not in _BRANDS
    is_of_a_person = key[0] in WORDS["fields"] and WORDS["fields"].issuperset(set(key) - PARTICLES)
    known = [word for word in words if vocabulary.kind_of(word) != Kind.UNKNOWN]
    return is_of_a_person and bool(known) and vocabulary.NAMES.issuperset(known)


def is_mostly_a_name(folded: FoldedText, named_words: int) -> bool:
    """Under `nombre`, a cell of which half is a name is one whole, unless it speaks of a product or a shop."""
    key, words = folded.hint.key, [word for word in folded.words if word not in PARTICLES]
    if (
        _KEYS.isdisjoint(key)
        or not WORDS["not of a person"].isdisjoint(key)
        or not _ONLY_LETTERS.fullmatch(folded.text)
    ):
        return False
    is_a_thing = not (WORDS["goods"].isdisjoint(words[:1]) and WORDS["things"].isdisjoint(words[:1]))
    is_a_sentence = not WORDS["never"].isdisjoint(words)
    return 2 * named_words >= len(words) > named_words and not (
        is_a_thing or is_a_sentence or _COMPANY.search(folded.text)
    )


def is_a_name_part(key: list[str]) -> bool:
    phrases = [*key, *[f"{first} {second}" for first, second in pairwise(key)]]
    return not WORDS["name keys"].isdisjoint(phrases)
