"""Payment cards: 12 to 19 digits that pass Luhn, such as `4111 1111 1111 1111`.

One random number in ten passes Luhn, so the issuer's prefix and the words around set the score.
A CVV after the number goes too.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from stdnum import luhn

from presidio_co.entities import CREDENTIAL, CREDIT_CARD
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.numbers import LANDLINE, MOBILE, Number
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import number_of

_ISSUED: Final = re.compile(
    r"""4 (?: \d{12} | \d{15} | \d{18} )                    # Visa
      | (?: 5[1-5] | 2[2-7] ) \d{14}                        # Mastercard, also its 2-series
      | 3[47] \d{13}                                        # American Express
      | 3[0689] \d{12} (?:\d\d)?                            # Diners
      | (?: 35 | 5[06-9] | 6\d ) \d{14} (?:\d{3})?          # JCB, Maestro, Discover, UnionPay, store cards
    """,
    re.VERBOSE,
)
_NEVER_ISSUED: Final = re.compile(r"0|1(?!\d{14}\Z)|2[01]")
"""Timestamps start so. Airlines' cards start with 1 too, and have 15 digits."""
_SECURITY_CODE: Final = re.compile(
    r"""\D{1,20} (?: [01]?\d [ ]?[/-][ ]? (?:20)?[2-4]\d [^\d$]{1,12} (\d{3,4})   # after the expiry date
                  | ([01]\d [ ]? [2-4]\d [ ,\n]{1,3} \d{3,4})                     # which may lack its slash
                  | cod[a-z]{0,3} \W{1,3} (\d{3,4}) )
        (?! [.,' ]?\d | [ ]?(?:mil|pesos)\b )""",
    re.VERBOSE,
)
_PHONE: Final = re.compile(rf"\+|(?:00|\(?57\)?[ -]?(?:{MOBILE}|{LANDLINE}|\d{{3}}\D))")


class CardRecognizer(Rule):
    ENTITIES = (CREDIT_CARD, CREDENTIAL)

    def triggers(self) -> Iterable[str]:
        return number_of(12)

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        for number in folded.numbers:
            if len(number.digits) >= 12 and not number.in_thousands and (scored := _score(number)):
                yield Finding(number.start, number.end, CREDIT_CARD, *scored)
                if scored[0] >= 0.5 and (code := _SECURITY_CODE.match(folded.text, number.end)):
                    yield Finding(*code.span(code.lastindex or 0), CREDENTIAL, scored[0], "card: security code")


def _score(number: Number) -> tuple[float, str] | None:
    announced = number.label.kind == labels.CARD
    widths = [len(group) for group in number.groups]
    grouped_as_card = widths[:3] in ([4, 4, 4], [4, 6, 5], [4, 6, 4])
    digits = number.digits
    card_groups = 4 if widths[1:2] == [4] else 3
    if grouped_as_card and len(widths) > card_groups and not (len(digits) <= 19 and luhn.is_valid(digits)):
        digits = "".join(number.groups[:card_groups])  # An expiry date or a CVV follows.
    issued = bool(_ISSUED.fullmatch(digits))
    is_called_otherwise = number.label.direct and number.label.kind in labels.PERSONAL
    if not (announced or issued) and (is_called_otherwise or _PHONE.match(number.text)):
        return None
    if len(widths) == 1 and _NEVER_ISSUED.match(digits) and not (announced and number.label.direct):
        return None
    if len(digits) > 19 or not luhn.is_valid(digits):
        mistyped = (announced and number.label.direct) or (issued and grouped_as_card and not number.is_business)
        return (0.5, "card: mistyped") if mistyped and not number.is_a_list else None
    if announced:
        return (1.0 if issued else 0.8), "card: announced"
    if _PHONE.match(number.text):
        return None
    if issued and not (number.is_a_list and number.is_business):
        return (0.8, "card: issuer prefix") if min(widths) > 2 or not number.is_a_list else None
    if number.is_business or number.is_a_list or not (grouped_as_card or len(widths) == 1):
        return 0.2, "card: checksum only"
    return 0.4, "card: checksum only"
