"""Searches for a calculation that gives an amount.

With enough operands some calculation gives any number. So one counts only if the same search fails for nearly all the
amounts next to it: a search that proves the neighbours too has proved nothing.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

_NEIGHBOURS = 12  # on each side
_MOST_NEIGHBOURS_PROVED = 2
_MOST_STEPS_FOR_DEPTH_THREE = 30


class Term(NamedTuple):
    value: float
    text: str


class _Step(NamedTuple):
    """Takes x to x × factor + addend."""

    factor: float
    addend: float
    form: str
    operand: float


def spelled(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


class Search:
    """Works back from the amount, one step at a time, to a table of all that the first step gives."""

    def __init__(
        self, amounts: Sequence[float], quantities: Sequence[float], percentages: Sequence[float], sums: Sequence[Term]
    ) -> None:
        self._amounts, self._quantities, self._sums = amounts, quantities, sums
        self._steps = [_Step(1, amount, "{} + {}", amount) for amount in amounts]
        self._steps += [_Step(quantity, 0, "{} × {}", quantity) for quantity in quantities]
        self._steps += [_Step(1, -amount, "{} − {}", amount) for amount in amounts]
        for percent in percentages:
            share = percent / 100
            factors = {"{} × {} %": share, "{} − {} %": 1 - share, "{} + {} %": 1 + share}
            factors["{} before adding {} %"] = 1 / (1 + share)
            self._steps += [_Step(factor, 0, form, percent) for form, factor in factors.items() if factor > 0]
        self._steps += [_Step(1 / quantity, 0, "{} ÷ {}", quantity) for quantity in quantities]
        self._results = sorted(
            [amount * factor + addend for factor, addend, _, _ in self._steps for amount in amounts if addend != amount]
            + [term.value for term in sums]
        )

    def prove(self, value: float, slack: float, spacing: float, depth: int, *, inexact: bool = False) -> str | None:
        """A calculation of `depth` steps that comes within `slack`, and leaves a fraction if it must be `inexact`.

        Neighbours stand `spacing` apart.
        """
        if depth > 2 and len(self._steps) > _MOST_STEPS_FOR_DEPTH_THREE:
            return None
        found = self._find(value - slack, value + slack, depth)
        if found is None or (inexact and round(found[0], 6).is_integer()):
            return None
        proved = 0
        for distance in range(1, _NEIGHBOURS + 1):
            for neighbour in (abs(value - distance * spacing) or spacing / 2, value + distance * spacing):
                proved += self._find(neighbour - slack, neighbour + slack, depth) is not None
            if proved > _MOST_NEIGHBOURS_PROVED:
                return None
        return self._describe(*found)

    def _find(self, low: float, high: float, depth: int) -> tuple[float, list[_Step]] | None:
        results = self._results
        if depth == 1:
            at = bisect_left(results, low)
            return (results[at], []) if at < len(results) and results[at] <= high else None
        for step in self._steps + self._line_steps() if depth > 2 else self._steps:
            factor, addend = step[:2]
            if high > addend and (found := self._find((low - addend) / factor, (high - addend) / factor, depth - 1)):
                return found[0], [*found[1], step]
        return None

    def _line_steps(self) -> list[_Step]:
        """Adding another line of an order."""
        return [
            _Step(1, amount * quantity, f"{{}} + {spelled(quantity)} × {{}}", amount)
            for amount in self._amounts[:4]
            for quantity in self._quantities[:3]
        ]

    def _describe(self, first: float, later: list[_Step]) -> str:
        firsts = (
            step.form.format(spelled(amount), spelled(step.operand))
            for step in self._steps
            for amount in self._amounts
            if amount * step.factor + step.addend == first and step.addend != amount
        )
        text = next(firsts, None) or next(term.text for term in self._sums if term.value == first)
        for step in later:
            text = step.form.format(f"({text})", spelled(step.operand))
        return text
