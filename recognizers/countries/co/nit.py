"""The NIT, Colombia's tax number, by its shape: `900.123.456-8`.

Only the hyphen and the final digit tell it from a price, so both are required. People mistype the check digit,
so a right one raises the score and a wrong one never vetoes.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from stdnum.co import nit

from presidio_co.entities import CO_NIT
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import HYPHENATED_NUMBER, number_of

_SHAPE: Final = re.compile(r"(?:(?:\d[.,' ]?)?\d{1,3}[.,' ]?\d{3}[.,' ]?\d{3})(?P<hyphen> {0,2}-{1,2} {0,2})\d")
_COMPANY: Final = re.compile(r"(?:8\d\d|90\d)\.\d{3}\.\d(?!00)\d\d")
_OTHERWISE_ANNOUNCED: Final = {labels.PHONE, labels.ACCOUNT, labels.PATIENT}


class NitRecognizer(Rule):
    COUNTRY_CODE = "co"
    ENTITIES = (CO_NIT,)

    def triggers(self) -> Iterable[str]:
        return [HYPHENATED_NUMBER, *number_of(9, 9)]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        for number in folded.numbers:
            if _COMPANY.fullmatch(number.text) and not number.label.kind:
                yield Finding(number.start, number.end, CO_NIT, 0.3, "nit: no check digit")
            if "-" not in number.text or not (shape := _SHAPE.fullmatch(number.text)):
                continue
            if number.label.direct and number.label.kind in _OTHERWISE_ANNOUNCED and not number.in_thousands:
                continue
            # "1.500.000 - 3 cuotas" is a price and a count.
            is_price = number.label == (labels.MONEY, True) or number.digits[:-1].endswith("000")
            if is_price and number.label.kind != labels.NIT and (shape["hyphen"] != "-" or len(number.digits) < 10):
                continue
            checks = nit.calc_check_digit(number.digits[:-1]) == number.digits[-1]
            yield Finding(number.start, number.end, CO_NIT, 1.0 if checks else 0.7, "nit: shape")
