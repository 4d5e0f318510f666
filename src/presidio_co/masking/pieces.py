"""Values that a customer sends bit by bit (`310 555` · `0142`), corrects (`termina en 43`) or gives as a bare word."""

import re
from typing import Any, Final

from presidio_co import entities
from presidio_co.recognizers.engine import labels, vocabulary
from presidio_co.recognizers.engine.findings import TAGGER, Finding
from presidio_co.recognizers.engine.lexicon import sections
from presidio_co.text.folding import fold, letters_and_digits, words_of

_ANSWER: Final = "dialogue: answer"
_NEXT_PIECE: Final = "dialogue: next piece"
_NEW_END: Final = "dialogue: corrected end"
_NEW_START: Final = "dialogue: corrected start"
_SCORE: Final = 0.7

_DIGITS_OF: Final = {
    entities.PHONE_NUMBER: (10, 12),
    entities.CO_CEDULA: (8, 10),
    entities.ID_DOCUMENT: (8, 10),
    entities.CO_NIT: (10, 10),
    entities.CREDIT_CARD: (15, 19),
    entities.BANK_ACCOUNT: (11, 20),
}
"""With fewer than the first, a value may go on, up to the second."""
_SENT_IN_PIECES: Final = frozenset([*_DIGITS_OF, entities.EMAIL_ADDRESS, entities.LICENSE_PLATE])
_PREFIXES: Final = frozenset([entities.TYPES[kind].prefix for kind in _SENT_IN_PIECES])
_MESSAGES_TO_CORRECT: Final = 4
_NO_PASSWORDS: Final = sections("question_words")["replies"] | sections("name_cues")["never"]
_BETWEEN_PIECES: Final = frozenset(
    {"sigue", "luego", "despues", "resto", "falta", "falto", "termina", "ya", "ah", "ok"}
)
_NUMBER: Final = re.compile(r"(?P<words>[^\d$]*?)(?P<value>\+?\d(?:[ .-]{0,2}\d)*)[ .,-]*")
_MY_PHONE: Final = re.compile(
    r"\bmi (?:numero|cel|celular|whatsapp|nequi)(?: es)?:? (?P<value>3[0-5]\d(?:[ -]?\d){0,6})\W*\Z"
)
_CORRECTION: Final = re.compile(
    r"""(?: (?P<end> termina | terminaba | acaba | acababa | finaliza | al[ ]final | ultim[oa]s? (?:[ ][a-z]+){0,2} )
          | empieza | comienza | arranca )
        [ ] (?: (?: en | con | por | es | son | era | eran | va ) [ ] ) (?:un[ ])?
        (?P<value> \d (?:[ -]?\d){0,6} ) (?: ,?[ ](?:y[ ])?no[ ] (?:(?:en|con|por)[ ])? (?P<wrong> \d{1,7} ) )?
        (?! [.,:/]?\d | [ ] (?! no\b | y\b | perdon | disculp | que[ ]pena | gracias | me[ ] ) [a-z] )""",
    re.VERBOSE,
)
_CHECK_DIGIT: Final = re.compile(r"(?=.*\b(?:guion|dv|digito)\b)[a-z :-]*(?P<value>\d)[a-z .]*")
_START_OF_AN_EMAIL: Final = re.compile(r"\s*(?P<value>(?=\S*[\d._@])[a-z][\w.+-]{3,}@?)\s*")
_REST_OF_AN_EMAIL: Final = re.compile(
    r"\s*(?P<value>(?:@ ?|arroba )[a-z][\w. -]{2,40}|[a-z-]{3,30}(?:\.[a-z]{2,4}){1,2})\s*"
)
_START_OF_A_PLATE: Final = re.compile(r"\s*(?:es )?(?P<value>[a-z]{3})[ -]*")
_REST_OF_A_PLATE: Final = re.compile(r"\s*(?P<value>\d ?\d ?[\da-z])[ .]*")
_ONE_WORD: Final = re.compile(r"\s*(?:es |era )?(?P<value>[^\s?]{4,40}?)[.,]?\s*")


