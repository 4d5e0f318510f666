"""Reads the numbers of one cell or sentence of the evidence, each with what it can be."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Final

from presidio_co.numeric_guard.language import Language
from presidio_co.numeric_guard.numerals import value_of
from presidio_co.numeric_guard.scanner import find_figures
from presidio_co.numeric_guard.shop import kinds
from presidio_co.numeric_guard.shop.kinds import ANY, COUNT, DURATION, LABEL, MEASURE, MONEY, PERCENT, SHARE, Meaning
from presidio_co.numeric_guard.shop.vocabulary import listed, number_for, phrase, words_in
from presidio_co.numeric_guard.sources import Source
from presidio_co.text.folding import fold

_COLOMBIAN_VAT: Final = 19.0
_LONGEST_NUMBER: Final = 40

_STORED_NUMBER: Final = re.compile(
    r"\s*+-?+(?:\$ ?|COP ?)?+-?+(?:((?:0|[1-9][0-9]*+)(?:\.[0-9]++)?+)|([0-9][0-9.,']*+))(?: ?COP)?+\s*+"
)
"""The first group is a decimal as programs write it."""
_DATE_OR_TIME: Final = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:T[0-9:.+-]+)?|[0-9]{1,2}:[0-9]{2}")
_DIGITS: Final = re.compile(r"(?<![0-9][.,])(?<![0-9])[0-9]{1,15}(?![.,]?[0-9])")
_STAY: Final = re.compile(r"\bdel? (?:[a-z]+ )?([0-9]{1,2}) al (?:[a-z]+ )?([0-9]{1,2})\b")
_AND_A_HALF: Final = re.compile(r" ?[a-z]+ y medi[ao]\b")


@dataclass(slots=True, repr=False)
class Fact:
    value: float
    """Without its sign: a refund is stored as negative and said as positive."""
    kinds: int
    unit: str = ""
    source: Source | None = None
    calculation: str | None = None
    """Of a number that the evidence implies and does not hold, such as a column's total."""
    is_operand: bool = True
    is_claim: bool = False
    """A price or a discount for which there is only the customer's word."""
    is_an_amount: bool = field(init=False)
    is_a_quantity: bool = field(init=False)

    def __post_init__(self) -> None:
        pesos = self.value if self.kinds & MONEY else 0.0
        self.is_an_amount = self.kinds == MONEY or pesos >= kinds.LARGE
        self.is_a_quantity = self.kinds & kinds.QUANTITY > 0 and pesos < 5 * kinds.LARGE


class FactReader:
    def __init__(self, language: Language, *, percent_from_fraction: bool) -> None:
        self._language = language
        self._percent_from_fraction = percent_from_fraction
        self.number_words = _number_words(language)
        self._keys: dict[tuple[str, bool, bool], tuple[Meaning, bool, list[Fact]]] = {}

    def facts(self, key: str, cell: float | str, source: Source) -> list[Fact]:
        if not isinstance(cell, str):
            return self._under_key(key, abs(cell), source)
        if values := self.stored_numbers(cell):
            if "$" in cell or "COP" in cell:
                return [Fact(values[0], MONEY, source=source)]
            return [fact for value in values for fact in self._under_key(key, value, source)]
        facts = [*self._in_prose(key, cell, source), *_implied(fold(cell), source)]
        if source == "user":
            facts = [replace(fact, is_claim=True) if _is_a_claim(fact, cell) else fact for fact in facts]
        return facts

    def stored_numbers(self, cell: str) -> list[float]:
        """The readings of a string that is one number, the likelier first: `"89.900"` is 89900, or 89.9."""
        if len(cell) > _LONGEST_NUMBER or not (found := _STORED_NUMBER.fullmatch(cell)):
            return []
        decimal, numeral = found[1], found[1] or found[2]
        as_decimal = [float(decimal)] if decimal else []
        if as_decimal and numeral[-4:-3] != ".":
            return as_decimal
        local = value_of(numeral, self._language.decimal_mark)
        return list(dict.fromkeys(as_decimal if local is None else [float(local), *as_decimal]))

    def _under_key(self, key: str, value: float, source: Source) -> list[Fact]:
        size = key, value >= kinds.LARGE, value <= 100
        if size not in self._keys:
            self._keys[size] = (
                kinds.meaning_under(key, value),
                not kinds.is_stock(key),
                list(periods_in(fold(key), None)),
            )
        meaning, is_operand, periods = self._keys[size]
        facts = [Fact(value, meaning.kinds, meaning.unit, source, is_operand=is_operand)]
        for period in periods:
            facts.append(replace(period, source=source))
        if self._percent_from_fraction and 0 < value < 1 and meaning.kinds & (PERCENT | SHARE):
            facts.insert(0, Fact(round(value * 100, 10), PERCENT, source=source))
        return facts

    def _in_prose(self, key: str, text: str, source: Source) -> Iterator[Fact]:
        read = set()
        for figure in find_figures(text, self._language, with_settings=True):
            assert figure.setting
            meaning = kinds.meaning_in_text(figure, figure.setting, self._language)
            for value in map(float, figure.values):
                read.add(value)
                if meaning.kinds == ANY:
                    yield _bare(value, kinds.word_before(figure.setting), key, source)
                elif value != 1 or not figure.in_words or meaning.kinds != COUNT:
                    yield Fact(value, meaning.kinds & ~SHARE, meaning.unit, source, is_operand=not figure.is_phone)
                if meaning.unit and _AND_A_HALF.match(figure.setting.after):
                    yield Fact(value + 0.5, meaning.kinds, meaning.unit, source)
        # The 50 of CEM50 and the 190 of 140x190 may come back on their own.
        for value in map(float, _DIGITS.findall(_DATE_OR_TIME.sub(" ", text))):
            if value not in read:
                yield Fact(value, LABEL | MEASURE, source=source, is_operand=False)


