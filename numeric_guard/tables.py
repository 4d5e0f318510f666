"""Follows markdown tables, so that a number can be read with its column's heading."""

import re
from collections.abc import Iterator

_LONGEST_ROW = 2000
_RULER = re.compile(r"[ :|]*-[ :|\r-]*")


def rows_with_heads(text: str) -> Iterator[tuple[str, str]]:
    """Each row of a table's body, and the heading line and ruler above it."""
    head = previous = ""
    for line in text.split("\n"):
        if "|" not in line:
            head = ""
        elif len(line) <= _LONGEST_ROW and _RULER.fullmatch(line):
            head = f"{previous[:_LONGEST_ROW]}\n{line}\n"
        elif head:
            yield line, head
        previous = line


class TableTracker:
    def __init__(self) -> None:
        self._line = ""
        self._previous_line = ""
        self._headings: list[str] = []

    def advance(self, text: str) -> None:
        first, *others = text.split("\n")
        self._line = (self._line + first)[:_LONGEST_ROW]
        for line in others:
            self._end_line()
            self._line = line[:_LONGEST_ROW]

    @property
    def heading(self) -> str | None:
        """The heading above the point reached, if that lies in a table's body."""
        column = self._line.count("|") if self._headings else 0
        return self._headings[column] if 0 < column < len(self._headings) and len(self._line) < _LONGEST_ROW else None

    def _end_line(self) -> None:
        if "|" not in self._line:
            self._headings = []
        elif _RULER.fullmatch(self._line):
            self._headings = [cell.strip(" *_.\r") for cell in self._previous_line.split("|")]
        self._previous_line = self._line
