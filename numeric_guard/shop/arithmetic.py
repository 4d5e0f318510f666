"""Searches for a calculation that gives an amount.

With enough operands some calculation gives any number. So one counts only if the same search fails for nearly all the
amounts next to it: a search that proves the neighbours too has proved nothing.
"""

import math
from bisect import bisect_left
from collections.abc import Mapping
from itertools import combinations, starmap
from operator import add, sub
from typing import Final

# How many neighbours are tried on each side, and how many of them may be proved
_TOLERANT, _WARY, _WARIEST = (12, 3), (12, 1), (60, 0)
_MOST_STEPS_FOR_DEPTH_THREE: Final = 30


_Step = tuple[float, float, str, float]
"""A factor, an addend, their spelling and its operand. It takes x to x × factor + addend."""


def spelled(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


class Search:
    """Works back from the amount, one step at a time, to a table of all that the first step gives."""

    def __init__(
        self,
        amounts: list[float],
        quantities: list[float],
        percentages: list[float],
        sums: Mapping[float, int],
        latest: int = 0,
        *,
        is_wary: bool,
    ) -> None:
        """`sums` has running totals, each with its number of terms. The first `latest` amounts are the likeliest.

        `is_wary` where the operands were picked from many, and so may well be the wrong ones.
        """
        self._is_wary, self._latest = is_wary, latest
        self._amounts, self._quantities, self._percentages, self._sums = amounts, quantities, percentages, sums
        steps: list[_Step] = [(1.0, amount, "{} + {}", amount) for amount in amounts]
        steps += [(quantity, 0.0, "{} × {}", quantity) for quantity in quantities]
        steps += [(1.0, -amount, "{} − {}", amount) for amount in amounts]
        for percent in percentages:
            share = percent / 100
            steps.append((share, 0.0, "{} × {} %", percent))
            if share < 1:
                steps.append((1 - share, 0.0, "{} − {} %", percent))
            steps += (1 + share, 0.0, "{} + {} %", percent), (1 / (1 + share), 0.0, "{} before adding {} %", percent)
        self._steps = steps + [(1 / quantity, 0.0, "{} ÷ {}", quantity) for quantity in quantities]
        products = [amount * factor for factor, addend, _, _ in self._steps if not addend for amount in amounts]
        pairs = list(combinations(sorted(amounts, reverse=True), 2))
        self._results: list[float] = sorted([*products, *starmap(add, pairs), *starmap(sub, pairs), *sums, math.inf])

    def prove(self, value: float, slack: float, spacing: float, depth: int, *, inexact: bool = False) -> str | None:
        """A calculation of `depth` steps that comes within `slack`, and leaves a fraction if it must be `inexact`.

        Neighbours stand `spacing` apart.
        """
        is_too_wide = depth > 2 and len(self._steps) > _MOST_STEPS_FOR_DEPTH_THREE
        found = None if is_too_wide else self._find(value - slack, value + slack, depth)
        if (found or is_too_wide) and 0 < self._latest < len(self._amounts):  # Fewer operands prove fewer neighbours.
            amounts, quantities = self._amounts[: self._latest], self._quantities[:3]
            narrower = Search(amounts, quantities, self._percentages, self._sums, is_wary=self._is_wary)
            if proof := narrower.prove(value, slack, spacing, depth, inexact=inexact):
                return proof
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
            for factor, addend, form, operand in self._steps:
                if (first := results[bisect_left(results, (low - addend) / factor)]) * factor + addend <= high:
                    return first, [(factor, addend, form, operand)]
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
        text = next(firsts, None) or f"sum of the {self._sums[first]} amounts before it"
        for _, _, form, operand in later:
            text = form.format(f"({text})", spelled(operand))
        return text
