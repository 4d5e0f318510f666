"""What the words around a number call it: a cédula, a phone, a price."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from presidio_co.recognizers.lexicon import sections
from presidio_co.text.folding import words_of

CEDULA = "cedula"
NIT = "nit"
DOCUMENT = "document"
MAYBE_DOCUMENT = "maybe document"
SOCIAL_SECURITY = "social security"
PATIENT = "patient"
PHONE = "phone"
CARD = "card"
ACCOUNT = "account"
MONEY = "money"
REFERENCE = "reference"
UNIT = "unit"

DOCUMENTS = frozenset({CEDULA, NIT, DOCUMENT, MAYBE_DOCUMENT})
PERSONAL = DOCUMENTS | {SOCIAL_SECURITY, PATIENT, PHONE, CARD, ACCOUNT}
BUSINESS = frozenset({MONEY, REFERENCE, UNIT})


class Label(NamedTuple):
    kind: str
    direct: bool
    """Whether only fillers, as in `cédula No. …`, stand between the cue and the number."""


UNLABELLED = Label("", False)

_CUES = sections("number_cues")
_FILLERS = _CUES["filler"]
_UNITS = _CUES[UNIT]
_KINDS = {cue: kind for kind in sorted(PERSONAL | {MONEY, REFERENCE}) for cue in _CUES[kind]}
_LAST_WORDS = frozenset(cue.rpartition(" ")[2] for cue in _KINDS)
LAST_WORDS_OF_PERSONAL_CUES = frozenset(cue.rpartition(" ")[2] for cue in _KINDS if _KINDS[cue] in PERSONAL)
_LAST_WORDS_OF_PHRASES = frozenset(cue.rpartition(" ")[2] for cue in _KINDS if " " in cue)
CUE_WORDS = frozenset(cue for cue in _KINDS if " " not in cue)
_LONGEST_CUE = 4
_REACH_IN_WORDS = 5
_REACH_IN_CHARACTERS = 70

_ENGINE_SIZE = re.compile(r"(?<![\d.])(?:[5-9]\d|\d{3,4}|\d\.\d{3}) ?c\.?c\b\D{0,8}\Z")
_CUBIC_CENTIMETRES = re.compile(r"(?<![\d.])\d\d\.?\d\d0\Z")
_CURRENCY_SIGN_AFTER = re.compile(r" ?(?:\$(?! ?\d)|%|= *(?:\n|\Z))")
_NEXT_WORDS = re.compile(r"[ ,(:-]{0,3}([a-z][a-z ./]{0,45})")
_POINTING_BACK = frozenset({"es", "esa", "ese", "este", "esta", "seria", "mi", "su"})


def is_cue(word: str) -> bool:
    return word in _KINDS


def is_cue_or_filler(word: str) -> bool:
    return word in _KINDS or word in _FILLERS


def _cues_from_last(words: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Each cue's kind, with how many words that are no fillers follow it."""
    distance, end = 0, len(words)
    while end:
        word, size = words[end - 1], 1
        kind = None
        if word in _LAST_WORDS:
            size = min(end, _LONGEST_CUE) if word in _LAST_WORDS_OF_PHRASES else 1
            while not (kind := _KINDS.get(" ".join(words[end - size : end]))) and size > 1:
                size -= 1
        if kind:
            yield kind, distance
        distance += word not in _FILLERS
        end -= size


def label_before(text: str, floor: int, start: int) -> Label:
    """The label of the number at `start`, from the words since `floor`, where the previous number ended."""
    before = text[max(floor, start - _REACH_IN_CHARACTERS) : start]
    if before.endswith(("$", "$ ")):
        return Label(MONEY, True)
    words = words_of(before)
    if words and len(words[-1]) <= 3 and before.rstrip("-").endswith(words[-1]) and words[-1] not in _LAST_WORDS:
        words.pop()  # The letters of a code, as in "pasaporte AW482917".
    if _LAST_WORDS.isdisjoint(words):
        return UNLABELLED
    for kind, distance in _cues_from_last(words):
        if distance > _REACH_IN_WORDS or (kind == CEDULA and _ENGINE_SIZE.search(before)):
            break
        return Label(kind, distance == 0)
    return UNLABELLED


def label_after(text: str, end: int) -> Label:
    """The label in `… esa es mi cédula` or `… pesos`. A cue that announces the next number is not this one's."""
    if _CURRENCY_SIGN_AFTER.match(text, end):
        return Label(MONEY, True)
    if not (after := _NEXT_WORDS.match(text, end)):
        return UNLABELLED
    words = words_of(after[1])
    if words[0] in _UNITS or " ".join(words[:2]) in _UNITS:
        return Label(UNIT, True)
    if words[0] == "cc" and _CUBIC_CENTIMETRES.search(text, max(0, end - 7), end):
        return Label(UNIT, True)
    if _LAST_WORDS.isdisjoint(words):
        return UNLABELLED
    for start, word in enumerate(words):
        for size in range(min(len(words) - start, _LONGEST_CUE), 0, -1):
            if (kind := _KINDS.get(" ".join(words[start : start + size]), "")) in PERSONAL:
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


def label_of_key(words: Sequence[str]) -> Label:
    """In a key any cue counts, and `valor_cedula` is a cédula, but `valor_factura` and `saldo_cuenta` are money."""
    kinds = [kind for kind, _ in _cues_from_last(words)]
    for wanted in (CEDULA, NIT, DOCUMENT, SOCIAL_SECURITY, PHONE, MONEY):
        if wanted in kinds:
            return Label(wanted, True)
    return Label(kinds[-1], True) if kinds else UNLABELLED


def label_of_question(words: Sequence[str]) -> Label:
    """What the previous message asked for. It can only make a number personal, never spare one."""
    kinds = [kind for kind, _ in _cues_from_last(words) if kind in PERSONAL]
    return Label(next((kind for kind in kinds if kind in DOCUMENTS), kinds[0]), False) if kinds else UNLABELLED
