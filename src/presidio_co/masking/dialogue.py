"""What the messages so far say of the next one: which questions are open, and what was just offered."""

import re
from typing import Any, Final

from presidio_co import entities
from presidio_co.masking.pieces import Pieces, is_left_to_the_pieces
from presidio_co.recognizers.engine.findings import TAGGER, Finding
from presidio_co.recognizers.engine.lexicon import sections
from presidio_co.text.folding import fold, words_of
from presidio_co.text.tokens import TOKEN

USER: Final = "user"
ASSISTANT: Final = "assistant"
SOMEONE: Final = "someone"
"""In a file, either side may have written a message."""

_WORDS: Final = sections("question_words")
_ASKED_BY_WORD: Final = {word: kind for kind in _WORDS if kind.isupper() for word in _WORDS[kind]}
_ANSWERS: Final = {
    **dict.fromkeys(
        [entities.CO_CEDULA, entities.CO_NIT, entities.ES_NIE, entities.ES_NIF, entities.LONG_NUMBER],
        entities.ID_DOCUMENT,
    ),
    entities.CONTACT: entities.PERSON,
    entities.MEDICATION: entities.DIAGNOSIS,
    entities.IBAN_CODE: entities.BANK_ACCOUNT,
}
_STAND_IN: Final = re.compile(rf"«[A-Z_]{{1,64}}»|{TOKEN.pattern}")
_TYPE_BY_STAND_IN: Final = {
    name: kind.name for kind in entities.TYPES.values() for name in (kind.prefix, kind.label.strip("«»"))
}
_SENTENCE: Final = re.compile(r"(?:[^.!?\n]|\.(?=\d))+\??")
_WHICH_ONE: Final = re.compile(r"\b(?:a|de|con|desde) (?:que|cual) (\w+)")
_A_NUMBER_TO_CALL: Final = re.compile(r"\b(?:(?:y|su|tu|un) numero\?|a (?:que|cual) numero (?!del? ))")
_GAVE: Final = "gave"
MESSAGES_OPEN: Final = 10
_LONGEST_ANSWER: Final = 80
_END_OF_A_MESSAGE: Final = 600
_QUESTION_WORDS: Final = 45
_REMARK_WORDS: Final = 15
_OFFERED_WORDS: Final = 120
_MAY_NAME_A_PRODUCT: Final = (TAGGER, "name: lexicon", "name: suggested", "name: model", "contact: part of a name")


