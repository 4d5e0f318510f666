"""Reads CSV text as evidence. As prose, the two cells of `150,20` would be one decimal."""

import csv
import io
import re
from decimal import Decimal

from presidio_co.errors import InputError
from presidio_co.numeric_guard.language import load_language
from presidio_co.numeric_guard.numerals import value_of

_QUOTED = re.compile(r'"[^"]*"')
_AMBIGUOUS = re.compile(r"(?P<sign>[-+]?)(?P<numeral>[1-9][0-9]{0,2}[.,][0-9]{3})")
_READABLE_WITH = {
    mark: re.compile(rf"[-+]?(?:[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}})+|[0-9]+)(?:[{mark}][0-9]+)?")
    for mark, group in (".,", ",.")
}


def read_cells(text: str, name: str, language: str, decimal_mark: str | None = None) -> list[object]:
    """Every cell. `812.400` is read with the file's decimal mark, and refused if nothing shows which that is."""
    delimiter = _delimiter(text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    try:
        cells = [(reader.line_num, column, cell.strip()) for row in reader for column, cell in enumerate(row, 1)]
    except csv.Error as error:
        raise InputError(f"{name}: not valid CSV ({error})") from None
    mark = decimal_mark or _decimal_mark({cell for _, _, cell in cells}, delimiter, language)
    return [_read(cell, mark, f"{name}, line {line}, column {column}") for line, column, cell in cells]


def _delimiter(text: str) -> str:
    """A tab or a semicolon that half the rows have. Commas prove nothing, since they may be decimal marks."""
    rows = [line for line in _QUOTED.sub("", text).splitlines() if any(mark in line for mark in "\t;,")]
    return next((mark for mark in "\t;" if 2 * sum(mark in row for row in rows) >= len(rows) > 0), ",")


def _decimal_mark(cells: set[str], delimiter: str, language: str) -> str | None:
    """The one that the other numbers show, or else the one that the delimiter and the language agree on."""
    readings = {tuple(mark for mark, form in _READABLE_WITH.items() if form.fullmatch(cell)) for cell in cells}
    if shown := [marks[0] for marks in readings if len(marks) == 1]:
        return shown[0] if len(shown) == 1 else None
    usual = load_language(language).decimal_mark
    return usual if (usual == ",") == (delimiter == ";") else None


def _read(cell: str, mark: str | None, place: str) -> str | Decimal:
    if not (number := _AMBIGUOUS.fullmatch(cell)):
        return cell
    if mark is None:
        raise InputError(
            f"{place}: the mark before the last three digits may be for thousands or for decimals; "
            "say which mark is the decimal one, with --decimal-mark , or --decimal-mark ."
        )
    return Decimal(f"{number['sign']}{value_of(number['numeral'], mark)}")