class Pieces:
    """Knows the type and the length of the customer's last value, never the value."""

    def __init__(self) -> None:
        self.kind = ""
        self._length = 0
        """Its digits so far. 0 where a token stood for it, and -1 once nothing more can follow."""
        self._age = 0

    def find(self, text: str, findings: list[Finding], asked: list[str]) -> list[Finding]:
        folded = fold(text)
        if len(folded) != len(text):  # Invisible characters would shift every offset.
            folded = "".join([fold(char) or " " for char in text])
        if (
            self.kind in _DIGITS_OF
            and not any(found.rule != TAGGER for found in findings)
            and (match := _CORRECTION.search(folded))
        ):
            wrong = [Finding(*match.span("wrong"), self.kind, _SCORE, _ANSWER)] if match["wrong"] else []
            return [_found(match, self.kind, _NEW_END if match["end"] else _NEW_START), *wrong]
        if self.kind in _DIGITS_OF and not findings and (check := _CHECK_DIGIT.fullmatch(folded)):
            return [_found(check, self.kind, _ANSWER)]
        if self.kind == entities.LICENSE_PLATE and self._length >= 0 and (rest := _REST_OF_A_PLATE.fullmatch(folded)):
            return [_found(rest, self.kind, _NEXT_PIECE)]
        if found := self._number(folded, bool(findings), asked):
            return [found]
        if self.kind == entities.EMAIL_ADDRESS and self._length >= 0 and (rest := _REST_OF_AN_EMAIL.fullmatch(folded)):
            return [_found(rest, self.kind, _NEXT_PIECE)]
        if entities.EMAIL_ADDRESS in asked and (start := _START_OF_AN_EMAIL.fullmatch(folded)):
            return [_found(start, entities.EMAIL_ADDRESS, _ANSWER)]
        if findings:
            return []
        start = _START_OF_A_PLATE.fullmatch(folded) if entities.LICENSE_PLATE in asked else None
        if start and not (vocabulary.is_everyday_word(start["value"]) or start["value"] in _NO_PASSWORDS):
            return [_found(start, entities.LICENSE_PLATE, _ANSWER)]
        if (
            entities.CREDENTIAL in asked
            and (word := _ONE_WORD.fullmatch(folded))
            and _could_be_a_password(word["value"])
        ):
            return [_found(word, entities.CREDENTIAL, _ANSWER)]
        phone = _MY_PHONE.search(folded)
        return [_found(phone, entities.PHONE_NUMBER, _ANSWER)] if phone else []

    def hear(self, values: list[tuple[str, str]], findings: list[Finding], ends: bool) -> None:
        """Each of `values` is a type with its text or its stand-in. `ends` says that the talk has moved on."""
        kind, value = values[-1] if values else ("", "")
        if kind in _SENT_IN_PIECES:
            rule = findings[-1].rule if len(findings) == len(values) else ""
            length = sum(map(str.isdigit, value)) if rule else 0
            is_whole = "." in value.partition("@")[2] or rule in (_NEW_END, _NEW_START)
            is_whole = is_whole or (kind == entities.LICENSE_PLATE and length > 0)
            self._length = -1 if is_whole else length + self._length * (rule == _NEXT_PIECE)
            self.kind, self._age = kind, 0
            return
        self._age += 1
        if ends or values or self._age > 2:
            self._length = -1
        if self._age > _MESSAGES_TO_CORRECT:
            self.kind = ""

    def dump(self) -> list[Any]:
        return [self.kind, self._length, self._age]

    def load(self, state: list[Any]) -> None:
        self.kind, self._length, self._age = state

    def _number(self, folded: str, is_found: bool, asked: list[str]) -> Finding | None:
        number = _NUMBER.fullmatch(folded)
        if not (
            number
            and all(word in _BETWEEN_PIECES or labels.is_cue_or_filler(word) for word in words_of(number["words"]))
        ):
            return None
        digits = letters_and_digits(number["value"])
        enough, most = _DIGITS_OF.get(self.kind, (0, 0))
        is_its_own = is_found and (self._length == 0 or (len(digits) > 7 and self.kind != entities.CREDIT_CARD))
        may_go_on = 0 <= self._length < enough and not is_its_own
        if may_go_on and self._length + len(digits) <= most and (len(digits) > 1 or self._length + 1 == enough):
            return _found(number, self.kind, _NEXT_PIECE)
        kinds = [kind for kind in asked if kind in _DIGITS_OF]
        is_round = digits.endswith("000") or (len(digits) > 4 and digits.endswith("00"))
        if (
            is_found
            or len(digits) < 3
            or is_round
            or not kinds
            or labels.label_before(folded, 0, number.start("value")).kind in labels.BUSINESS
        ):
            return None
        is_a_phone = entities.PHONE_NUMBER in kinds and digits.startswith(("3", "60", "57"))
        return _found(number, entities.PHONE_NUMBER if is_a_phone else kinds[0], _ANSWER)


def is_left_to_the_pieces(text: str, found: Finding) -> bool:
    """The tagger cannot count a value's digits, so it does not know whether a few more belong to it."""
    is_a_guess = found.rule == TAGGER and found.entity_type in _SENT_IN_PIECES
    return is_a_guess and sum(map(str.isdigit, text)) < 5 and len(words_of(text)) < 2 and bool(_NUMBER.fullmatch(text))


def builds_on_the_last_value(found: Finding) -> bool:
    return found.rule in (_NEXT_PIECE, _NEW_END, _NEW_START)


def whole_value(found: Finding, piece: str, last_value: str) -> str:
    """
    >>> whole_value(Finding(0, 2, "PHONE_NUMBER", 0.7, _NEW_END), "43", "310 555 0142")
    '310 555 0143'
    """
    if found.rule == _NEXT_PIECE:
        return last_value + piece
    step = -1 if found.rule == _NEW_END else 1
    digits = iter(letters_and_digits(piece)[::step])
    return "".join([next(digits, char) if char.isdigit() else char for char in last_value[::step]])[::step]


class Rejoiner:
    """A model may write the tokens of a value's pieces side by side. Each stands for the value so far."""

    def __init__(self) -> None:
        self._last = "", ""

    def between(self, text: str) -> None:
        if text.strip(" -"):
            self._last = "", ""

    def rest_of(self, prefix: str, value: str) -> str:
        """What the token before has not given already."""
        (last_prefix, last_value), self._last = self._last, (prefix, value)
        goes_on = prefix == last_prefix and prefix in _PREFIXES and len(value) > len(last_value)
        return value.removeprefix(last_value) if goes_on else value


def _found(match: re.Match[str], entity_type: str, rule: str) -> Finding:
    return Finding(match.start("value"), match.end("value"), entity_type, _SCORE, rule)


def _could_be_a_password(word: str) -> bool:
    plain = letters_and_digits(word)
    return len(plain) > 3 and plain not in _NO_PASSWORDS and not re.search(r"([a-z])\1\1|^(?:j[aei]){2}", plain)
