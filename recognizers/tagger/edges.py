"""Holds the tagger's spans to what the rules promise: whole numbers and passwords, and no price or town."""

import re
from typing import Final

from presidio_co import entities
from presidio_co.recognizers.engine import labels, vocabulary
from presidio_co.recognizers.engine.findings import TAGGER, Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import word_list
from presidio_co.recognizers.engine.numbers import Number

OF_LETTERS: Final = frozenset(
    {entities.PERSON, entities.CONTACT, entities.DIAGNOSIS, entities.MEDICATION, entities.SENSITIVE_TRAIT}
)
OF_WORDS: Final = OF_LETTERS | {entities.ADDRESS, entities.CREDENTIAL}
"""The types that have no shape."""

_IN_THOUSANDS: Final = re.compile(r"\d{1,3}(?:[.,']\d{3})+")
_HAS_A_PRICE: Final = re.compile(r"\$|\d[.,']\d00(?![\d.,'-])")
_ONLY_A_ROUND_PRICE: Final = re.compile(r"\d{2,3}000")
"""Inside an address, such a number is its postcode."""
_WITHIN_A_VALUE: Final = re.compile(r"[ .#'-]{0,3}(?<![a-z]{3}\. )(?:(?:de|del|la|las|los) ){0,2}", re.IGNORECASE)
_REST_OF_A_WORD: Final = re.compile(r"""[^\s\0\1"]{0,200}(?<![.,;:)?'])""")
_BEFORE_A_WORD: Final = re.compile(r"[ ,(-]+(?:(?:de|en) )?")
_FILE_NAME: Final = re.compile(r"\.(?:pdf|docx?|xlsx?|csv|txt|sql|zip|png|jpe?g)\Z")
_BRANDS: Final = word_list("brands")
_KEYS_OF_CONSTANTS: Final = frozenset({"type", "kind", "status", "state", "mode", "format", "role", "object", "detail"})
_CONSTANT: Final = re.compile(r"[a-z_]+|[A-Z_]+")
"""What a program writes under such a key, and may refuse if it comes back changed."""
_LONGEST_TOWN: Final = 30
_LONGEST_PASSWORD: Final = 40


def fitted(folded: FoldedText, entity_type: str, start: int, end: int) -> tuple[int, int] | None:
    """None for a span that cannot be of this type."""
    text = folded.text
    start, end = folded.with_whole_numbers(start, end)
    if entity_type == entities.EMAIL_ADDRESS and "/" in text[slice(*_whole_word(text, start, end))]:
        return None
    if entity_type == entities.CREDENTIAL:
        start, end = _whole_word(text, start, end)
        if not folded.is_unclaimed(max(0, start - 1), end + 1) or "//" in text[start:end]:
            return None  # A rule took the secret, and this is the rest of its link.
        if end - start > _LONGEST_PASSWORD or (folded.hint.key and folded.hint.label.kind == labels.REFERENCE):
            return None  # The rules tell a key from an id.
        if _FILE_NAME.search(text, start, end):
            return None
    elif entity_type == entities.ADDRESS:
        end = _before_its_town(text, start, end)
    return (start, end) if end > start and not _is_ruled_out(folded, entity_type, start, end) else None


def with_parts_joined(text: str, findings: list[Finding]) -> list[Finding]:
    """Where the tagger carries on a value that a rule began, the two are one, and get one token."""
    joined = findings[:1]
    for found in findings[1:]:
        last = joined[-1]
        is_carried_on = found.entity_type == last.entity_type and TAGGER in (found.rule, last.rule)
        if is_carried_on and _WITHIN_A_VALUE.fullmatch(text, last.end, found.start):
            joined[-1] = (last if found.rule == TAGGER else found).at(last.start, found.end)
        else:
            joined.append(found)
    return joined


def _whole_word(text: str, start: int, end: int) -> tuple[int, int]:
    floor = max(0, start - 200)
    while start > floor and not text[start - 1].isspace() and text[start - 1] not in '\0\1"(:=':
        start -= 1
    rest = _REST_OF_A_WORD.match(text, end)
    return start, rest.end() if rest else end


def _before_its_town(text: str, start: int, end: int) -> int:
    for gap in _BEFORE_A_WORD.finditer(text, max(0, end - _LONGEST_TOWN), end):
        if text[gap.end() : end] in vocabulary.TOWNS:
            return max(start, gap.start())
    return end


def _is_ruled_out(folded: FoldedText, entity_type: str, start: int, end: int) -> bool:
    value = folded.text[start:end]
    if folded.hint.key and _is_left_to_its_key(folded, entity_type, value):
        return True
    is_a_code = entity_type == entities.CREDENTIAL or entity_type not in OF_WORDS
    if is_a_code and folded.label_at(start, end) == (labels.REFERENCE, True):
        return True
    if value.isalpha():  # It has learned from sentences, and takes a folder for a name.
        return folded.text.endswith("\\", 0, start) and vocabulary.is_everyday_word(value)
    if entity_type != entities.CREDENTIAL and (_HAS_A_PRICE.search(value) or _ONLY_A_ROUND_PRICE.fullmatch(value)):
        return True
    if any(map(str.isalpha, value)):
        return False
    number, label = Number(folded.text, start, end, bool(_IN_THOUSANDS.fullmatch(value))), folded.label_at(start, end)
    is_like_a_price = number.in_thousands and (len(number.digits) < 8 or number.looks_like_price)
    return is_like_a_price or (label.direct and label.kind in (labels.MONEY, labels.UNIT) and "-" not in value)


def _is_left_to_its_key(folded: FoldedText, entity_type: str, value: str) -> bool:
    """The rules know better what a number or a code is under a key, and that a product has a `nombre` too."""
    whole = folded.text.strip()
    if _KEYS_OF_CONSTANTS.issuperset(folded.hint.key) and _CONSTANT.fullmatch(folded.cased):
        return True
    if entity_type == entities.PERSON:
        return whole in _BRANDS or (value == whole and all(map(vocabulary.is_everyday_word, folded.words)))
    return entity_type not in OF_WORDS and not folded.hint.question and value == whole
