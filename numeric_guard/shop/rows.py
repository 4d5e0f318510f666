"""Cuts evidence into rows: the records of a tool's result, and the sentences of a text."""

import enum
import numbers
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Final

from presidio_co.limits import check_depth
from presidio_co.numeric_guard.cells import json_in
from presidio_co.numeric_guard.evidence import WITHOUT_NUMBERS, is_a_container, not_json_like
from presidio_co.numeric_guard.sources import Source

FEW_ROWS: Final = 5
"""A table of no more rows is all at hand. Of a longer one, only the rows that are spoken of."""

_SENTENCE_END: Final = re.compile(r"\n|; |(?<=[^ .]{3}[.!?]) (?=[A-ZÁÉÍÓÚ¿¡])")
_LONGEST_CELL: Final = 200
_LARGEST: Final = 10**18
_SHALLOW: Final = 3

Cell = tuple[str, float | str]


class Row:
    __slots__ = ("cells", "source", "words")

    def __init__(self, source: Source, cells: list[Cell]) -> None:
        self.source, self.cells = source, cells
        self.words: list[str] = []
        """Of its texts, once the ledger has it."""


@dataclass(slots=True, eq=False, repr=False)
class Table:
    """The rows of one list, or the sentences of one text."""

    source: Source
    rows: list[Row] = field(default_factory=list)
    length: int | None = None
    """Of a list."""


class RowReader:
    """Serves one passage."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._tables: list[Table] = []
        self._seen: dict[int, object] = {}

    def tables(self, value: object) -> list[Table]:
        if isinstance(value, str):
            self._text("", value)
        else:
            self._list("", value if isinstance(value, list | tuple) else [value], 0)
        return self._tables

    def _list(self, key: str, items: Iterable[object], depth: int) -> None:
        table = Table(self._source)
        self._tables.append(table)
        for item in items:
            table.rows.append(row := Row(self._source, []))
            self._add(row, key, item, depth)
        table.length = len(table.rows)

    def _text(self, key: str, text: str) -> None:
        rows = [Row(self._source, [(key, sentence)]) for sentence in _SENTENCE_END.split(text) if sentence]
        self._tables.append(Table(self._source, rows))

    def _add(self, row: Row, key: str, value: Any, depth: int) -> None:
        if isinstance(value, str):
            if ("{" in value or "[" in value) and value.lstrip()[0] in "{[" and (documents := json_in(value)):
                self._add(row, key, documents[0] if len(documents) == 1 else documents, depth)
            elif len(value) > _LONGEST_CELL or "\n" in value:
                self._text(key, value)
            else:
                row.cells.append((key, value))
        elif type(value) in (int, float):  # Narrowed to float, compiled code would refuse a huge integer.
            if abs(value) < _LARGEST:
                row.cells.append((key, float(value)))
        elif isinstance(value, (dict, list)):
            self._add_container(row, key, value, depth + 1)
        elif isinstance(value, enum.Enum):
            self._add(row, key, value.value, depth)
        elif isinstance(value, WITHOUT_NUMBERS):
            return
        elif isinstance(value, Decimal | numbers.Real):
            if (number := _as_float(value)) is not None:
                row.cells.append((key, number))
        elif is_a_container(type(value)):
            self._add_container(row, key, value, depth + 1)
        else:
            raise not_json_like(type(value))

    def _add_container(self, row: Row, key: str, container: Any, depth: int) -> None:
        check_depth(depth)
        if id(container) in self._seen and depth > _SHALLOW:
            return  # or shared parts could double at every level
        if not isinstance(container, (dict, Mapping)):
            self._list(key, container, depth)
        else:
            for name, value in container.items():
                # In {"descuento": {"valor": 10}} and {"precios": {"S": 39900}} the outer key tells the kind.
                self._add(row, f"{key[-40:]} {name}" if key and _is_vague(name) else str(name), value, depth)
        self._seen[id(container)] = container


def _as_float(number: Any) -> float | None:
    """None for what no reply could state, such as NaN."""
    is_finite = not isinstance(number, Decimal) or number.is_finite()
    return float(number) if is_finite and abs(number) < _LARGEST else None


def _is_vague(name: object) -> bool:
    return not isinstance(name, str) or len(name) < 2 or name in ("valor", "value", "min", "max") or name.isdigit()
