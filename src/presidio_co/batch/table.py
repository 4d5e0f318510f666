"""Finds a table's header among titles and empty rows, and which way the table runs."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise, takewhile

from presidio_co.batch.headers import (
    DATA,
    LONGEST_TITLE,
    Header,
    Row,
    Titles,
    Transposed,
    has_a_colon,
    is_title,
    repaired,
    spares,
)
from presidio_co.masking.batch import dotted, matching
from presidio_co.recognizers.engine.folded import Hint

ROWS_SEARCHED = 30
"""For the header, empty ones aside."""

_ROWS_SEARCHED_AFTER_A_GAP = 3
_LONG_VALUE = re.compile(r"\d{5}|\d[., ]\d{3}[., ]\d{3}|\w@\w")


class Layout:
    """How a table's rows are read, going by its first ones, none of which is empty."""

    def __init__(self, rows: Sequence[Row], declared: Collection[str] = ()) -> None:
        position = find_header(rows)
        named = [_count_declared(row, declared) for row in rows]
        if any(named) and (position is None or not named[position]):
            best = named.index(max(named))
            is_wide = len(rows[best]) * 2 > max(map(len, rows))
            position = best if is_wide and (position is None or best < position or named[best] > 1) else position
        self.header_position = position
        self.has_declared = position is not None and bool(named[position])
        titles = {} if position is None else rows[position]
        is_transposed = _has_labels_down_its_side(rows[position or 0 :]) and not _names_its_columns(titles)
        self.header: type[Header] = Transposed if is_transposed else Header
        self.above_the_header = self.header({})
        heads_columns = position is not None and position + 1 < len(rows) and not is_transposed
        self.of_a_header = Titles({}) if heads_columns and not _is_a_row_of_a_form(titles) else self.above_the_header


def _count_declared(row: Row, declared: Collection[str]) -> int:
    names = [name for name in declared if name.strip("*")]
    titles = (repaired(cell.strip()) for cell in row.values() if names and len(cell) <= LONGEST_TITLE)
    return sum(bool(matching(names, dotted((title,)))) for title in titles)


def find_header(rows: Sequence[Row]) -> int | None:
    """The position of the header among a table's first rows, none of which is empty."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width = max(widths, key=lambda width: (widths[width], width), default=1)
    best, titles_needed = None, 0
    for position, row in enumerate(rows):
        if (len(row) <= width / 2 and count_titles(row) < 2) or _is_labelled_value(row):
            continue
        is_wider = best is None or (len(row) > len(rows[best]) + 1 and count_titles(rows[best]) < 2)
        if _could_be_header(row) or (is_wider and _is_a_header_with_periods(row)):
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
    return sum(map(is_title, row.values()))


def _could_be_header(row: Row) -> bool:
    return not any(len(cell) > LONGEST_TITLE or DATA.search(cell.strip()) for cell in row.values())


def _is_a_header_with_periods(row: Row) -> bool:
    """Known titles side by side, and then days, ranges, rates or dates: `Cédula;Nombre;0-30;31/03/2026`."""
    if any(len(cell) > LONGEST_TITLE or _LONG_VALUE.search(cell) for cell in row.values()):
        return False
    words = list(takewhile(lambda cell: not DATA.search(cell.strip()), row.values()))
    known = list(map(is_title, words))
    only_spares = all(map(spares, filter(is_title, words)))  # As `Venta;Crédito;2`, a row of data, would.
    return not only_spares and (sum(known) > 2 or any(map(all, pairwise(known))))


def _is_a_row_of_a_form(row: Row) -> bool:
    """Labels and values take turns: `Cliente;Luna Mesa;Dirección;Finca El Recreo`."""
    cells = list(row.values())
    are_values = all(" " in cell and "?" not in cell and not is_title(cell) for cell in cells[1::2])
    return len(cells) % 2 == 0 and all(map(is_title, cells[::2])) and are_values


def _has_labels_down_its_side(rows: Sequence[Row]) -> bool:
    """Each once, in half of the rows or more."""
    labels = [label for row in rows if len(row) > 1 and is_title(label := next(iter(row.values())))]
    return len(set(labels)) == len(labels) >= max(2, len(rows) / 2)


def _names_its_columns(titles: Row) -> bool:
    """`Campo;Cliente 1;Cliente 2` only counts them."""
    return 1 in Counter(Hint(title).words for title in list(titles.values())[1:] if is_title(title)).values()


def _is_labelled_value(row: Row) -> bool:
    """As `Fecha:` and its date, above a report's table. A form may have several on a row."""
    return list(map(has_a_colon, row.values())) == [True, False] * max(1, len(row) // 2)


def _rank(row: Row) -> tuple[int, int, bool]:
    """Over one column, `Cédula` beats `Ventas de marzo`: the wrong choice would spare every number."""
    return count_titles(row), len(row), len(row) == 1 and not any(map(spares, row.values()))


def _is_form(rows: Sequence[Row]) -> bool:
    """Its titles run down the first column."""
    labels = {row[min(row)] for row in rows[1:] if len(row) == 2 and is_title(row[min(row)])}
    return count_titles(rows[0]) < 2 and len(labels) >= max(2, len(rows) / 2)
