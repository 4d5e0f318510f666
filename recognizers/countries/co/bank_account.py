"""Bank accounts and payment keys: `ahorros 808-417265-93`, `mi llave Bre-B es @gloria482`.

A Nequi or Daviplata account is a mobile's number, and is left to the phone rule so that it keeps one token.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import BANK_ACCOUNT
from presidio_co.recognizers.engine import labels, vocabulary
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import sections
from presidio_co.recognizers.engine.numbers import Number
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import number_called, number_of, shapes
from presidio_co.recognizers.generic.handle import is_a_business
from presidio_co.text.folding import fold, words_of

_BANKING: Final = sections("number_cues")[labels.ACCOUNT] | sections("number_cues")["transfers"]
_PAYING: Final = _BANKING - {"cuenta", "cuentas", "account", "plata"} | {
    "mande",
    "pague",
    "transferi",
    "paguele",
    "pago",
    "nequi",
}
_KEY_WORDS: Final = frozenset({"llave", "llaves", "yave", "breb", "bre", "alias"})
_KEY: Final = re.compile(r"(?<![\w@])@[a-z\d](?:[\w.-]{0,30}\w)?")
_ANNOUNCED_KEY: Final = re.compile(
    r"""(?: [ ]?bre[ -]?b | [ -]?b )? (?: [ ] (?:es|alfanumerica|la|mia|cbu|cvu) ){0,3} [ :]{1,3}
        ( [a-z]{2,20} (?: \.[a-z\d]{2,20} ){1,3}            # an Argentine alias
        | (?=[a-z]*\d) [a-z]{3} [a-z\d]{2,25} ) (?![\w@]|\.\w)""",
    re.VERBOSE,
)
_CODE_PREFIX: Final = re.compile(r"[a-z]-?\Z")
_OTHER_NUMBER: Final = re.compile(
    r"""(?:19|20)\d\d \D                                              # a code that starts with its year
      | .* 000 \Z                                                    # a quantity and a price
      | 0[034] | 01 \D? 8 | 57 | 60 | (?:1\D)? \d{3} \D \d{3} \D \d{4} \Z  # a phone, for the rule that comes next""",
    re.VERBOSE,
)
_AFTER_A_BRAND: Final = re.compile(r"[A-ZÁÉÍÓÚ]\w+ [A-ZÁÉÍÓÚ]\w+ [A-Z]\w+ \Z")
"""A spare part's number follows its name: `Inyector Diésel Bosch 0 445 110 369`."""
_BANCOLOMBIA: Final = re.compile(r"\d{3}[ -]{1,3}\d{5,6}[ -]{1,3}\d\d")


class BankAccountRecognizer(Rule):
    COUNTRY_CODE = "co"
    ENTITIES = (BANK_ACCOUNT,)

    def triggers(self) -> Iterable[str]:
        return [*number_of(9), *number_called(labels.ACCOUNT), *_KEY_WORDS, *shapes(" @a")]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        is_a_payment = "@" in folded.text and not _PAYING.isdisjoint(folded.words)
        if is_a_payment or folded.mentions(_KEY_WORDS):
            yield from _keys(folded)
        for number in folded.numbers:
            if (number.label.kind == labels.ACCOUNT or len(number.digits) > 8) and (scored := _score(folded, number)):
                yield Finding(number.start, number.end, BANK_ACCOUNT, *scored)


def _keys(folded: FoldedText) -> Iterator[Finding]:
    is_announced = folded.mentions(_KEY_WORDS)
    spans = [key.span() for key in _KEY.finditer(folded.text) if is_announced or not is_a_business(key[0][1:])]
    announced = (_ANNOUNCED_KEY.match(folded.text, end) for _, end in folded.spans_of(_KEY_WORDS))
    for span in spans + [key.span(1) for key in announced if key]:
        yield Finding(*span, BANK_ACCOUNT, 0.8, "account: payment key")


def _is_a_spare_part(folded: FoldedText, number: Number) -> bool:
    title = _AFTER_A_BRAND.search(folded.cased, max(0, number.start - 40), number.start)
    return title is not None and vocabulary.SURE_NAMES.isdisjoint(words_of(fold(title[0])))


def _score(folded: FoldedText, number: Number) -> tuple[float, str] | None:
    kind, direct = number.label
    digits = len(number.digits)
    if number.is_mobile or number.looks_like_price or number.is_a_list or number.text[0] in "+(":
        return None
    if number.in_thousands:
        is_account = kind == labels.ACCOUNT and (direct or not folded.words) and digits > 8 and "," not in number.text
        return (0.6, "account: announced") if is_account and not folded.reads_as_an_amount(number) else None
    if kind == labels.ACCOUNT:
        if direct and (digits > 6 or not number.digits.endswith("0")) and digits > 5:
            return 0.9, "account: announced"
        return (0.6, "account: mentioned nearby") if digits > 8 else None
    if (kind in labels.PERSONAL and direct) or (kind == labels.REFERENCE and direct) or digits > 24:
        return None
    if _BANCOLOMBIA.fullmatch(number.text):
        return 0.6, "account: shape"
    is_about_banking = not _BANKING.isdisjoint(folded.words_before(number.start, 150) + folded.words_after(number.end))
    if is_about_banking and (digits > 10 or len(number.groups) > 1) and not number.digits.startswith(("60", "57")):
        return 0.5, "account: mentioned nearby"
    if len(number.groups) < 2 or (number.is_round and max(map(len, number.groups)) == 3):
        return None
    # Sizes and lists have even groups, and the business's own codes start with letters or a year.
    widths = set(map(len, number.groups))
    is_uneven = len(number.groups) > 2 and (number.text[0] == "0" or (len(widths) > 1 and max(widths) > 3))
    is_pointed_at = digits == 12 and folded.words_before(number.start, 10)[-1:] == ["la"]  # `a la 4570 0012 8834`
    is_a_code = kind == labels.REFERENCE or _CODE_PREFIX.search(folded.text, max(0, number.start - 2), number.start)
    is_a_part = _is_a_spare_part(folded, number)
    is_another = is_a_code or is_a_part or kind == labels.PHONE or _OTHER_NUMBER.match(number.text)
    is_likely = (is_uneven or is_pointed_at) and not is_another
    return (0.45 if is_likely else 0.3), "account: shape"
