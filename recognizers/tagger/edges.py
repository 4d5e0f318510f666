"""Holds the tagger's spans to what the rules promise: whole numbers and passwords, and no price, date or town."""

import re
from typing import Final

from presidio_co import entities
from presidio_co.recognizers.engine import labels, vocabulary
from presidio_co.recognizers.engine.findings import TAGGER, Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import word_list
from presidio_co.recognizers.engine.numbers import Number
from presidio_co.recognizers.names.word_use import is_in_a_phrase

_OF_LETTERS: Final = frozenset(
    {entities.PERSON, entities.CONTACT, entities.DIAGNOSIS, entities.MEDICATION, entities.SENSITIVE_TRAIT}
)
OF_WORDS: Final = _OF_LETTERS | {entities.ADDRESS, entities.CREDENTIAL}
"""The types that have no shape."""

_RECENT_YEAR: Final = re.compile(r"20(?:2[4-9]|[3-9]\d)|[/-](?:2[4-9]|3\d)(?![\d/-])")
_IN_THOUSANDS: Final = re.compile(r"\d{1,3}(?:[.,']\d{3})+")
_DECIMALS_IN_A_ROW: Final = re.compile(r"\d[.,]\d\d? .*\d[.,]\d\d?(?![\d.,])")
_HAS_A_PRICE: Final = re.compile(r"\$|\d[.,']\d00(?![\d.,'-])")
_WITHIN_A_VALUE: Final = re.compile(r"[ .#'-]{0,3}(?<![a-z]{3}\. )(?:(?:de|del|la|las|los) ){0,2}", re.IGNORECASE)
_REST_OF_A_WORD: Final = re.compile(r"""[^\s\0\1"]{0,200}(?<![.,;:)?'])""")
_BEFORE_A_WORD: Final = re.compile(r"[ ,(-]+(?:(?:de|en) )?")
_LINKED_WORD: Final = re.compile(r" (?:de la|de los|del|de|dos|da) ([a-z]+)\b")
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
    if entity_type == entities.CREDENTIAL:
        start, end = _whole_word(text, start, end)
        if not folded.is_unclaimed(max(0, start - 1), end + 1) or "//" in text[start:end]:
            return None  # A rule took the secret, and this is the rest of its link.
        if end - start > _LONGEST_PASSWORD or (folded.hint.key and folded.hint.label.kind == labels.REFERENCE):
            return None  # The rules tell a key from an id.
        if _FILE_NAME.search(text, start, end) or folded.label_at(start, end) == (labels.REFERENCE, True):
            return None
    elif entity_type in (entities.ADDRESS, entities.PERSON):
        end = _before_its_town(text, start, end, entity_type == entities.ADDRESS)
        if entity_type == entities.PERSON and " " in text[start:end]:
            end = _with_linked_surname(folded, end)
    return (start, end) if end > start and _could_be(folded, entity_type, start, end) else None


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


def _before_its_town(text: str, start: int, end: int, is_an_address: bool) -> int:
    """`Marta de Pereira` ends with a town. `Marta Pereira` and `Marta Ruiz de Mosquera` do not."""
    for gap in _BEFORE_A_WORD.finditer(text, max(0, end - _LONGEST_TOWN), end):
        if text[gap.end() : end] in vocabulary.TOWNS:
            if is_an_address:
                return max(start, gap.start())
            if gap[0] == " de " and " " not in text[start : gap.start()]:
                return max(start, gap.start())
    return end


def _with_linked_surname(folded: FoldedText, end: int) -> int:
    """`de la Rosa`, where its capital shows that it is no flower."""
    linked = _LINKED_WORD.match(folded.text, end)
    is_a_surname = linked and linked[1] in vocabulary.SURNAMES and linked[1] not in vocabulary.TOWNS
    return linked.end() if linked and is_a_surname and folded.cased[linked.start(1)].isupper() else end


def _could_be(folded: FoldedText, entity_type: str, start: int, end: int) -> bool:
    """The network sees a number's length and little more, so the rules' knowledge of numbers stands."""
    text = folded.text
    value = text[start:end]
    digits = sum(map(str.isdigit, value))
    if folded.hint.key and _KEYS_OF_CONSTANTS.issuperset(folded.hint.key) and _CONSTANT.fullmatch(folded.cased):
        return False
    if digits and _HAS_A_PRICE.search(value) and entity_type != entities.CREDENTIAL:
        return False
    if entity_type == entities.PERSON and folded.hint.key:
        # A product has a `nombre` too, and the rule for such fields has had its say.
        is_whole = value == text.strip()
        return text.strip() not in _BRANDS and not (is_whole and all(map(vocabulary.is_everyday_word, folded.words)))
    if entity_type == entities.PERSON and vocabulary.is_everyday_word(value) and folded.cased[start].islower():
        earlier, before = ["", "", *folded.words_before(start)][-2:]
        return not is_in_a_phrase(earlier, before, value, "")
    if entity_type not in OF_WORDS and folded.hint.key and not folded.hint.question and value == text.strip():
        return False  # What a number or a code is under this key, the rules know better.
    if entity_type in _OF_LETTERS:
        return len(value) - digits > (entity_type != entities.PERSON)  # An initial is part of a name.
    if entity_type == entities.DATE_OF_BIRTH:
        return len(value) > (3 if folded.hint.question else 5) and not _RECENT_YEAR.search(text, start, end + 8)
    if _DECIMALS_IN_A_ROW.search(value) or (entity_type == entities.PHONE_NUMBER and not value[:1].isdigit()):
        return False
    if entity_type in (entities.EMAIL_ADDRESS, entities.SOCIAL_HANDLE):
        is_in_a_link = "/" in text[slice(*_whole_word(text, start, end))]
        return not (is_in_a_link or value.isdigit()) and bool("@" in value or digits or folded.hint.question)
    if any(map(str.isalpha, value)):
        return entity_type in OF_WORDS or digits > 1
    number, label = Number(text, start, end, bool(_IN_THOUSANDS.fullmatch(value))), folded.label_at(start, end)
    is_an_amount = label.direct and label.kind in (labels.MONEY, labels.UNIT)
    is_like_a_price = number.in_thousands and (digits < 8 or number.looks_like_price)
    return digits > (2 if entity_type in OF_WORDS else 4) and not (is_an_amount or number.is_a_list or is_like_a_price)
