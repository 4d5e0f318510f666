"""The last resort: any run of seven or more digits, even if it might be a price. Six (`450000`) pass."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Final

from presidio_co.entities import LONG_NUMBER
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.announced import announced_span
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.numbers import Number
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import number_of

_SEVEN_DIGITS: Final = re.compile(r"\d{7}")
_WHATSAPP_ID: Final = re.compile(r"(?<=wamid\.)[\w+/\0\1]{16,}=*")
"""The Cloud API's message ids hold the customer's phone, in base64."""
_ANNOUNCED: Final = {labels.ACCOUNT, labels.CARD, labels.PHONE, labels.SOCIAL_SECURITY, labels.PATIENT}


class LongNumberRecognizer(Rule):
    """`spare_money` lets a run through that its sentence or question makes an amount: `$1500000`, `gano 2800000`."""

    ENTITIES = (LONG_NUMBER,)

    def __init__(self, *args: Any, spare_money: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._spare_money = spare_money

    def triggers(self) -> Iterable[str]:
        return [*number_of(7), "wamid"]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        if "wamid." in folded.text:
            for found in _WHATSAPP_ID.finditer(folded.text):
                yield Finding(*found.span(), LONG_NUMBER, 0.6, "long number: WhatsApp message id")
        for number in folded.numbers:
            if len(number.digits) < 7 or folded.is_amount_field(number):
                continue
            if _SEVEN_DIGITS.search(number.text):
                if not (self._spare_money and folded.is_said_to_be_an_amount(number)):
                    start = _with_its_letters(folded, number)
                    yield Finding(start, number.end, LONG_NUMBER, 0.6, "long number: seven digits or more")
            elif _is_announced(number) and not folded.reads_as_an_amount(number):
                yield Finding(number.start, number.end, LONG_NUMBER, 0.6, "long number: announced")


def _with_its_letters(folded: FoldedText, number: Number) -> int:
    """`TN5509214` is one code."""
    return announced_span(folded, number)[0] if folded.text[number.start - 1].isalpha() else number.start


def _is_announced(number: Number) -> bool:
    """Grouped digits that the text calls personal, when no rule for their kind ran or took them."""
    shortest = 10 if number.in_thousands else 9
    is_plain = not (number.is_round or number.is_a_list or "," in number.text)
    return number.label.direct and number.label.kind in _ANNOUNCED and len(number.digits) >= shortest and is_plain
