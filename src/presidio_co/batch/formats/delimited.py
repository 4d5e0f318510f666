"""CSV and TSV. Each row is a record, and the header announces or spares its column."""

from collections.abc import Collection, Iterator, Sequence
from itertools import filterfalse
from typing import IO, NamedTuple

from presidio_co.batch import table
from presidio_co.batch.document import Editor
from presidio_co.batch.formats.dialect import DECLARED_DELIMITER, Dialect, dialect_for, find_dialect, values_of
from presidio_co.batch.headers import Header
from presidio_co.batch.text_file import TextFile, count_lines
from presidio_co.errors import InputError
from presidio_co.masking.dialogue import MESSAGES_OPEN


class Rows(NamedTuple):
    line: int
    rows: list[str]
    delimiter: str
    header: Header
    width: int | None
    """How many cells the header has, empty ones too."""
    previous: Sequence[str] = ()
    """The rows before the first."""
    has_declared: bool = False

    def rewritten(self, editor: Editor) -> str:
        dialect, line, rewritten = dialect_for(self.delimiter), self.line, []
        for row in self.previous:
            editor.overhear(self.header.fields(dialect.values(row)))
        for row in self.rows:
            body = row.rstrip("\r\n")
            cells = dialect.cells(body)
            if values := values_of(cells):
                editor.place = f"line {line}"
                shifted = self.width is not None and max(values) >= self.width
                if '\\"' in body and dialect.escapes_with_a_backslash(cells):
                    raise InputError('a quote is escaped with a backslash, which shifts cells; write it twice ("")')
                if shifted and self.has_declared:
                    raise InputError("more cells than the header, so a declared column may have moved; quote its cells")
                fields = self.header.fields(values, shifted=shifted)
                for (column, value), edits in zip(values.items(), editor.edit(fields), strict=True):
                    cells[column] = dialect.rewritten(cells[column], value, edits, editor.defuses_formulas)
            rewritten.append(self.delimiter.join(cells) + row[len(body) :])
            line += count_lines(row)
        return "".join(rewritten)


class Delimited(TextFile):
    def __init__(self, file: IO[bytes], declared: Collection[str] = ()) -> None:
        super().__init__(file)
        self._declared = declared

    def chunks(self) -> Iterator[Rows]:
        dialect = find_dialect(head := self.head())
        layout = table.Layout([dialect.values(row) for row in dialect.first_rows(head)], self._declared)
        header, width = layout.above_the_header, None
        previous: list[str] = []
        rows_seen = last_gap = 0
        for line, block in self.blocks(dialect.after_last_row, "row (is a quote left open?)"):
            rows = _all_rows(dialect, block, line)
            start = 0
            for index, row in enumerate(rows):
                if dialect.is_empty(row):
                    last_gap = rows_seen
                    continue
                follows_gap = table.follows_a_gap(rows_seen, last_gap)
                if rows_seen == layout.header_position or (
                    follows_gap and table.starts_another_table(dialect.values(row))
                ):
                    yield Rows(line, rows[start:index], dialect.delimiter, header, width, previous, layout.has_declared)
                    line += sum(map(count_lines, rows[start:index]))
                    yield Rows(line, [row], dialect.delimiter, layout.of_a_header, None)
                    header, width = layout.header(dialect.values(row)), len(dialect.cells(row.rstrip("\r\n")))
                    line, start, previous = line + count_lines(row), index + 1, []
                rows_seen += 1
            yield Rows(line, rows[start:], dialect.delimiter, header, width, previous, layout.has_declared)
            previous = [*previous, *filterfalse(dialect.is_empty, rows[start:])][-MESSAGES_OPEN:]


def is_delimited(head: str) -> bool:
    """For a pipe, or Excel's "Unicode text": whether known titles head rows that are all as wide."""
    if DECLARED_DELIMITER.match(head):
        return True
    dialect = find_dialect(head)
    rows = dialect.first_rows(head)
    position = table.find_header([dialect.values(row) for row in rows])
    if position is None or table.count_titles(dialect.values(rows[position])) < 1 + (dialect.delimiter == ","):
        return False
    # The head may end within its last row.
    table_rows = rows[position:] if head.endswith(("\n", "\r")) or len(rows) < position + 3 else rows[position:-1]
    widths = [len(dialect.cells(row.rstrip("\r\n"))) for row in table_rows]
    return len(widths) > 1 and len(set(widths)) == 1 and widths[0] > 1


def _all_rows(dialect: Dialect, block: str, line: int) -> list[str]:
    rows = list(dialect.rows(block))
    if (length := sum(map(len, rows))) < len(block):
        line += count_lines(block[:length])
        raise InputError(f'line {line}: a quote opens a cell and is not closed; write it twice (""), with no backslash')
    return rows
