"""The numbers that a turn's tools took and gave."""

import datetime
import enum
import itertools
import math
import numbers
import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from presidio_co.errors import InputError, VaultError
from presidio_co.limits import check_depth
from presidio_co.numeric_guard.cells import sort_cells
from presidio_co.numeric_guard.figures import Figure
from presidio_co.numeric_guard.language import language_code, load_language
from presidio_co.numeric_guard.numerals import EXACT
from presidio_co.numeric_guard.text_index import TextIndex, may_hold_a_figure

WITHOUT_NUMBERS = (bool, type(None), datetime.date, datetime.time, datetime.timedelta, uuid.UUID, bytes, memoryview)

# The first character of a dumped entry says what it holds. A new format takes a new one.
_NUMBER, _TEXT = "n", "t"


class Evidence:
    """What may ground a figure. Prose is kept as it came, and read in `language` only when a figure is looked up."""

    def __init__(self, language: str = "es") -> None:
        self.language = language_code(language)
        self._exact: set[int | Decimal] = set()
        self._floats: set[float] = set()
        self._texts: list[str] = []
        self._indexed = 0
        self._index: TextIndex | None = None

    def __repr__(self) -> str:
        return f"Evidence(language={self.language!r})"

    def add_each(self, values: object) -> None:
        """Take in a list of tool inputs or results. Keys, booleans, nulls and dates ground nothing."""
        self._add_columns([values if isinstance(values, list | tuple) else [values]], 0)

    def dump(self) -> list[str]:
        """Entries for `undump`, in any language. They hold values: keep them secret."""
        exact = (f"{_NUMBER}{Decimal(number)}" for number in self._exact)
        floats = (f"{_NUMBER}{number!r}" for number in self._floats if math.isfinite(number))
        return sorted({*exact, *floats, *(_TEXT + text for text in self._texts if may_hold_a_figure(text))})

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
        if self._indexed < len(self._texts):
            self._index.add(self._texts[self._indexed :])
            self._indexed = len(self._texts)
        return value in self._index

    def _add_columns(self, columns: Iterable[Iterable[object]], depth: int) -> None:
        """A column is mostly of one type, so the cells of 10,000 rows go in with a few calls."""
        check_depth(depth)
        containers: defaultdict[type, list[Any]] = defaultdict(list)
        for column in columns:
            for kind, alike in _by_type(column).items():
                if is_a_container(kind):
                    containers[kind] += alike
                elif not issubclass(kind, WITHOUT_NUMBERS):
                    self._add_scalars(kind, alike, depth)
        for kind, alike in containers.items():
            self._add_columns(_columns(kind, alike), depth + 1)

    def _add_scalars(self, kind: type, values: list[Any], depth: int) -> None:
        if issubclass(kind, enum.Enum):
            self._add_columns([[member.value for member in values]], depth)
        elif issubclass(kind, str):
            self._add_strings(values, depth)
        elif issubclass(kind, Decimal):
            self._add_strings(list(map(str, values)), depth)
        elif issubclass(kind, numbers.Integral):
            self._exact.update(map(int, values))
        elif issubclass(kind, numbers.Real):
            self._floats.update(map(float, values))
        else:
            raise not_json_like(kind)

    def _add_strings(self, strings: list[str], depth: int) -> None:
        cells = sort_cells(strings)
        self._floats.update(map(float, cells.short_decimals))  # a Decimal is slow to hash
        self._exact.update(map(Decimal, cells.long_decimals))
        self._texts += cells.prose
        if cells.documents:
            self._add_columns([cells.documents], depth)


def undump(entries: list[str]) -> list[str]:
    """Values that ground what the dumped evidence did."""
    if any(entry[:1] not in (_NUMBER, _TEXT) for entry in entries):
        raise VaultError("the stored evidence is in a format that this release does not know")
    return [entry[1:] for entry in entries]


def not_json_like(kind: type) -> InputError:
    return InputError(f"evidence must be JSON-like; turn the {kind.__name__} into dicts and lists")


def _by_type(values: Iterable[object]) -> dict[type, list[Any]]:
    by_type: defaultdict[type, list[Any]] = defaultdict(list)
    for kind, run in itertools.groupby(values, type):
        by_type[kind] += run
    return by_type


def is_a_container(kind: type) -> bool:
    """A data frame is not: it would yield only the names of its columns."""
    is_scalar = issubclass(kind, (str, enum.Enum, *WITHOUT_NUMBERS))
    return not is_scalar and issubclass(kind, Collection | Iterator) and not hasattr(kind, "columns")


def _columns(kind: type, containers: list[Any]) -> Iterator[list[object]]:
    """What the containers hold: column by column if they are many rows, otherwise all in one."""
    distinct = dict(zip(map(id, containers), containers, strict=True))  # or a cycle could double at every level
    contents = map(kind.values, distinct.values()) if issubclass(kind, Mapping) else distinct.values()
    members = list(itertools.chain.from_iterable(contents))
    width = len(members) // len(distinct)
    if not 0 < width < len(distinct):
        width = 1
    return (members[column::width] for column in range(width))
