"""What a number can be: money, a percentage, a duration, a count. The words around it or its key tell."""

import functools
import re
from typing import Final, NamedTuple

from presidio_co.numeric_guard.figures import Figure, Setting
from presidio_co.numeric_guard.language import Language
from presidio_co.numeric_guard.shop.vocabulary import listed, minutes_by_unit, words_in
from presidio_co.text.folding import fold

# Bits, and not a Flag, whose operators cost more than the lookups that they serve.
MONEY: Final = 1
PERCENT: Final = 2
DURATION: Final = 4
COUNT: Final = 8
MEASURE: Final = 16
LABEL: Final = 32
SHARE: Final = 64
"""A `SHARE` may be a percentage, such as a battery's charge, but not a discount or a rate."""
QUANTITY: Final = COUNT | MEASURE | DURATION
ANY: Final = MONEY | PERCENT | QUANTITY | LABEL | SHARE

LARGE: Final = 1000
"""From here up, a number with no other sign may be pesos."""

_CAMEL_CASE: Final = re.compile(r"(?<=[a-z])(?=[A-Z])")
_CURRENCY_SIGN: Final = re.compile(r"[$€£][ *+-]{0,3}\Z")
_LAST_WORD: Final = re.compile(r'(?<![a-z0-9_])([a-z][a-z0-9_]*)(":)?[ :*.#]{0,4}\Z')
_NEXT_WORD: Final = re.compile(
    r"(?: ?(?:-|a|y|o|to|and|or) ?[0-9][0-9.,]*)?[ *_+]{0,4}(?:de (?=pesos|dolares))?([a-z$]+)"
)


class Meaning(NamedTuple):
    kinds: int
    unit: str = ""
    """The word that it counts or measures in, if that is known."""

    @property
    def minutes(self) -> float | None:
        return minutes_by_unit().get(self.unit)


_ANYTHING: Final = Meaning(ANY)
_MONEY: Final = Meaning(MONEY)


def meaning_in_text(figure: Figure, setting: Setting, language: Language) -> Meaning:
    """`ANY` for a bare number."""
    if figure.is_phone:
        return Meaning(LABEL)
    if figure.percent:
        nearby = words_in(setting.before[-40:].rpartition(". ")[2] + " " + setting.after[:24])
        is_a_rate = not listed("percent_or_money").isdisjoint(nearby) or not listed("percent").isdisjoint(nearby)
        return Meaning(PERCENT if is_a_rate else PERCENT | SHARE)
    if _CURRENCY_SIGN.search(setting.before[-4:]):
        return _MONEY
    previous = word_before(setting)
    following = _NEXT_WORD.match(fold(setting.after))
    word = following[1] if following else ""
    currencies = language.words["currency"]
    if previous in listed("attribute"):
        return _ANYTHING
    if word in minutes_by_unit():
        return Meaning(DURATION | COUNT if word in listed("also_counted") else DURATION, word)
    if word in listed("measure"):
        return Meaning(MEASURE, word)
    if word in currencies or (len(previous) == 3 and previous in currencies):
        return Meaning(MONEY | MEASURE if word in listed("foreign_currency") else MONEY)
    if word in language.words["counted"] or word in language.words["unit"] or word in listed("stock"):
        return Meaning(COUNT, word)
    if _is_a_plural(word, language):
        is_large = max(figure.values, default=0) >= LARGE  # "45.000 mensuales"
        return Meaning(COUNT | MEASURE | (MONEY if is_large else 0), word)
    return _MONEY if previous in listed("money") else _ANYTHING


def word_before(setting: Setting) -> str:
    found = _LAST_WORD.search(fold(setting.before[-32:]))
    return found[1] if found else ""


def meaning_under(key: str, value: float) -> Meaning:
    """Of a bare number under a key, a column's heading or the word before it."""
    return _meaning_under(key[:80], value >= LARGE, value <= 100)


def is_stock(key: str) -> bool:
    """What the shop has in stock is not what the customer buys."""
    return not listed("stock").isdisjoint(_words_of_key(key))


def is_a_quantity(key: str) -> bool:
    return not listed("quantity").isdisjoint(_words_of_key(key))


def _words_of_key(key: str) -> list[str]:
    return words_in(_CAMEL_CASE.sub(" ", key).replace("%", " pct "))


def _meaning_under(key: str, is_large: bool, is_up_to_100: bool) -> Meaning:
    words = _words_of_key(key)
    lists = frozenset(name for word in words for name in _lists_by_word().get(word, ()))
    unit = next((word for word in words if word in minutes_by_unit() or word in listed("measure")), "")
    if is_large:
        is_priced = not lists.isdisjoint(("money", "any_kind", "percent_or_money", "per"))
        if "identifier" in lists and not is_priced:
            return Meaning(LABEL)
        if not lists.isdisjoint(("not_money", "stock", "quantity")) and not is_priced:
            return Meaning(COUNT | MEASURE, unit)
        return Meaning(MONEY if "money" in lists else MONEY | COUNT | MEASURE | LABEL)
    kinds = 0
    if unit:
        kinds = MEASURE if unit in listed("measure") else DURATION | (COUNT if unit in listed("also_counted") else 0)
    if "percent" in lists or ("percent_or_money" in lists and not kinds):
        return Meaning((PERCENT if is_up_to_100 else 0) | MONEY)
    for name, more in _KINDS_BY_LIST.items():
        kinds |= more if name in lists else 0
    if not kinds and not lists.isdisjoint(("attribute", "identifier")):
        return Meaning(LABEL)
    if not kinds:
        kinds = ANY if "any_kind" in lists or not words else ANY & ~PERCENT
        if kinds != ANY and words[-1].endswith("s"):  # A plural key names what it counts.
            kinds &= ~DURATION
    return Meaning(kinds, unit)


_KINDS_BY_LIST: Final = {"money": MONEY, "period": DURATION, "quantity": QUANTITY, "stock": COUNT | MEASURE}


@functools.cache
def _lists_by_word() -> dict[str, list[str]]:
    by_word: dict[str, list[str]] = {}
    for name in (
        *_KINDS_BY_LIST,
        *["any_kind", "percent", "percent_or_money", "attribute", "identifier", "not_money", "per"],
    ):
        for word in listed(name):
            by_word.setdefault(word, []).append(name)
    return by_word


def _is_a_plural(word: str, language: Language) -> bool:
    words = language.words
    return (
        len(word) > 3
        and word.endswith(tuple(words["plural_ending"]))
        and not word.endswith(tuple(words["not_plural_ending"]))
        and word not in words["not_plural"]
    )
