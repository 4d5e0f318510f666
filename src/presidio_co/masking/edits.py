"""Changes to a text, kept apart from it so that everything around them stays as it was written."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from presidio_co.masking.field import Field
from presidio_co.recognizers.engine.findings import Finding


class Edit(NamedTuple):
    start: int
    end: int
    new: str
    finding: Finding | None = None
    """What it hides. None for punctuation, such as the quotes around a masked number."""
    operator: str = ""


EditFields = Callable[[Sequence[Field]], Sequence[Sequence[Edit]]]
"""Gives the edits of each of some related fields."""


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The edits are sorted and disjoint."""
    pieces: list[str] = []
    position = 0
    for edit in edits:
        pieces.append(text[position : edit.start])
        pieces.append(edit.new)
        position = edit.end
    pieces.append(text[position:])
    return "".join(pieces)


def changing(text: str, edits: Iterable[Edit]) -> list[Edit]:
    """Without those of the operator `keep`, which must not respell an escape or turn a number into text."""
    return [edit for edit in edits if edit.new != text[edit.start : edit.end]]


def moved(edits: Iterable[Edit], offset: int) -> list[Edit]:
    return [edit._replace(start=edit.start + offset, end=edit.end + offset) for edit in edits]


def onto_escaped(
    written: str, edits: Sequence[Edit], escapes: re.Pattern[str], escape: Callable[[str], str] = str
) -> list[Edit]:
    """Carries edits of a decoded text over to the text as written, in which each of `escapes` is one character."""
    positions, extra = [], [0]
    for found in escapes.finditer(written):
        positions.append(found.start() - extra[-1])
        extra.append(extra[-1] + len(found[0]) - 1)

    def as_written(offset: int) -> int:
        return offset + extra[bisect_left(positions, offset)]

    return [
        edit._replace(start=as_written(edit.start), end=as_written(edit.end), new=escape(edit.new)) for edit in edits
    ]