def _bare(value: float, previous: str, key: str, source: Source) -> Fact:
    meaning = kinds.meaning_under(previous, value)
    if meaning.kinds & SHARE or meaning.unit:  # the word before it says nothing, or is another number's unit
        by_key = kinds.meaning_under(key, value).kinds
        may_be_a_term = not previous or previous in listed("before_a_term")
        guess = COUNT | MEASURE | LABEL | (MONEY if value > 100 else 0) | (DURATION if may_be_a_term else 0)
        meaning = Meaning(guess if by_key & SHARE else guess | by_key)
    return Fact(value, meaning.kinds, source=source)


def _implied(text: str, source: Source) -> Iterator[Fact]:
    for word in phrase("implied_count").findall(text):
        yield Fact(number_for("implied_count", word), COUNT, source=source)
    yield from periods_in(text, source)
    if phrase("half").search(text):
        yield Fact(50.0, PERCENT, source=source)
    if phrase("vat").search(text) and "%" not in text and source != "user":
        yield Fact(_COLOMBIAN_VAT, PERCENT, source=source, calculation="Colombia's VAT")
    for first, last in _STAY.findall(text):
        if int(last) > int(first):
            yield Fact(int(last) - int(first), COUNT | DURATION, "noches", source, f"{last} − {first}")


def periods_in(text: str, source: Source | None) -> Iterator[Fact]:
    for word in phrase("implied_months").findall(text):
        yield Fact(number_for("implied_months", word), COUNT | DURATION, "meses", source)


def _is_a_claim(fact: Fact, sentence: str) -> bool:
    words = words_in(sentence)
    if fact.kinds & PERCENT:
        return listed("own").isdisjoint(words) or not listed("claim").isdisjoint(words)
    is_money = fact.kinds == MONEY or (fact.kinds & MONEY and fact.value >= kinds.LARGE and not fact.unit)
    is_own = not listed("own").isdisjoint(words) and listed("percent_or_money").isdisjoint(set(words) - listed("own"))
    return bool(is_money) and not is_own and not listed("claim").isdisjoint(words) and not _asks_the_price(sentence)


def _asks_the_price(sentence: str) -> bool:
    """As in `cuánto vale una recarga de 20 mil`."""
    return bool(re.search(r"\b(?:cuanto|que|how much) (?:me )?(?:vale|cuesta|is)", fold(sentence)))


@functools.cache
def _number_words(language: Language) -> frozenset[str]:
    phrases = [*language.numbers, *language.exponents, *listed("half"), *listed("vat")]
    implied = [entry.split()[-1] for entry in listed("implied_count") | listed("implied_months")]
    return frozenset(map(fold, phrases + implied))
