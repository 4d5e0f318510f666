"""A cédula that nothing announces: `Ana Ruiz 52.123.456`, `la mía es 1.020.345.678`.

It is spelled like a price, so it needs an owner. Without one it is reported as a doubt and stays.
"""

import re
from collections.abc import Iterable, Iterator

from presidio_co.entities import CO_CEDULA
from presidio_co.recognizers import labels, vocabulary
from presidio_co.recognizers.numbers import Number
from presidio_co.recognizers.passage import CLAIMED, CLAIMED_NAME, Finding, Passage
from presidio_co.recognizers.rule import Rule
from presidio_co.recognizers.triggers import number_of

_SHAPE = re.compile(r"(?:1[.,' ][0-2]\d\d|[1-9]\d?)[.,' ]\d{3}[.,' ]\d{3}")
_OWNED = re.compile(
    r"\b(?:(?:la|el) (?:mi[ao]|suy[ao]|tuy[ao]|de (?:el|ella|mi \w+|\1+))|mis? (?:numero|datos?)|soy|titular)"
    r"(?: (?:es|era|seria|son))?\W{1,3}\Z".replace(r"\1", CLAIMED_NAME)
)
_OWNED_AFTER = re.compile(r"\W{1,3}(?:es[ae]? ){1,2}(?:la mia|el mio|mi numero)\b")
_FEMININE = re.compile(r"\b(?:la|esa|esta) \Z")
_LOOKED_UP = re.compile(r"\b(?:la|el|con|es|numero|consulte|busque|mire|revise):? \Z")
_ISSUED_IN = re.compile(r",? (?:expedida|exp\b|de (?P<place>[a-z]+))")
_WORD_BEFORE = re.compile(rf"([a-z]+|[{CLAIMED}{CLAIMED_NAME}])(?: con| es)?[ ,:;(/|\n-]{{1,4}}\Z")
_WORD_AFTER = re.compile(rf"[ ,:;)/|\n-]{{1,4}}(?:de |a nombre de |soy )?([a-z]+|[{CLAIMED}{CLAIMED_NAME}])")


class DottedCedulaRecognizer(Rule):
    COUNTRY_CODE = "co"
    ENTITIES = (CO_CEDULA,)

    def triggers(self) -> Iterable[str]:
        return number_of(7, 10)

    def find(self, passage: Passage) -> Iterator[Finding]:
        for number in passage.numbers:
            if len(number.digits) > 6 and not (number.is_round or number.is_business) and _SHAPE.fullmatch(number.text):
                yield Finding(number.start, number.end, CO_CEDULA, *_score(passage, number))


def _score(passage: Passage, number: Number) -> tuple[float, str]:
    text, start, end = passage.text, number.start, number.end
    if _OWNED.search(text, max(0, start - 50), start) or _OWNED_AFTER.match(text, end):
        return 0.7, "cedula: someone's own"
    # No shop charges over a thousand million to the peso, but it may charge 1.284.650.
    could_be_money = len(number.digits) < 10 and (number.label.kind == labels.MONEY or number.digits.endswith("00"))
    if could_be_money:
        return 0.1, "cedula: shape only"
    if (_LOOKED_UP if len(number.digits) == 10 else _FEMININE).search(text, max(0, start - 20), start):
        return 0.5, "cedula: spoken of as one"
    if "cedula" in passage.words_after(end, 40):
        return 0.5, "cedula: spoken of as one"
    neighbours = [_WORD_BEFORE.search(text, max(0, start - 30), start), _WORD_AFTER.match(text, end)]
    words = [neighbour[1] for neighbour in neighbours if neighbour]
    if any(word == CLAIMED_NAME or word in vocabulary.SURE_NAMES for word in words):
        return 0.7, "cedula: beside a name"
    issued = _ISSUED_IN.match(text, end)
    if CLAIMED in words or (issued and (not issued["place"] or issued["place"] in vocabulary.PLACES)):
        return 0.5, "cedula: among personal data"
    return 0.3, "cedula: shape only"