class Dialogue:
    """It keeps a bounded number of words, and no digits and no value that was found."""

    def __init__(self) -> None:
        self.pieces = Pieces()
        self._question: list[str] = []
        """The end of the assistant's last message, which outlasts an `un momento`."""
        self._remark: list[str] = []
        """And of the customer's since then."""
        self._offered: list[str] = []
        self._open: dict[str, tuple[str, int]] = {}
        """By the type that is asked for: the word that asked, and for how many more messages."""
        self._expects_business = False

    def context_of(self, text: str, role: str) -> str:
        """The words that announce a message. An older question counts only for what looks like an answer."""
        if role == ASSISTANT:  # The tagger has learned that names in its messages are often products.
            return " ".join([*self._remark, ASSISTANT])
        words = self._question + self._remark
        if len(text) <= _LONGEST_ANSWER and not self._expects_business:
            words += [word for word, _ in self._open.values() if word not in self._question[-12:]]
        return " ".join(words)

    def amended(self, text: str, role: str, findings: list[Finding]) -> tuple[list[Finding], list[Finding]]:
        """The findings that still stand, and those that only the dialogue shows."""
        if role == ASSISTANT:
            return findings, []
        if self._offered and entities.PERSON not in self._open:
            findings = [found for found in findings if not self._was_offered(text, found)]
        if len(text) > _LONGEST_ANSWER:
            return findings, []
        if self._expects_business and text.isdigit():  # The question says more of it than the tagger's guess.
            findings = [found for found in findings if found.rule != TAGGER]
        findings = [found for found in findings if not is_left_to_the_pieces(text, found)]
        return findings, self.pieces.find(text, findings, [] if self._expects_business else list(self._open))

    def hear(self, text: str, role: str, findings: list[Finding]) -> None:
        if not text or text.isspace():
            return
        start = max(0, len(text) - _END_OF_A_MESSAGE)
        values = [(found.entity_type, text[found.start : found.end]) for found in findings]
        values += [
            (_TYPE_BY_STAND_IN.get(each.strip("«»[]").rstrip("0123456789").rstrip("_-"), ""), each)
            for each in _STAND_IN.findall(text, start)
        ]
        given = {_ANSWERS.get(kind, kind) for kind, _ in values}
        said = fold(_STAND_IN.sub(" ", _without(text, findings, start)))
        words = words_of(said)
        self._open = {
            kind: (word, left - 1) for kind, (word, left) in self._open.items() if left > 1 and kind not in given
        }
        asked = {kind: word for kind, word in _asked_in(said).items() if kind not in given}
        if any(phrase in said for phrase in _WORDS["dropping"]):
            for kind in [_ASKED_BY_WORD[word] for word in words if word in _ASKED_BY_WORD] or list(self._open):
                self._open.pop(kind, None)
        else:
            self._open.update({kind: (word, MESSAGES_OPEN) for kind, word in asked.items()})
        is_asking = role == ASSISTANT or (role == SOMEONE and ("?" in said or bool(asked)))
        self._expects_business = is_asking and not asked and _asks_for_business(said)
        if is_asking:
            self._question, self._remark = words[-_QUESTION_WORDS:], []
        elif role == USER:
            # The tagger has learned what may follow a value of each type, such as the rest of an address.
            gave = [f"{_GAVE}{_ANSWERS.get(kind, kind).replace('_', '').lower()}" for kind, _ in values[-1:]]
            earlier = [word for word in self._remark if not (gave and word.startswith(_GAVE))]
            self._remark = ((words or earlier) + gave)[-_REMARK_WORDS:]
        else:  # Rows that ask nothing may not be a dialogue at all.
            announces = (
                not values and not _ASKED_BY_WORD.keys().isdisjoint(words[-3:]) and not any(map(str.isdigit, said))
            )
            self._question, self._remark = [], words[-_REMARK_WORDS:] if announces else []
        if role == ASSISTANT:
            self._offered = (self._offered + [word for word in words if len(word) > 2])[-_OFFERED_WORDS:]
        self.pieces.hear(
            [] if role == ASSISTANT else values,
            findings,
            ends=self._expects_business or bool(asked and is_asking and self.pieces.kind not in asked),
        )

    def forget(self, words: set[str]) -> None:
        """Those of a known value, which is masked only after its message was heard."""
        for kept in (self._question, self._remark, self._offered):
            kept[:] = [word for word in kept if word not in words]

    def dump(self) -> list[Any]:
        return [self._question, self._remark, self._offered, self._open, self._expects_business, self.pieces.dump()]

    def load(self, state: list[Any]) -> None:
        self._question, self._remark, self._offered, asked, self._expects_business, pieces = state
        self._open = {kind: (word, left) for kind, (word, left) in asked.items()}
        self.pieces.load(pieces)

    def _was_offered(self, text: str, found: Finding) -> bool:
        """The model wrote these words in clear, so they are no customer's secret."""
        is_a_name = found.entity_type in (entities.PERSON, entities.CONTACT) and found.rule in _MAY_NAME_A_PRODUCT
        words = words_of(fold(text[found.start : found.end])) if is_a_name else []
        return is_a_name and all(word in self._offered for word in words if len(word) > 2) and len("".join(words)) > 2


def _without(text: str, findings: list[Finding], start: int) -> str:
    pieces = []
    for found in findings:
        if found.end > start:
            pieces.append(text[start : max(start, found.start)])
            start = found.end
    return " ".join([*pieces, text[start:]])


def _asked_in(said: str) -> dict[str, str]:
    asked: dict[str, str] = {}
    for sentence in _SENTENCE.findall(said):
        words = words_of(sentence)
        cues = [word for word in words if word in _ASKED_BY_WORD]
        is_a_request = not _WORDS["requests"].isdisjoint(words)
        if cues and (is_a_request or sentence.endswith("?") or len(cues) > 1):
            is_direct = len(words) < 3 or words[0] in cues or any(word in cues for word in _WHICH_ONE.findall(sentence))
            is_clear = is_direct or not (_WORDS["ambiguous"].issuperset(cues) and _WORDS["owners"].isdisjoint(words))
            asked.update({_ASKED_BY_WORD[word]: word for word in cues if is_clear})
        if _A_NUMBER_TO_CALL.search(sentence) and _WORDS["business"].isdisjoint(words):
            asked.setdefault(entities.PHONE_NUMBER, "telefono")
    return asked


def _asks_for_business(said: str) -> bool:
    words = words_of(said)
    return ("?" in said or not _WORDS["requests"].isdisjoint(words)) and not _WORDS["business"].isdisjoint(words[-12:])
