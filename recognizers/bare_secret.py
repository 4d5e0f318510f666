"""Secrets that no word names: `me llegó un mensaje con el 804417`, `no entra con Atrato*2019`."""

import re
from collections.abc import Iterable, Iterator

from presidio_co.entities import CREDENTIAL
from presidio_co.recognizers.lexicon import sections
from presidio_co.recognizers.passage import Finding, Passage
from presidio_co.recognizers.rule import Rule

_WORDS = sections("credential_words")
_SIX_DIGITS = re.compile(r"\d{3}[ -]?\d(?!00)\d\d")
_PASSWORD = re.compile(r"(?<!\S)(?=\S{0,30}[a-z]{3})(?=\S{0,30}\d)(?=\S{1,30}[*#$&])[a-z\d*#$&!._-]{7,30}(?![^\s,])")


class BareSecretRecognizer(Rule):
    ENTITIES = (CREDENTIAL,)

    def triggers(self) -> Iterable[str]:
        return _WORDS["sending"] | _WORDS["logging in"]

    def find(self, passage: Passage) -> Iterator[Finding]:
        for number in passage.numbers:
            is_code = not number.label.kind and _SIX_DIGITS.fullmatch(number.text)
            if is_code and passage.text[number.start - 1] == " ":
                if not _WORDS["sending"].isdisjoint(passage.words_before(number.start)[-6:]):
                    yield Finding(number.start, number.end, CREDENTIAL, 0.5, "credential: sent by message")
        if not _WORDS["logging in"].isdisjoint(passage.words):
            for word in _PASSWORD.finditer(passage.text):
                yield Finding(*word.span(), CREDENTIAL, 0.5, "credential: shape")
