"""What a list implies: how many rows it has, and what its columns add up to."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Final

from presidio_co.numeric_guard.shop import kinds
from presidio_co.numeric_guard.shop.facts import Fact, FactReader
from presidio_co.numeric_guard.shop.kinds import COUNT, DURATION, LABEL, MONEY, PERCENT, QUANTITY
from presidio_co.numeric_guard.shop.rows import FEW_ROWS, Row, Table

_MOST_ROWS_TO_GROUP: Final = 20
_DATE: Final = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


def totals_of(table: Table, reader: FactReader) -> Iterator[Fact]:
    if table.length is None or table.source not in ("tool_result", "tool_input"):
        return
    is_short = table.length <= FEW_ROWS
    yield Fact(table.length, COUNT, source=table.source, calculation="number of rows", is_operand=is_short)
    yield from _sums(table.rows, reader, is_operand=is_short)
    if table.length > _MOST_ROWS_TO_GROUP:
        return
    groups: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in table.rows:
        yield from _days_between_dates(row)
        for key, cell in row.cells:
            if isinstance(cell, str):
                groups[key, cell].append(row)
    for rows in groups.values():
        if 1 < len(rows) < table.length:
            yield Fact(len(rows), COUNT, source=table.source, calculation="number of like rows", is_operand=False)
            yield from _sums(rows, reader, is_operand=False)


def _sums(rows: list[Row], reader: FactReader, *, is_operand: bool) -> Iterator[Fact]:
    if len(rows) < 2:
        return
    columns: defaultdict[str, dict[Row, float]] = defaultdict(dict)
    for row in rows:
        for key, cell in row.cells:
            if not isinstance(cell, str):
                columns[key][row] = cell
            elif not cell[:4].isalpha() and (values := reader.stored_numbers(cell)):
                columns[key][row] = values[0]
    quantities = next((column for key, column in columns.items() if kinds.is_a_quantity(key)), None)
    is_an_order = len(rows) <= _MOST_ROWS_TO_GROUP and (is_operand or len(rows) > FEW_ROWS)
    for key, column in columns.items():
        meaning = kinds.meaning_under(key, max(map(abs, column.values())))
        if len(column) < 2 or meaning.kinds == LABEL or meaning.kinds == PERCENT | MONEY:
            continue
        total = round(abs(sum(column.values())), 6)
        can_be = meaning.kinds & (MONEY | QUANTITY) & ~(0 if meaning.unit else DURATION)
        is_used = is_operand and not kinds.is_stock(key)
        yield Fact(total, can_be, meaning.unit, rows[0].source, f"sum of {len(column)} rows", is_used)
        if meaning.kinds & MONEY:
            average = round(total / len(column))
            yield Fact(average, MONEY, "", rows[0].source, f"sum of {len(column)} rows ÷ {len(column)}", False)
        if quantities and column is not quantities and meaning.kinds & MONEY:
            total = round(abs(sum(price * quantities.get(row, 1) for row, price in column.items())), 6)
            yield Fact(total, MONEY, "", rows[0].source, f"sum of quantity × price in {len(column)} rows", is_an_order)


def _days_between_dates(row: Row) -> Iterator[Fact]:
    dates = [found[0] for _, cell in row.cells if isinstance(cell, str) and (found := _DATE.match(cell))]
    try:
        first, last = sorted(map(datetime.date.fromisoformat, dates))
    except ValueError:  # not two dates
        return
    yield Fact((last - first).days, COUNT | DURATION, "noches", row.source, "days between two dates")
