"""Changes to a text, kept apart from it so that everything around them stays as it was written."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

Path = tuple[str, ...]
"""The keys above a value; for a table's cell, its column's header."""


class Edit(NamedTuple):
    start: int
    end: int
    new: str


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The edits are sorted and disjoint."""
    pieces: list[str] = []
    position = 0
    for start, end, new in edits:
        pieces += text[position:start], new
        position = end
    pieces.append(text[position:])
    return "".join(pieces)


def moved(edits: Iterable[Edit], offset: int) -> list[Edit]:
    return [Edit(start + offset, end + offset, new) for start, end, new in edits]


def onto_escaped(
    written: str, edits: Sequence[Edit], escapes: re.Pattern[str], escape: Callable[[str], str] = str
) -> list[Edit]:
    """Carries edits of a decoded text over to the text as written, in which each of `escapes` is one character."""
    positions, extra = [], [0]
    for found in escapes.finditer(written):
        positions.append(found.start() - extra[-1])
        extra.append(extra[-1] + len(found[0]) - 1)
    return [
        Edit(start + extra[bisect_left(positions, start)], end + extra[bisect_left(positions, end)], escape(new))
        for start, end, new in edits
    ]
