"""What announces each cell of a table's row: its column's title, or a label on its left."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from presidio_co.batch.titles import DATA, is_title, repaired, spares
from presidio_co.masking.edits import Path
from presidio_co.masking.siblings import TYPE_KEY, announced_keys
from presidio_co.recognizers.core.passage import Hint

Row = Mapping[int, str]
"""The cells that are not empty, by column."""


class Reading(NamedTuple):
    """What `Editor.value` needs to know of a cell."""

    path: Path = ()
    key: str | None = None


class Header:
    """Where it has no title, a cell such as `Cédula:` announces the next on its right, as in a form."""

    def __init__(self, titles: Row) -> None:
        self._readings = {column: Reading((repaired(title.strip()),)) for column, title in titles.items()}
        self._names_a_type = any(TYPE_KEY.fullmatch(title.strip()) for title in titles.values())

    def readings(self, row: Row, *, shifted: bool = False) -> Iterator[tuple[int, Reading]]:
        """In a `shifted` row any cell may be under the wrong title, so no title spares one."""
        cues = {}
        if self._names_a_type:
            cues = announced_keys({reading.path[0]: row.get(at) for at, reading in self._readings.items()})
        left = -1
        for column, cell in row.items():
            if (reading := self._readings.get(column)) is None:
                label = None if shifted else self._label(row.get(left, ""), cell, is_beside=left == column - 1)
                yield column, Reading((), label)
            elif shifted:
                yield column, Reading((), None if spares(reading.path[0]) else reading.path[0])
            else:
                yield column, Reading(reading.path, cues.get(reading.path[0])) if cues else reading
            left = column

    def _label(self, left: str, cell: str, is_beside: bool) -> str | None:
        """A merged label leaves empty cells before its value. Across them, only one with a colon spares a number."""
        is_label = is_title(left) and not is_title(cell)
        return repaired(left) if is_label and (is_beside or has_a_colon(left) or not spares(left)) else None


class Titles(Header):
    """Reads a header's own cells: in `Apellidos;Cargo`, the second is no surname."""

    def _label(self, left: str, cell: str, is_beside: bool) -> str | None:
        return super()._label(left, cell, is_beside) if has_a_colon(left) or DATA.search(cell) else None


class Transposed(Header):
    """A row's first cell announces the others. It spares none, since the table may be a list of concepts after all."""

    def readings(self, row: Row, *, shifted: bool = False) -> Iterator[tuple[int, Reading]]:
        label = None
        for position, (column, reading) in enumerate(super().readings(row, shifted=shifted)):
            cell = row[column]
            if position == 0 and not DATA.search(cell):
                label = repaired(cell) if is_title(cell) and not spares(cell) else None
                reading = Reading(reading.path, "")
            elif has_a_colon(cell) or is_title(cell):
                label = None  # A form with two fields on a row.
            elif label and not reading.key and not any(Hint(title).label.kind for title in reading.path):
                reading = Reading(reading.path, label)
            yield column, reading


def has_a_colon(cell: str) -> bool:
    return cell.rstrip().endswith(":")
