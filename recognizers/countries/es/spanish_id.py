"""Spain's DNI (`41507718D`), NIE (`X-0059162-Y`) and social security number (`28 10915977 22`)."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from stdnum.es import dni, nie

from presidio_co.entities import ES_NIE, ES_NIF, ES_NSS
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.numbers import Number
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import number_called, number_of

_LETTER: Final = re.compile(r"[ -]?([a-z])(?![a-z\d])")
_NIE_LETTER: Final = re.compile(r"(?<![a-z\d])([xyz])[ -]?\Z")
_ONE_LETTER_WORDS: Final = "aeoyqx"


class SpanishIdRecognizer(Rule):
    COUNTRY_CODE = "es"
    ENTITIES = (ES_NIF, ES_NIE, ES_NSS)

    def triggers(self) -> Iterable[str]:
        return [*number_of(7, 8), *number_of(12, 12), *number_called(labels.SOCIAL_SECURITY)]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        for number in folded.numbers:
            if len(number.digits) in (7, 8) and (finding := _with_letters(folded.text, number)):
                yield finding
            elif score := _social_security_score(number):
                yield Finding(number.start, number.end, ES_NSS, score, "social security number")


def _with_letters(text: str, number: Number) -> Finding | None:
    if not (letter := _LETTER.match(text, number.end)):
        return None
    is_attached = letter[0][0] != " "
    if len(number.digits) == 7 and (prefix := _NIE_LETTER.search(text, max(0, number.start - 2), number.start)):
        checks = nie.is_valid(prefix[1] + number.digits + letter[1])
        if is_attached or (checks and not number.is_round):
            return Finding(prefix.start(), letter.end(), ES_NIE, 1.0 if checks else 0.6, "nie")
    # One price in 23 is followed by the right letter: "12.500.000 y el envío".
    could_be_chance = not is_attached and (letter[1] in _ONE_LETTER_WORDS or number.is_round)
    is_plausible = number.label.kind == labels.DOCUMENT if could_be_chance else number.label.kind != labels.MONEY
    if is_plausible and dni.is_valid(number.digits.zfill(8) + letter[1]):
        return Finding(number.start, letter.end(), ES_NIF, 1.0, "dni")
    if is_attached and len(number.digits) == 8 and not (number.is_round or number.is_business):
        return Finding(number.start, letter.end(), ES_NIF, 0.5, "dni: mistyped")
    return None


def _social_security_score(number: Number) -> float | None:
    digits = number.digits
    if number.label.kind == labels.SOCIAL_SECURITY:
        is_plausible = len(digits) >= (9 if number.in_thousands or not number.label.direct else 5)
        return 0.9 if is_plausible and not number.looks_like_price else None
    is_grouped_so = [len(group) for group in number.groups] == [2, 8, 2]
    return 0.7 if is_grouped_so and int(digits[:10]) % 97 == int(digits[10:]) else None
