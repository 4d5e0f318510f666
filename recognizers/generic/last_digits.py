"""The end of a personal number, which banks ask for as proof: `la tarjeta terminada en 4471`."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import BANK_ACCOUNT, CREDIT_CARD, PHONE_NUMBER
from presidio_co.recognizers.countries.co.document import ENTITY_OF_LABEL
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.rule import Rule

_ENDS: Final = frozenset({"termina", "terminada", "terminado", "terminando", "finalizada", "acaba", "ending", "ends"})
_DIGITS: Final = re.compile(r" (?:en|in|with) [*x]{0,4}(\d{4})(?!\w|[.,:/ -]\d)")
_YEAR: Final = re.compile(r"20[23]\d")
_ENTITIES: Final = ENTITY_OF_LABEL | {
    labels.CARD: CREDIT_CARD,
    labels.ACCOUNT: BANK_ACCOUNT,
    labels.PHONE: PHONE_NUMBER,
}


class LastDigitsRecognizer(Rule):
    ENTITIES = tuple(dict.fromkeys(_ENTITIES.values()))
    FINDS_WHOLE_VALUES = False

    def triggers(self) -> Iterable[str]:
        return _ENDS

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        for start, end in folded.spans_of(_ENDS):
            digits = _DIGITS.match(folded.text, end)
            if digits and not _YEAR.fullmatch(digits[1]):
                kind = labels.label_before(folded.text, 0, start).kind
                if kind in _ENTITIES:
                    yield Finding(*digits.span(1), _ENTITIES[kind], 0.5, "last digits")
