"""The last resort: any run of seven or more digits, even if it might be a price. Six (`450000`) pass."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Final

from presidio_co.entities import LONG_NUMBER
from presidio_co.recognizers.core import labels
from presidio_co.recognizers.core.announced import announced_span
from presidio_co.recognizers.core.numbers import Number
from presidio_co.recognizers.core.passage import Finding, Passage
from presidio_co.recognizers.core.rule import Rule
from presidio_co.recognizers.core.triggers import number_of

_SEVEN_DIGITS: Final = re.compile(r"\d{7}")
_WHATSAPP_ID: Final = re.compile(r"(?<=wamid\.)[\w+/\0\1]{16,}=*")
"""The Cloud API's message ids hold the customer's phone, in base64."""
_ANNOUNCED: Final = {labels.ACCOUNT, labels.CARD, labels.PHONE, labels.SOCIAL_SECURITY, labels.PATIENT}


class LongNumberRecognizer(Rule):
    """`spare_money` lets a run that is marked as money, such as `$1500000`, through."""

    ENTITIES = (LONG_NUMBER,)

    def __init__(self, *args: Any, spare_money: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._spare_money = spare_money

    def triggers(self) -> Iterable[str]:
        return [*number_of(7), "wamid"]

    def find(self, passage: Passage) -> Iterator[Finding]:
        if "wamid." in passage.text:
            for found in _WHATSAPP_ID.finditer(passage.text):
                yield Finding(*found.span(), LONG_NUMBER, 0.6, "long number: WhatsApp message id")
        for number in passage.numbers:
            if len(number.digits) < 7 or passage.is_amount_field(number):
                continue
            if _SEVEN_DIGITS.search(number.text):
                if not (self._spare_money and number.is_business and number.label.kind != labels.REFERENCE):
                    start = _with_its_letters(passage, number)
                    yield Finding(start, number.end, LONG_NUMBER, 0.6, "long number: seven digits or more")
            elif _is_announced(number) and not passage.reads_as_an_amount(number):
                yield Finding(number.start, number.end, LONG_NUMBER, 0.6, "long number: announced")


def _with_its_letters(passage: Passage, number: Number) -> int:
    """`TN5509214` is one code."""
    return announced_span(passage, number)[0] if passage.text[number.start - 1].isalpha() else number.start


def _is_announced(number: Number) -> bool:
    """Grouped digits that the text calls personal, when no rule for their kind ran or took them."""
    shortest = 10 if number.in_thousands else 9
    is_plain = not (number.is_round or number.is_a_list or "," in number.text)
    return number.label.direct and number.label.kind in _ANNOUNCED and len(number.digits) >= shortest and is_plain
