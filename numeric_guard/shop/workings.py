"""Chooses what a reply may be calculating with: the figures that it has proved, and the rows that it speaks of."""

import math
import re
from collections import deque
from collections.abc import Iterable
from itertools import accumulate, count, islice
from typing import Final

from presidio_co.numeric_guard.figures import Figure, Setting
from presidio_co.numeric_guard.shop import small_sums
from presidio_co.numeric_guard.shop.arithmetic import Search, spelled
from presidio_co.numeric_guard.shop.facts import Fact, periods_in
from presidio_co.numeric_guard.shop.kinds import LARGE, MEASURE, MONEY, PERCENT, QUANTITY, SHARE, Meaning
from presidio_co.numeric_guard.shop.ledger import Ledger
from presidio_co.numeric_guard.shop.rows import FEW_ROWS, Row
from presidio_co.numeric_guard.shop.vocabulary import phrase
from presidio_co.text.folding import fold

_MOST_AMOUNTS: Final = 10
_MOST_QUANTITIES: Final = 6
_MOST_PERCENTAGES: Final = 3
_MOST_PROVED: Final = 24
_LATEST_AMOUNTS: Final = 4
_MOST_ROUNDING: Final = 0.05
_SILENT_ROUNDING: Final = 0.002
_EXACT: Final = 1e-6

_DECIMALS: Final = re.compile(r"[0-9][.,]([0-9]{1,2})(?![0-9])")
_SMALL_UNITS: Final = ("g", "gr", "gramos", "ml", "cm")


