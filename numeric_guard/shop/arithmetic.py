"""Searches for a calculation that gives an amount.

With enough operands some calculation gives any number. So one counts only if the same search fails for nearly all the
amounts next to it: a search that proves the neighbours too has proved nothing.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

# How many neighbours are tried on each side, and how many of them may be proved
_TOLERANT, _WARY, _WARIEST = (12, 3), (12, 1), (60, 0)
_MOST_STEPS_FOR_DEPTH_THREE = 30


class Term(NamedTuple):
    value: float
    text: str


_Step = tuple[float, float, str, float]
"""A factor, an addend, their spelling and its operand. It takes x to x × factor + addend."""


def spelled(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


class Search:
    """Works back from the amount, one step at a time, to a table of all that the first step gives."""

    def __init__(
        self,
        amounts: Sequence[float],
        quantities: Sequence[float],
        percentages: Sequence[float],
        sums: Sequence[Term],
        *,
        is_wary: bool,
    ) -> None:
        """`is_wary` where the operands were picked from many, and so may well be the wrong ones."""
        self._is_wary = is_wary
        self._amounts, self._quantities, self._sums = amounts, quantities, sums
        steps: list[_Step] = [(1, amount, "{} + {}", amount) for amount in amounts]
        steps += [(quantity, 0, "{} × {}", quantity) for quantity in quantities]
        steps += [(1, -amount, "{} − {}", amount) for amount in amounts]
        for percent in percentages:
            share = percent / 100
            factors = {"{} × {} %": share, "{} − {} %": 1 - share, "{} + {} %": 1 + share}
            factors["{} before adding {} %"] = 1 / (1 + share)
            steps += [(factor, 0, form, percent) for form, factor in factors.items() if factor > 0]
        self._steps = steps + [(1 / quantity, 0, "{} ÷ {}", quantity) for quantity in quantities]
        results = [
            amount * factor + addend for factor, addend, _, _ in self._steps for amount in amounts if addend != amount
        ]
        self._results = sorted([*results, *(term.value for term in sums), math.inf])

    def prove(self, value: float, slack: float, spacing: float, depth: int, *, inexact: bool = False) -> str | None:
        """A calculation of `depth` steps that comes within `slack`, and leaves a fraction if it must be `inexact`.

        Neighbours stand `spacing` apart.
        """
        if depth > 2 and len(self._steps) > _MOST_STEPS_FOR_DEPTH_THREE:
            return None
        found = self._find(value - slack, value + slack, depth)
        if found is None or (inexact and round(found[0], 6).is_integer()):
            return None
        neighbours, most_proved = (_WARY if depth == 1 else _WARIEST) if self._is_wary else _TOLERANT
        proved = 0
        for distance in range(1, neighbours + 1):
            for neighbour in (abs(value - distance * spacing) or spacing / 2, value + distance * spacing):
                proved += self._find(neighbour - slack, neighbour + slack, depth) is not None
            if proved > most_proved:
                return None
        return self._describe(*found)

    def _find(self, low: float, high: float, depth: int) -> tuple[float, list[_Step]] | None:
        results = self._results
        if depth == 1:
            return (first, []) if (first := results[bisect_left(results, low)]) <= high else None
        if depth == 2:  # Spelled out, since nearly all the time goes here.
            for step in self._steps:
                factor, addend, _, _ = step
                if (first := results[bisect_left(results, (low - addend) / factor)]) * factor + addend <= high:
                    return first, [step]
            return None
        for step in self._steps + self._line_steps():
            factor, addend, _, _ = step
            if high > addend and (found := self._find((low - addend) / factor, (high - addend) / factor, depth - 1)):
                return found[0], [*found[1], step]
        return None

    def _line_steps(self) -> list[_Step]:
        """Adding another line of an order."""
        return [
            (1, amount * quantity, f"{{}} + {spelled(quantity)} × {{}}", amount)
            for amount in self._amounts[:4]
            for quantity in self._quantities[:3]
        ]

    def _describe(self, first: float, later: list[_Step]) -> str:
        firsts = (
            form.format(spelled(amount), spelled(operand))
            for factor, addend, form, operand in self._steps
            for amount in self._amounts
            if amount * factor + addend == first and addend != amount
        )
        text = next(firsts, None) or next(term.text for term in self._sums if term.value == first)
        for _, _, form, operand in later:
            text = form.format(f"({text})", spelled(operand))
        return text
