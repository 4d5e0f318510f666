"""A score is the network's probability, with its odds multiplied by what the rules know and by the cost of a leak."""

import re
from typing import Final

from presidio_co.entities import CO_CEDULA, CONTACT, DATE_OF_BIRTH, PERSON, PHONE_NUMBER
from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.findings import DEFAULT_THRESHOLD, Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.names.directory import PARTICLES
from presidio_co.recognizers.names.things import WORDS
from presidio_co.recognizers.tagger.edges import OF_LETTERS, OF_WORDS
from presidio_co.text.folding import words_of

_RULE_ODDS: Final = 6.0
"""Where a rule saw a value too."""
_SURE_ODDS: Final = 100.0
"""For a full name, one after a title, a part of a contact's that is only a name, and a phone's shape."""
_WORD_ODDS: Final = 2.0
"""For a name that is also an everyday word, a place or a brand."""
_CODE_ODDS: Final = 0.5
"""For a number or a code that the rules, which know its shape, passed over."""
_ODD_SHAPE_ODDS: Final = 0.05
"""For what its type seldom looks like: a document of four digits, a birth this year, a plate without numbers."""
_ADD_ODDS: Final = 1.5
"""For words that the tagger alone saw."""

_DOUBTFUL_RULES: Final = frozenset(
    {"name: lexicon", "name: suggested", "name: model", "contact: part of a name"}
    | {"health: condition", "health: medicine", "health: diagnosed", "trait: said of a person"}
    | {"address: corner", "address: street", "address: dwelling", "address: road", "address: rural"}
    | {"credential: sent by message", "credential: typed", "credential: shape", "credential: suggested"}
    | {"plate: shape", "plate: of a vehicle", "birth date: by its year", "handle: mention", "phone: shape"}
    | {"document: suggested"}
)
_WEAK_RULES: Final = frozenset({"cedula: shape only", "account: shape"})
"""The tagger can only raise their scores."""
_EIGHT_DIGITS: Final = re.compile(r"\d\d\D\d{3}\D\d{3}(?<!00)")
"""With seven it is too often a price. With ten and no cue, it is a candidate for the tenant's threshold to decide."""
_RECENT_YEAR: Final = re.compile(r"20(?:2[4-9]|[3-9]\d)|[/-](?:2[4-9]|3\d)(?![\d/-])")
_DECIMALS_IN_A_ROW: Final = re.compile(r"\d[.,]\d\d? .*\d[.,]\d\d?(?![\d.,])")
_SEVEN_DIGITS: Final = re.compile(r"\d{7}")


def is_doubtful(folded: FoldedText, found: Finding) -> bool:
    if found.rule not in _DOUBTFUL_RULES and found.rule not in _WEAK_RULES:
        return False
    value = folded.text[found.start : found.end]
    if found.rule in _WEAK_RULES:  # Under a key, the rules know better what a number is.
        may_rise = found.entity_type != CO_CEDULA or bool(_EIGHT_DIGITS.fullmatch(value))
        return may_rise and found.score < DEFAULT_THRESHOLD and not folded.hint.key
    if found.entity_type == CONTACT:  # A word that no list has can only be the contact's.
        return all(word in vocabulary.NAMES or _may_be_a_word(word) for word in words_of(value))
    # It has learned from sentences, and not from links and paths.
    return not (_SEVEN_DIGITS.search(value) or folded.text.endswith(("=", "\\"), 0, found.start))


def rescored(folded: FoldedText, found: Finding, chance: float) -> Finding:
    if found.rule in _WEAK_RULES:
        score = max(found.score, _score(chance, 1.0))
    else:
        score = _score(chance, _odds_of(folded, found))
    return Finding(found.start, found.end, found.entity_type, score, found.rule)


def score_of_its_own(entity_type: str, value: str, chance: float) -> float:
    if _is_an_odd_shape(entity_type, value):
        return _score(chance, _ODD_SHAPE_ODDS)
    return _score(chance, _ADD_ODDS if entity_type in OF_WORDS and not value.isdigit() else _CODE_ODDS)


def _is_an_odd_shape(entity_type: str, value: str) -> bool:
    digits = sum(map(str.isdigit, value))
    if entity_type in OF_LETTERS:
        return len(value) - digits <= (entity_type != PERSON)  # An initial is part of a name.
    if entity_type == DATE_OF_BIRTH:
        return len(value) < 6 or bool(_RECENT_YEAR.search(value))
    if any(map(str.isalpha, value)):
        return entity_type not in OF_WORDS and digits < 2 and "@" not in value
    return digits < (3 if entity_type in OF_WORDS else 5) or bool(_DECIMALS_IN_A_ROW.search(value))


def _odds_of(folded: FoldedText, found: Finding) -> float:
    words = words_of(folded.text[found.start : found.end])
    if found.entity_type == CONTACT:
        return _WORD_ODDS if all(map(_may_be_a_word, words)) else _SURE_ODDS
    is_a_word = found.entity_type == PERSON and all(map(vocabulary.is_everyday_word, words))
    is_a_full_name = len(words) > 1 and words[0] in vocabulary.GIVEN_NAMES and words[-1] in vocabulary.SURNAMES
    if is_a_full_name or found.entity_type == PHONE_NUMBER or (not is_a_word and _follows_a_title(folded, found)):
        return _SURE_ODDS
    if is_a_word:
        return _WORD_ODDS
    return _RULE_ODDS if found.score >= DEFAULT_THRESHOLD else 1.0


def _follows_a_title(folded: FoldedText, found: Finding) -> bool:
    return found.rule == "name: suggested" and not WORDS["titles"].isdisjoint(folded.words_before(found.start, 12)[-1:])


def _score(chance: float, odds: float) -> float:
    return int(100 * odds * chance / (odds * chance + 1 - chance) + 0.5) / 100


def _may_be_a_word(word: str) -> bool:
    return vocabulary.is_everyday_word(word) or word in vocabulary.PROPER or word in PARTICLES or len(word) < 3