class Workings:
    """Serves one reply."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._proved: deque[Fact] = deque(maxlen=_MOST_PROVED)
        self._line_ends: deque[float] = deque(maxlen=_MOST_PROVED)
        self._line_has_an_amount = False
        self._rows: deque[Row] = deque(maxlen=FEW_ROWS)
        self._heard: deque[Setting] = deque(maxlen=3)
        self._asked_for: list[Row] = []
        self._at_hand: list[Fact] | None = None
        self._the_customers: list[Fact] = []
        self._the_shops: list[Fact] = []
        self._operands_by_row: dict[Row, list[Fact]] = {}

    def hear(self, setting: Setting) -> None:
        self._heard.append(setting)
        if self._line_has_an_amount and "\n" in setting.before.rstrip("$ ").rpartition("$")[2]:
            self._line_has_an_amount = False

    def note(self, figure: Figure, fact: Fact, row: Row | None) -> None:
        if row and row not in self._rows:
            self._rows.appendleft(row)
        if fact.is_operand and fact.value:
            self._proved.appendleft(fact)
            if fact.is_an_amount:
                if self._line_has_an_amount:
                    self._line_ends.popleft()
                self._line_ends.appendleft(-fact.value if figure.sign < 0 else fact.value)
                self._line_has_an_amount = True

    def derive(self, figure: Figure, value: float, meaning: Meaning) -> Fact | None:
        """The figure as a fact with its calculation, if there is one."""
        assert figure.setting
        if not 0 < value < 10**15:
            return None
        for fact in self._proved if meaning.kinds & MONEY else ():
            if fact.value == value and fact.is_an_amount and fact.calculation:  # A total, said again.
                return fact
        may_be_priced = bool(meaning.kinds & (MONEY | PERCENT))
        facts = [*self._proved, *self._unstated(with_named_rows=may_be_priced)]
        if meaning.kinds & MONEY:  # "$3.720.000 al año"
            facts += periods_in(fold(f"{figure.setting.before} {figure.setting.after}"), None)
        amounts = _first([fact.value for fact in facts if fact.is_an_amount], _MOST_AMOUNTS)
        rates = [fact.value for fact in facts if fact.kinds & ~MONEY == PERCENT] if may_be_priced else []
        percentages = _first(rates, _MOST_PERCENTAGES)
        counted = list({(fact.value, fact.unit): fact for fact in facts if fact.is_a_quantity}.values())
        decimals = _DECIMALS.search(figure.setting.written)
        half_a_digit = 0.5 / 10 ** len(decimals[1]) if decimals else 0.5
        if Fact(value, meaning.kinds).is_an_amount:
            kinds, found = MONEY, self._amount(figure.setting, value, amounts, _multipliers(counted), percentages)
        elif meaning.kinds & ~SHARE == PERCENT:
            kinds, found = (
                PERCENT,
                small_sums.first_near(small_sums.percentages(amounts, percentages), value, half_a_digit),
            )
        else:
            kinds, found = QUANTITY, None
        if not found and kinds != PERCENT and meaning.kinds & QUANTITY:
            candidates = small_sums.quantities(meaning, counted, amounts)
            kinds = meaning.kinds & QUANTITY
            found = small_sums.first_near(candidates, value, half_a_digit if decimals else _EXACT)
        return Fact(value, kinds, meaning.unit, calculation=found) if found else None

    def _amount(
        self, setting: Setting, value: float, amounts: list[float], quantities: list[float], percentages: list[float]
    ) -> str | None:
        grain = _grain(value)
        slack = grain if grain <= 1 and value >= LARGE else min(grain, 1) / 2
        spacing = max(min(grain, 10 ** math.floor(math.log10(value) - 1)), 4 * slack)
        proved = [fact.value for fact in self._proved if fact.is_an_amount]
        # A total adds the amounts just before it: all of them, or the last of each line.
        sums, latest = _running_sums(self._line_ends) | _running_sums(proved), min(len(set(proved)), _LATEST_AMOUNTS)
        search = Search(amounts, quantities, percentages, sums, latest, is_wary=self._ledger.is_crowded)
        # Three steps are for a reply that shows none of its work, and so has proved few amounts.
        for depth in range(1, 4 if latest < _LATEST_AMOUNTS else 3):
            if found := search.prove(value, slack, min(spacing, LARGE) if depth == 1 else spacing, depth):
                return found
        return _rounded(setting, value, amounts, search)

    def _unstated(self, *, with_named_rows: bool) -> list[Fact]:
        at_hand = self._ledger.at_hand()
        if at_hand is not self._at_hand:
            self._at_hand = at_hand
            self._the_customers = self._operands(fact for fact in at_hand if fact.source == "user")
            self._the_shops = self._operands(fact for fact in at_hand if fact.source != "user")
            self._asked_for = self._ledger.named_in(reversed(self._ledger.asked[-FEW_ROWS:]))[:FEW_ROWS]
        heard = (f"{setting.before} {setting.after}" for setting in reversed(self._heard))
        named = self._ledger.named_in(heard)[:FEW_ROWS] if with_named_rows else []
        facts = list(self._the_customers)
        for row in dict.fromkeys([*self._rows, *named, *self._asked_for]):
            if row not in self._operands_by_row:
                self._operands_by_row[row] = self._operands(self._ledger.facts_of(row))
            facts += self._operands_by_row[row]
        return facts + self._the_shops

    def _operands(self, facts: Iterable[Fact]) -> list[Fact]:
        return [fact for fact in facts if fact.is_operand and fact.value and self._ledger.is_the_shops(fact)]


def _running_sums(amounts: Iterable[float]) -> dict[float, int]:
    return dict(zip(islice(accumulate(amounts), 1, None), count(2)))


def _rounded(setting: Setting, value: float, amounts: list[float], search: Search) -> str | None:
    """`unos $199.000` and `1,5 millones` say that they are rounded. `$333.300` need not."""
    is_hedged = phrase("hedge", r"[ *$]*\Z").search(fold(setting.before[-30:]))
    grain = _grain(value)
    if is_hedged:
        slack = min(grain, _MOST_ROUNDING * value)
    elif setting.written[-1].isalpha():
        slack = min(grain / 2, _MOST_ROUNDING * value / 5)
    else:
        slack = min(grain, 100, _SILENT_ROUNDING * value)
        share = search.prove(value, slack, 4 * slack, 1, inexact=True)
        return share and f"{share}, rounded"
    near = (spelled(amount) for amount in amounts[:_LATEST_AMOUNTS] if abs(amount - value) < slack)
    found = next(near, None) or search.prove(value, slack * 0.99, 2 * slack, 1)
    return found and f"{found}, rounded"


def _grain(value: float) -> float:
    """The place of its last digit that is not zero: 100 for 89.900."""
    cents = str(round(value * 100))
    return float(10 ** (len(cents) - len(cents.rstrip("0")))) / 100


def _multipliers(facts: list[Fact]) -> list[float]:
    """500 grams multiply the price of a kilo by a half."""
    values = [
        fact.value / 1000 if fact.kinds == MEASURE and fact.unit in _SMALL_UNITS else fact.value for fact in facts
    ]
    return [value for value in dict.fromkeys(values) if value != 1][:_MOST_QUANTITIES]


def _first(values: list[float], most: int) -> list[float]:
    return list(dict.fromkeys(values))[:most]
