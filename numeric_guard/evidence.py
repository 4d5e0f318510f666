"""The numbers that a turn's tools took and gave."""

import datetime
import enum
import itertools
import json
import math
import numbers
import re
import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any, Self

from presidio_co.errors import InputError, VaultError
from presidio_co.limits import MAX_DEPTH, check_depth
from presidio_co.numeric_guard.figures import Figure
from presidio_co.numeric_guard.language import language_code, load_language
from presidio_co.numeric_guard.numerals import EXACT
from presidio_co.numeric_guard.text_index import TextIndex, may_hold_a_figure

_WITHOUT_NUMBERS = (bool, type(None), datetime.date, datetime.time, datetime.timedelta, uuid.UUID, bytes, memoryview)
_DECIMAL = re.compile(r"\s*[-+]?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+][0-9]{1,6})?\s*", re.ASCII)
_SHORT_DECIMAL = re.compile(r"-?(?!0[0-9])[0-9]{1,11}+(?:\.[0-9]{1,4}+)?+")  # at most 15 digits
_OPENS_JSON = re.compile(r"""\s*(?:\{\s*["}]|\[\s*(?:[-0-9"\[\]{]|true|false|null|NaN)|")""")
_OPENS_A_VALUE = frozenset('0123456789-+{[" \t\r\n')
_JSON = json.JSONDecoder(parse_float=Decimal, strict=False)

# The first character of a dumped entry says what it holds. A new format takes a new one.
_NUMBER, _TEXT = "n", "t"


class Evidence:
    """What may ground a figure. Prose is kept as it came, and read in `language` only when a figure is looked up."""

    def __init__(self, language: str = "es") -> None:
        self.language = language_code(language)
        self._exact: set[int | Decimal] = set()
        self._floats: set[float] = set()
        self._texts: set[str] = set()
        self._unindexed: list[str] = []
        self._index: TextIndex | None = None

    @classmethod
    def of_turn(cls, tool_inputs: object, tool_results: object, language: str) -> Self:
        evidence = cls(language)
        evidence.add_each(tool_inputs)
        evidence.add_each(tool_results)
        return evidence

    def __repr__(self) -> str:
        return f"Evidence(language={self.language!r})"

    def add(self, value: object) -> None:
        """Take in any JSON-like value. Keys, booleans, nulls and dates ground nothing."""
        self._add_all((value,), 0)

    def add_each(self, values: object) -> None:
        """Take in a list of tool inputs or results. The list itself is no level of nesting."""
        self._add_all(values if isinstance(values, list | tuple) else (values,), 0)

    def dump(self) -> list[str]:
        """Entries for `load`, in any language. Dumps can be concatenated. They hold values: keep them secret."""
        exact = (f"{_NUMBER}{Decimal(number)}" for number in self._exact)
        floats = (f"{_NUMBER}{number!r}" for number in self._floats if math.isfinite(number))
        return sorted({*exact, *floats, *(_TEXT + text for text in self._texts if may_hold_a_figure(text))})

    @classmethod
    def load(cls, entries: Iterable[str], language: str = "es") -> Self:
        evidence = cls(language)
        for entry in entries:
            if entry.startswith(_NUMBER):
                evidence._exact.add(Decimal(entry[1:]))
            elif entry.startswith(_TEXT):
                evidence.add(entry[1:])
            else:
                raise VaultError("the stored evidence is in a format that this release does not know")
        return evidence

    def grounds(self, figure: Figure, *, percent_from_fraction: bool = False) -> bool:
        magnitudes = list(figure.values)
        if percent_from_fraction and figure.percent:
            magnitudes += [value.scaleb(-2, EXACT) for value in figure.values]
        values = [
            *(magnitudes if figure.sign >= 0 else ()),
            *(magnitude.copy_negate() for magnitude in magnitudes if figure.sign <= 0),
        ]
        return any(map(self._is_a_number, values)) or any(map(self._is_in_a_text, values))

    def _is_a_number(self, value: Decimal) -> bool:
        # A float stands for its shortest spelling: 0.1, not 0.1000000000000000055.
        return value in self._exact or (float(value) in self._floats and Decimal(repr(float(value))) == value)

    def _is_in_a_text(self, value: Decimal) -> bool:
        if self._index is None:
            self._index = TextIndex(load_language(self.language))
        if self._unindexed:
            self._index.add(self._unindexed)
            self._unindexed = []
        return value in self._index

    def _add_all(self, values: Iterable[object], depth: int) -> None:
        """Sorted by type first, the cells of 10,000 rows go in with a few calls."""
        check_depth(depth)
        by_type: defaultdict[type, list[Any]] = defaultdict(list)
        for kind, run in itertools.groupby(values, type):
            by_type[kind] += run
        for kind, alike in by_type.items():
            if not issubclass(kind, _WITHOUT_NUMBERS):
                self._add_alike(kind, alike, depth)

    def _add_alike(self, kind: type, values: list[Any], depth: int) -> None:
        if issubclass(kind, enum.Enum):
            self._add_all((member.value for member in values), depth)
        elif issubclass(kind, str):
            self._add_strings(set(values), depth)
        elif issubclass(kind, Decimal):
            self._add_strings(set(map(str, values)), depth)
        elif issubclass(kind, numbers.Integral):
            self._exact.update(map(int, values))
        elif issubclass(kind, numbers.Real):
            self._floats.update(map(float, values))
        elif issubclass(kind, Collection | Iterator) and not hasattr(kind, "columns"):
            self._add_all(_members(kind, values), depth + 1)
        else:
            raise InputError(f"evidence must be JSON-like; turn the {kind.__name__} into dicts and lists")

    def _add_strings(self, strings: set[str], depth: int) -> None:
        coded = [text for text in strings if text[:1] in _OPENS_A_VALUE]
        # A Decimal is slow to hash, and a float holds a short one exactly.
        short_decimals = list(filter(_SHORT_DECIMAL.fullmatch, coded))
        self._floats.update(map(float, short_decimals))
        strings.difference_update(short_decimals)
        for text in strings.intersection(coded):
            if _DECIMAL.fullmatch(text):
                self._exact.add(Decimal(text))
            elif documents := json_in(text):
                self._add_all(documents, depth)
            else:
                continue
            strings.remove(text)
        self._unindexed += strings - self._texts
        self._texts |= strings


def _members(kind: type, containers: list[Any]) -> Iterable[object]:
    """What the containers hold; column by column if they are rows, since a column is mostly of one type."""
    distinct = dict(zip(map(id, containers), containers, strict=True))  # or a cycle could double at every level
    contents = map(kind.values, distinct.values()) if issubclass(kind, Mapping) else distinct.values()
    members = list(itertools.chain.from_iterable(contents))
    width = max(1, len(members) // len(distinct)) if len(distinct) > 1 else 1
    return itertools.chain.from_iterable(members[column::width] for column in range(width))


def json_in(text: str) -> list[object]:
    """The JSON document, or the JSON Lines, that a string holds; nothing if it is prose."""
    documents: list[object] = []
    at = 0
    while opening := _OPENS_JSON.match(text, at):
        try:
            document, at = _JSON.raw_decode(text, opening.end() - len(opening[0].lstrip()))
        except RecursionError:
            check_depth(MAX_DEPTH + 1)
        except (ValueError, ArithmeticError):
            return []
        documents.append(document)
    return [] if text[at:].strip() else documents
