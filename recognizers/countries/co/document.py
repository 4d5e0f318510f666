"""Identity documents that a word announces: `cédula 1.020.345.678`, `CC1020345678`, `pasaporte AW482917`.

The announcing word stays in the text.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import CO_CEDULA, CO_NIT, ID_DOCUMENT
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.announced import announced_span
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.numbers import Number
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import number_called

ENTITY_OF_LABEL: Final = {
    labels.CEDULA: CO_CEDULA,
    labels.NIT: CO_NIT,
    labels.DOCUMENT: ID_DOCUMENT,
    labels.MAYBE_DOCUMENT: ID_DOCUMENT,
}
_ERROR_CODE: Final = re.compile(r"\b(?:error|reclamo|falla|ref|referencia|modelo|radicado|caso):? (?:ce|rc|ti|ci)-\Z")
_OWNING: Final = frozenset({"mi", "numero", "no", "nro", "es"})


class DocumentRecognizer(Rule):
    COUNTRY_CODE = "co"
    ENTITIES = (CO_CEDULA, CO_NIT, ID_DOCUMENT)

    def triggers(self) -> Iterable[str]:
        return number_called(*ENTITY_OF_LABEL)

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        for number in folded.numbers:
            if number.label.kind in ENTITY_OF_LABEL and (scored := _score(folded, number)):
                yield Finding(*announced_span(folded, number), ENTITY_OF_LABEL[number.label.kind], *scored)


def _score(folded: FoldedText, number: Number) -> tuple[float, str] | None:
    kind, direct = number.label
    if _ERROR_CODE.search(folded.text, max(0, number.start - 20), number.start):
        return None
    if direct and kind != labels.MAYBE_DOCUMENT:
        return None if _is_its_price(folded, number) else (0.9, "document: announced")
    # `RC 20418` is more often a receipt.
    announced = 0.7, "document: announced" if len(number.digits) > 6 else "document: suggested"
    if direct and not number.digits.endswith("0") and len(number.digits) > 5 and not number.is_a_list:
        return announced
    is_the_whole_answer = bool(folded.hint.question) and not folded.words
    if is_the_whole_answer and number.in_thousands and len(number.digits) > 7 and not number.digits.endswith("0000"):
        return 0.7, "document: asked for"
    if number.looks_like_price or number.is_a_list:
        return None
    if direct:
        return announced
    shortest = 8 if kind == labels.NIT else 6 + number.in_thousands
    if shortest <= len(number.digits) <= 11 and not number.is_mobile:
        return 0.6, "document: mentioned nearby"
    return None


def _is_its_price(folded: FoldedText, number: Number) -> bool:
    """`valor del pasaporte 186.000`, `foto para cédula 15.000`. But `mi cédula es 79.450.000` is one."""
    if not number.looks_like_price or not number.digits.endswith("00"):
        return False
    before = folded.words_before(number.start) or folded.hint.key
    if not _OWNING.isdisjoint(before[-4:]):
        return False
    is_priced = not labels.MONEY_WORDS.isdisjoint(before[-7:] + folded.words_after(number.end)[:2])
    is_short = number.in_thousands and len(number.digits) < 7 and not folded.hint.key
    return is_short or (is_priced and len(number.digits) < 8)
