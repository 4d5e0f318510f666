"""Derives counts, durations and percentages. They are small numbers, which a long search would always hit: one step."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Final

from presidio_co.numeric_guard.shop.arithmetic import spelled
from presidio_co.numeric_guard.shop.facts import Fact
from presidio_co.numeric_guard.shop.kinds import COUNT, DURATION, MEASURE, Meaning

_MOST_OPERANDS: Final = 5
_PER_THOUSAND: Final = 1000

Candidate = tuple[float, str, float, float]
"""A value, how it is calculated, and from what."""


def first_near(candidates: Iterator[Candidate], value: float, slack: float) -> str | None:
    for result, form, first, second in candidates:
        if abs(result - value) <= slack:
            return form.format(spelled(first), spelled(second))
    return None


def quantities(meaning: Meaning, facts: Sequence[Fact], amounts: Sequence[float]) -> Iterator[Candidate]:
    facts = facts[:_MOST_OPERANDS]
    if meaning.kinds == DURATION:
        yield from _durations(meaning, facts)
        return
    alike = [fact for fact in facts if fact.kinds & meaning.kinds & (COUNT | MEASURE)]
    for first, second in itertools.permutations(alike, 2):
        if first.kinds & second.kinds and not (first.kinds == MEASURE == second.kinds and first.unit != second.unit):
            yield first.value + second.value, "{} + {}", first.value, second.value
            yield first.value - second.value, "{} − {}", first.value, second.value
    for a, b in itertools.permutations([fact.value for fact in facts if fact.value != 1], 2):
        yield a * b, "{} × {}", a, b
        yield a / b, "{} ÷ {}", a, b
    for fact in alike:
        if meaning.kinds == MEASURE and fact.unit != meaning.unit:
            yield fact.value * _PER_THOUSAND, "{} × {}", fact.value, _PER_THOUSAND
            yield fact.value / _PER_THOUSAND, "{} ÷ {}", fact.value, _PER_THOUSAND
    for a, b in itertools.permutations(amounts[:2], 2):
        if a > 2 * b:
            yield math.floor(a / b), "whole times in {} ÷ {}", a, b


def _durations(meaning: Meaning, facts: Sequence[Fact]) -> Iterator[Candidate]:
    unit = meaning.minutes or 1
    timed = [(fact.value, minutes) for fact in facts if (minutes := Meaning(fact.kinds, fact.unit).minutes)]
    for value, minutes in timed:
        if minutes != unit:
            yield value * minutes / unit, "{} × {}", value, minutes / unit
    for a, b in itertools.permutations([value for value, minutes in timed if minutes == unit], 2):
        yield a + b, "{} + {}", a, b
        yield a - b, "{} − {}", a, b
    for (a, minutes), other in itertools.product(timed, facts):
        if minutes == unit and other.kinds == COUNT:
            yield a * other.value, "{} × {}", a, other.value
    # How long a supply lasts: 30 tablets at 2 a day.
    for supply, rate in itertools.permutations(facts, 2):
        if supply.kinds & rate.kinds and supply.unit == rate.unit and supply.value > 2 * rate.value > 2:
            yield supply.value / rate.value, "{} ÷ {}", supply.value, rate.value


def percentages(amounts: Sequence[float], known: Sequence[float]) -> Iterator[Candidate]:
    for a, b in itertools.permutations(amounts[:3], 2):
        yield 100 * abs(a - b) / a, "change from {} to {}", a, b
        if b < a:
            yield 100 * b / a, "{} ÷ {}", b, a
    for a, b in itertools.combinations(known, 2):
        yield a + b, "{} + {}", a, b
    for a in known:
        yield 100 - a, "{} − {}", 100, a
