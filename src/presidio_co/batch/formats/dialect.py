"""Cuts CSV into rows and cells as they are written. Python's `csv` forgets which cells were quoted."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from presidio_co.batch.headers import Row
from presidio_co.batch.table import ROWS_SEARCHED, count_titles
from presidio_co.batch.text_file import with_plain_line_ends
from presidio_co.masking.edits import Edit, edited, onto_escaped

DELIMITERS = "\t;|,"
"""Rarest in text first, which settles a tie: rows of `Ana;1,5` agree on both."""
ONE_COLUMN = "\0"
DECLARED_DELIMITER = re.compile(r'"?sep=([^\s\w"]|\t)"?[\t;|,]*(?:\r\n?|\n)', re.IGNORECASE)

_QUOTED = re.compile(r' *+"((?:[^"]++|"")*+)" *+')
_QUOTED_ESCAPES = re.compile('""|\r\n')
_FORMULA = re.compile(r'[\s"]*+(?:[=@]|[+-](?![\d\s.,%$€()-]*+(?:[eE][+-]?\d++|COP|USD|EUR)?\s*\Z))')
_COMMA_IN_PROSE = re.compile(r", |(?<=\d),(?=\d)")


class Dialect:
    def __init__(self, delimiter: str) -> None:
        self.delimiter = delimiter
        separator = re.escape(delimiter)
        plain = rf"[^{separator}\r\n]*+"
        # The last form is a message that opens with a quotation, in a file that quotes nothing.
        cell = rf'(?: *+"(?:[^"]++|"")*+" *+(?![^{separator}\r\n])|(?! *"){plain}| *+"[^"\r\n]*+"(?!"){plain})'
        self._cell = re.compile(rf"{separator}({cell})")
        self._row = re.compile(rf"(?>{cell})(?:{separator}(?>{cell}))*+(?:\r\n?|\n|\Z)")
        self._blanks = f'{delimiter} \t"\r\n'
        self._needs_quotes = re.compile(rf'["\r\n{re.escape(DELIMITERS if delimiter == ONE_COLUMN else delimiter)}]')

    def rows(self, text: str) -> Iterator[str]:
        """Each with its line end. It stops early at a quote that is never closed."""
        position = 0
        while position < len(text) and (row := self._row.match(text, position)):
            yield row[0]
            position = row.end()

    def after_last_row(self, text: str) -> int:
        end = last_length = 0
        for row in self.rows(text):
            end, last_length = end + len(row), len(row)
        return end - last_length if end == len(text) else end

    def is_empty(self, row: str) -> bool:
        return not row.strip(self._blanks)

    def cells(self, row: str) -> list[str]:
        """As written, of a row without its line end."""
        if '"' not in row:
            return row.split(self.delimiter)
        return self._cell.findall(self.delimiter + row)

    def values(self, row: str) -> Row:
        return values_of(self.cells(row.rstrip("\r\n")))

    def escapes_with_a_backslash(self, cells: Sequence[str]) -> bool:
        """A quoted cell may end in a backslash, as a Windows path does. Then no stray quote follows it."""
        broken = [cell for cell in cells if '"' in cell and not _QUOTED.fullmatch(cell)]
        return any(cell.lstrip().startswith('"') and '\\"' in cell for cell in cells) and any(
            '\\"' in cell or cell.count('"') % 2 for cell in broken
        )

    def first_rows(self, text: str) -> list[str]:
        return list(islice((row for row in self.rows(text) if not self.is_empty(row)), ROWS_SEARCHED))

    def rewritten(self, cell: str, value: str, edits: Sequence[Edit], defuses: bool) -> str:
        """The cell with the edits of its value, and an apostrophe before what a spreadsheet would run."""
        new = edited(value, edits) if edits else value
        apostrophe = "'" if defuses and _FORMULA.match(new) else ""
        if not edits and not apostrophe:
            return cell
        if quoted := _QUOTED.fullmatch(cell):
            inside = edited(quoted[1], onto_escaped(quoted[1], edits, _QUOTED_ESCAPES, _doubled))
            return f"{cell[: quoted.start(1)]}{apostrophe}{inside}{cell[quoted.end(1) :]}"
        # An apostrophe before an opening quote would let the delimiters inside it split the cell.
        if (apostrophe and '"' in new) or any(self._needs_quotes.search(edit.new) for edit in edits):
            return f'"{apostrophe}{_doubled(new)}"'
        return apostrophe + new


dialect_for = cache(Dialect)


def values_of(cells: Sequence[str]) -> Row:
    values = {}
    for column, cell in enumerate(cells):
        if '"' in cell and (quoted := _QUOTED.fullmatch(cell)):
            cell = with_plain_line_ends(quoted[1].replace('""', '"'))
        if cell and not cell.isspace():
            values[column] = cell
    return values


def find_dialect(head: str) -> Dialect:
    """`csv.Sniffer` is misled by titles and by decimal commas."""
    if declared := DECLARED_DELIMITER.match(head):
        return dialect_for(declared[1])
    return max(map(dialect_for, DELIMITERS + ONE_COLUMN), key=lambda dialect: _fit(dialect, head))


def _fit(dialect: Dialect, head: str) -> tuple[float, int]:
    """How many rows agree on their width, then how many known titles it cuts from one of them."""
    if dialect.delimiter == ONE_COLUMN:
        return 0.5, 0
    rows = [(row, len(dialect.cells(row.rstrip("\r\n")))) for row in dialect.first_rows(head)]
    widths = Counter(width for _, width in rows if width > 1)
    if not widths:
        return 0, 0
    width, agreeing = widths.most_common(1)[0]
    titles = max(count_titles(dialect.values(row)) for row, row_width in rows if row_width == width)
    # One column of sentences or of decimals has commas too, but not in its header.
    is_prose = rows[0][1] == 1 and not any(dialect.delimiter in _COMMA_IN_PROSE.sub("", row) for row, _ in rows)
    return 0 if titles < 2 and (is_prose or agreeing * 3 < len(rows)) else agreeing, titles


def _doubled(text: str) -> str:
    return text.replace('"', '""')
