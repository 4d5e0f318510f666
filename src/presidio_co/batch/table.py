"""Finds a table's header among titles and empty rows, and says what announces each cell."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from presidio_co.masking.edits import Path
from presidio_co.masking.siblings import TYPE_KEY, announced_keys
from presidio_co.recognizers.core.labels import BUSINESS
from presidio_co.recognizers.core.passage import Hint

ROWS_SEARCHED = 30
"""For the header, empty ones aside."""

Row = Mapping[int, str]
"""The cells that are not empty, by column."""

_ROWS_SEARCHED_AFTER_A_GAP = 3
_LONGEST_TITLE = 120
_DATA = re.compile(r"(?:\d[ .,/:-]?){5}|\w@\w|^(?!20\d\d$)\W*\d[\d\W]*$")
_USUAL_TITLE = re.compile(
    r"""apellidos? | asesora? | autor | cantidad | ciudad | cliente | comentarios? | content | correo | customer | date
    | descripcion | detalle | diagnostico | direccion | email | estado | fecha | hora | id | mensaje | message | name
    | nombres? | notas? | nro | numero | observacion(?:es)? | placa | producto | remitente | role? | sender | texto?""",
    re.VERBOSE,
)


class Reading(NamedTuple):
    """What `Editor.value` needs to know of a cell."""

    path: Path = ()
    key: str | None = None


class Header:
    def __init__(self, titles: Row) -> None:
        self._readings = {column: Reading((title.strip(),)) for column, title in titles.items()}
        self._names_a_type = any(TYPE_KEY.fullmatch(title.strip()) for title in titles.values())

    def readings(self, row: Row, *, shifted: bool = False) -> Iterator[tuple[int, Reading]]:
        """In a `shifted` row any cell may be under the wrong title, so no title spares one."""
        cues = {}
        if self._names_a_type:
            cues = announced_keys({reading.path[0]: row.get(at) for at, reading in self._readings.items()})
        for column in row:
            if (reading := self._readings.get(column)) is None:
                left = row.get(column - 1, "")
                is_label = not shifted and _is_title(left) and not _is_title(row[column])
                yield column, Reading((), left if is_label else None)
            elif shifted:
                yield column, Reading((), None if spares(reading.path[0]) else reading.path[0])
            else:
                yield column, Reading(reading.path, cues.get(reading.path[0])) if cues else reading


NO_HEADER = Header({})
"""For titles, headers and forms, where a cell such as `Cédula:` announces the one on its right."""


def find_header(rows: Sequence[Row]) -> int | None:
    """The position of the header among a table's first rows, none of which is empty."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width = max(widths, key=lambda width: (widths[width], width), default=1)
    best, titles_needed = None, 0
    for position, row in enumerate(rows):
        if (len(row) <= width / 2 and count_titles(row) < 2) or _is_labelled_value(row):
            continue
        if _could_be_header(row):
            if count_titles(row) >= titles_needed and (best is None or _rank(row) > _rank(rows[best])):
                best = position
        elif best is not None and (width == 1 or len(rows[best]) >= width - 1):
            break
        if len(row) >= width:
            # Once the table may have begun, only known titles tell a header from a row of words.
            titles_needed = min(2, width - (best is None and width == 2))
    return None if best is None or (width == 2 and _is_form(rows[best:])) else best


def follows_a_gap(position: int, last_gap: int) -> bool:
    """`last_gap` is the position of the row after the last empty one. Neither counts empty rows."""
    return last_gap > 0 and position - last_gap < _ROWS_SEARCHED_AFTER_A_GAP


def starts_another_table(row: Row) -> bool:
    """Asked of the rows that follow a gap."""
    return _could_be_header(row) and count_titles(row) >= max(2, len(row) * 2 / 3)


def count_titles(row: Row) -> int:
    return sum(map(_is_title, row.values()))


def _could_be_header(row: Row) -> bool:
    return not any(len(cell) > _LONGEST_TITLE or _DATA.search(cell.strip()) for cell in row.values())


def _is_labelled_value(row: Row) -> bool:
    """As `Fecha:` and its date, above a report's table."""
    return [cell.rstrip().endswith(":") for cell in row.values()] == [True, False]


def _rank(row: Row) -> tuple[int, int, bool]:
    """Over one column, `Cédula` beats `Ventas de marzo`: the wrong choice would spare every number."""
    return count_titles(row), len(row), len(row) == 1 and not any(map(spares, row.values()))


def _is_form(rows: Sequence[Row]) -> bool:
    """Its titles run down the first column."""
    labels = {row[min(row)] for row in rows[1:] if len(row) == 2 and _is_title(row[min(row)])}
    return count_titles(rows[0]) < 2 and len(labels) >= max(2, len(rows) / 2)


def _is_title(cell: str) -> bool:
    if not cell or len(cell) > _LONGEST_TITLE or _DATA.search(cell):
        return False
    hint = Hint(cell)
    if not 0 < len(hint.key) <= 4:
        return False
    return bool(_USUAL_TITLE.fullmatch(hint.key[0]) or (hint if len(hint.key) <= 2 else Hint(hint.key[0])).label.kind)


def spares(title: str) -> bool:
    return Hint(title).label.kind in BUSINESS
