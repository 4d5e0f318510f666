"""What the words around a number call it: a cédula, a phone, a price."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from presidio_co.recognizers.engine.lexicon import first_words, sections
from presidio_co.text.folding import words_of

CEDULA: Final = "cedula"
NIT: Final = "nit"
DOCUMENT: Final = "document"
MAYBE_DOCUMENT: Final = "maybe document"
SOCIAL_SECURITY: Final = "social security"
PATIENT: Final = "patient"
PHONE: Final = "phone"
CARD: Final = "card"
ACCOUNT: Final = "account"
MONEY: Final = "money"
REFERENCE: Final = "reference"
UNIT: Final = "unit"

DOCUMENTS: Final = frozenset({CEDULA, NIT, DOCUMENT, MAYBE_DOCUMENT})
PERSONAL: Final = DOCUMENTS | {SOCIAL_SECURITY, PATIENT, PHONE, CARD, ACCOUNT}
BUSINESS: Final = frozenset({MONEY, REFERENCE, UNIT})


class Label(NamedTuple):
    kind: str
    direct: bool
    """Whether only fillers, as in `cédula No. …`, stand between the cue and the number."""


UNLABELLED: Final = Label("", False)

_CUES: Final = sections("number_cues")
_FILLERS: Final = _CUES["filler"]
MEASURES: Final = _CUES[UNIT]
_KINDS: Final = {cue: kind for kind in sorted(PERSONAL | {MONEY, REFERENCE}) for cue in _CUES[kind]}
CUE_WORDS: Final = frozenset(cue for cue in _KINDS if " " not in cue)
MONEY_WORDS: Final = _CUES[MONEY]
ABOUT_MONEY: Final = MONEY_WORDS | _CUES["about money"] | _CUES["asking an amount"] | _CUES["transfers"]
RATES: Final = _CUES["rates"]
BEFORE_AN_AMOUNT: Final = _CUES["before an amount"]
_PERSONAL_CUES = [cue for cue, kind in _KINDS.items() if kind in PERSONAL]
WORDS_OF_PERSONAL_CUES: Final = frozenset(max(cue.split(), key=len) for cue in _PERSONAL_CUES)
"""A text with none of these announces no personal number."""
_LAST_WORDS: Final = frozenset(cue.rpartition(" ")[2] for cue in _KINDS)
_FIRST_WORDS_OF_UNITS: Final = first_words(MEASURES)
_DIRECT: Final = {kind: Label(kind, True) for kind in PERSONAL | BUSINESS}
_NEARBY: Final = {kind: Label(kind, False) for kind in PERSONAL | BUSINESS}
PRICE: Final = _DIRECT[MONEY]


def _sizes_by_word(cues: Iterable[str], position: int) -> dict[str, list[int]]:
    """How many words the cues have that hold a word at this position, longest first."""
    sizes = defaultdict(set)
    for words in map(str.split, cues):
        sizes[words[position]].add(len(words))
    return {word: sorted(found, reverse=True) for word, found in sizes.items()}


_SIZES_OF_PHRASES: Final = _sizes_by_word(_KINDS.keys() - CUE_WORDS, -1)
_SIZES_OF_PERSONAL_CUES: Final = _sizes_by_word(_PERSONAL_CUES, 0)
_REACH_IN_WORDS: Final = 5
_REACH_IN_CHARACTERS: Final = 70

_ENGINE_SIZE: Final = re.compile(r"\d(?<![\d.]\d)(?<!\d[/-]\d)(?:\d{1,3}|\.\d{3}) ?c\.?c\b\D{0,8}\Z")
_CUBIC_CENTIMETRES: Final = re.compile(r"(?<![\d.])\d\d\.?\d\d0\Z")
_AFTER: Final = re.compile(r" ?(?:\$(?! ?\d)|%|= *(?:\n|\Z))|[ ,(:-]{0,3}([a-z][a-z ./]{0,45})")
"""A sign that makes the number an amount, or the next words."""
_POINTING_BACK: Final = frozenset({"es", "esa", "ese", "este", "esta", "seria", "mi", "su"})


def is_cue(word: str) -> bool:
    return word in _KINDS


def is_cue_or_filler(word: str) -> bool:
    return word in _KINDS or word in _FILLERS


def _last_cue(words: list[str], end: int, reach: int) -> tuple[str, int, int]:
    """The kind of the last cue before `end`, where it starts, and how many words that are no fillers follow it."""
    distance = 0
    while end and distance <= reach:
        word = words[end - 1]
        if word in _LAST_WORDS:
            for size in _SIZES_OF_PHRASES.get(word, ()):
                if size <= end and (kind := _KINDS.get(" ".join(words[end - size : end]))):
                    return kind, end - size, distance
            if word in _KINDS:
                return _KINDS[word], end - 1, distance
        distance += word not in _FILLERS
        end -= 1
    return "", 0, distance


def _kinds_from_last(words: list[str]) -> Iterator[str]:
    kind, end, _ = _last_cue(words, len(words), len(words))
    while kind:
        yield kind
        kind, end, _ = _last_cue(words, end, end)


def label_before(text: str, floor: int, start: int) -> Label:
    """The label of the number at `start`, from the words since `floor`, where the previous number ended."""
    before = text[floor if floor > start - _REACH_IN_CHARACTERS else start - _REACH_IN_CHARACTERS : start]
    if before.endswith(("$", "$ ")):
        return PRICE
    words = words_of(before)
    is_attached = before[-1:] != " " and words and before.rstrip("-").endswith(words[-1])
    if is_attached and len(words[-1]) <= 3 and words[-1] not in _LAST_WORDS:
        words.pop()  # The letters of a code, as in "pasaporte AW482917".
    kind, _, distance = _last_cue(words, len(words), _REACH_IN_WORDS)
    if not kind or (kind == CEDULA and _ENGINE_SIZE.search(before)):
        return UNLABELLED
    return _NEARBY[kind] if distance else _DIRECT[kind]


def label_after(text: str, end: int) -> Label:
    """The label in `… esa es mi cédula` or `… pesos`. A cue that announces the next number is not this one's."""
    if not (after := _AFTER.match(text, end)):
        return UNLABELLED
    if not after[1]:
        return PRICE
    words = words_of(after[1])
    first = words[0]
    if first in MEASURES or (first in _FIRST_WORDS_OF_UNITS and " ".join(words[:2]) in MEASURES):
        return _DIRECT[UNIT]
    if first == "cc" and _CUBIC_CENTIMETRES.search(text, max(0, end - 7), end):
        return _DIRECT[UNIT]
    for start, word in enumerate(words):
        for size in _SIZES_OF_PERSONAL_CUES.get(word, ()):
            if (kind := _KINDS.get(" ".join(words[start : start + size]), "")) in PERSONAL and start + size <= len(
                words
            ):
                if words[start + size : start + size + 1] == ["de"] and words[start + size - 1] in _FILLERS:
                    break  # In "mi número de afiliación" the cue is still to come.
                announces_next = _FILLERS.issuperset(words[start + size :]) and _number_follows(text, after.end())
                points_back = start == 0 or not _POINTING_BACK.isdisjoint(words[:start])
                return UNLABELLED if announces_next else Label(kind, points_back)
        if word not in _FILLERS:
            break
    return UNLABELLED


