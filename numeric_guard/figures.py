"""Reads a figure written in digits: its sign, its scale and whether it is a percentage."""

import functools
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from presidio_co.numeric_guard.dates import TO
from presidio_co.numeric_guard.language import GAP, LETTER
from presidio_co.numeric_guard.numerals import EXACT, NUMERAL, value_of
from presidio_co.numeric_guard.window import Window
from presidio_co.numeric_guard.years import year

_LETTER_EXPONENTS = {"k": 3, "m": 6, "mm": 6, "b": 9, "bn": 9}
_SCALE_LETTER = rf"(?P<gap>[ ])? (?P<letter> mm | bn | [kmb] ) (?: (?! {LETTER} | [0-9²³] ) | (?=cop|usd|eur) )"
_SCALE_WORD = rf"(?: {GAP} | - )? (?P<word> <scale> | <short_scale> )"
_AND_A_HALF = rf"{GAP} <number_link> {GAP} (?P<word> <number> )"
_RANGE = rf"(?: [ ]?% )? {TO} (?: [a-z]{{0,3}}[$€£] )? (?=[0-9])"
_PERCENT = rf"{GAP}? <percent>"
_PLUS = r"(?<= (?<![0-9%]) \+ [$€£]? )"
_MODEL_AND_SIZE = r"(?<= \p{Lu} \p{L}* [ ] ) [0-9]{1,2} [ ] [1-9][0-9]{2} [ ]? (?i: <spec_unit> )"
_LONGEST_CHAIN = 3


@dataclass(slots=True, repr=False)
class Setting:
    """A number as written, with its scale, and the text on each side. All in lower case."""

    before: str
    written: str
    after: str
    heading: str | None  # of its table column


class Figure(NamedTuple):
    start: int
    end: int
    values: tuple[Decimal, ...]  # its possible magnitudes; none if it is malformed
    sign: int = 0  # as written: -1, +1 or neither
    percent: bool = False
    currency: slice | None = None  # within the span, as in -$500
    in_words: bool = False
    is_phone: bool = False
    is_json_value: bool = False
    setting: Setting | None = None

    def __repr__(self) -> str:
        return f"Figure(start={self.start}, end={self.end})"


@dataclass(frozen=True, slots=True, repr=False)
class _Amount:
    start: int
    end: int  # of what is removed
    scale_end: int
    number: Decimal | None
    exponent: int

    @property
    def value(self) -> Decimal | None:
        return None if self.number is None else self.number.scaleb(self.exponent, EXACT)


def read_figures(window: Window, minus: int | None) -> tuple[int, list[Figure]]:
    """The figure that starts here, or the several of `1,2,3` and `2 millones 500 mil`, and where their scale ends.

    `minus` is where the minus sign stands.
    """
    first = _amount(window, window.at)
    if first.number is None and (listed := _listed(window, first)):
        return first.end, listed
    if specified := _model_and_size(window, first):
        return first.end, specified
    parts = _parts(window, first)
    values = _values(window, parts)
    following = _range_end(window, parts[-1])
    if following and following.exponent and not first.exponent and first.number is not None:
        values += (first.number.scaleb(following.exponent, EXACT),)  # the 2 of "entre 2 y 3 millones"
    percent = any(window.match(_PERCENT, amount.scale_end) for amount in (first, following) if amount)
    sign = -1 if minus is not None else 1 if window.match(_PLUS) else 0
    start = first.start if minus is None else minus
    currency = slice(1, first.start - start) if first.start - start > 1 else None
    return parts[-1].scale_end, [
        Figure(start, first.end, values, sign, percent, currency),
        *(Figure(part.start, part.end, values, sign) for part in parts[1:]),
    ]


def _amount(window: Window, start: int) -> _Amount:
    numeral = NUMERAL.match(window.text, start)
    assert numeral
    # Digits right before it mean that this is the rest of a numeral longer than the window.
    number = None if window.text[start - 1].isdigit() else value_of(numeral[0], window.language.decimal_mark)
    end = scale_end = numeral.end()
    exponent = 0
    if (letter := window.match(_SCALE_LETTER, end)) and _is_a_scale(window, letter.start("letter"), letter.end()):
        exponent, scale_end = _LETTER_EXPONENTS[letter["letter"]], letter.end()
        end = end if letter["gap"] else scale_end
    for _ in range(_LONGEST_CHAIN):
        word = window.match(_SCALE_WORD, scale_end)
        if not word or window.language.exponents[word["word"]] <= exponent:
            break
        exponent += window.language.exponents[word["word"]]
        scale_end = word.end()
    return _Amount(start, end, scale_end, number, exponent)


def _is_a_scale(window: Window, start: int, end: int) -> bool:
    """`5m` and `5mm` are lengths, unless they are money or, as in `5m users`, a count."""
    letters = window.cased[start:end]
    if letters in ("m", "mm", "b"):
        return window.is_priced() or bool(window.match(r"[ ]? (?: <currency> | <in_millions> )", end))
    return letters != "B" or window.language.code == "en" or window.is_priced()


def _listed(window: Window, amount: _Amount) -> list[Figure]:
    """The items of a list with no spaces after its commas."""
    items = window.text[amount.start : amount.end].split(",")
    if len(items) == 1 or any(item.startswith("00") or not item[-1].isdigit() for item in items):
        return []
    figures, start = [], amount.start
    for item in items:
        value = value_of(item, window.language.decimal_mark)
        figures.append(Figure(start, start + len(item), () if value is None else (value,)))
        start += len(item) + 1
    return figures


def _model_and_size(window: Window, amount: _Amount) -> list[Figure]:
    """The two figures of `iPhone 15 128 GB`. Should it be one numeral after all, its value grounds both."""
    if amount.number is None or not window.language.pattern(_MODEL_AND_SIZE).match(window.cased, amount.start):
        return []
    space = window.text.index(" ", amount.start)
    spans = (amount.start, space), (space + 1, amount.end)
    return [Figure(start, end, (Decimal(window.text[start:end]), amount.number)) for start, end in spans]


def _parts(window: Window, first: _Amount) -> list[_Amount]:
    """The terms of `2 millones 500 mil` and `2 mil 500`."""
    parts = [first]
    while parts[-1].scale_end > parts[-1].end and window.match(r"[ ] [1-9]", parts[-1].scale_end):
        part = _amount(window, parts[-1].scale_end + 1)
        is_the_rest = part.number is not None and 100 <= part.number < 10 ** parts[-1].exponent and not part.exponent
        if not (0 < part.exponent < parts[-1].exponent or (is_the_rest and not year(replace(window, at=part.start)))):
            break
        parts.append(part)
    return parts


def _values(window: Window, parts: list[_Amount]) -> tuple[Decimal, ...]:
    terms = [value for part in parts if (value := part.value) is not None]
    if len(terms) < len(parts):
        return ()
    last = parts[-1]
    half = window.match(_AND_A_HALF, last.scale_end) if last.exponent else None
    if half and (fraction := window.language.numbers[half["word"]]) < 1:
        terms.append(fraction.scaleb(last.exponent, EXACT))
    return (functools.reduce(EXACT.add, terms),)


def _range_end(window: Window, amount: _Amount) -> _Amount | None:
    link = window.match(_RANGE, amount.scale_end)
    return _amount(window, link.end()) if link else None