def _number_follows(text: str, position: int) -> bool:
    following = text[position : position + 8].lstrip(" :#.=-+(\n")[:1]
    return following.isdigit() or following == "\0"


def label_of_key(words: list[str]) -> Label:
    """In a key any cue counts, and `valor_cedula` is a cédula, but `precio_celular` and `saldo_cuenta` are money."""
    kinds = list(_kinds_from_last(words))
    if not _CUES["price keys"].isdisjoint(words):
        return PRICE
    if is_a_persons_key(words) or (len(words) > 1 and words[0] in _CUES["numbering keys"]):
        kinds = [kind for kind in kinds if kind != MONEY]  # `Titular del préstamo`, `No. préstamo`.
    for wanted in (CEDULA, NIT, DOCUMENT, SOCIAL_SECURITY, PHONE, MONEY):
        if wanted in kinds:
            return Label(wanted, True)
    if is_a_ledger_key(words):
        return PRICE
    return Label(kinds[-1], True) if kinds else UNLABELLED


def is_a_persons_key(words: list[str]) -> bool:
    """`Codeudor` and `Titular del crédito` head people, by name or by number. `Deudor saldo` does not."""
    return bool(words) and words[0] in _CUES["person keys"] and _CUES["beside a person key"].issuperset(words[1:])


def is_a_ledger_key(words: list[str]) -> bool:
    """`Débito` and `Base gravable` head amounts. `Tarjeta débito` does not."""
    others = [word for word in words if word not in _CUES["ledger keys"]]
    is_listed = len(others) < len(words) and _CUES["beside a ledger key"].issuperset(others)
    return is_listed or " ".join(words) in _CUES["ledger keys"]


def asks_for_an_amount(words: list[str]) -> bool:
    return not _CUES["asking an amount"].isdisjoint(words)


def label_of_question(words: list[str]) -> Label:
    """What the previous message asked for. It can only make a number personal, never spare one."""
    kinds = [kind for kind in _kinds_from_last(words) if kind in PERSONAL]
    return Label(next((kind for kind in kinds if kind in DOCUMENTS), kinds[0]), False) if kinds else UNLABELLED
