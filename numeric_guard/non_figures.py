"""Every way for digits not to be a figure, in the order in which they are tried."""

from collections.abc import Callable

from presidio_co.numeric_guard import dates, labels, times, years
from presidio_co.numeric_guard.language import GAP
from presidio_co.numeric_guard.rule import FirstOf
from presidio_co.numeric_guard.window import Window

_RULES: tuple[Callable[[Window], int | None], ...] = (
    labels.token,  # a changed token could not be restored
    FirstOf(
        *dates.NUMERIC_DATES,  # before identifiers, which would stop at the colon of 2026-09-03T07:40
        *times.TIMES,  # before written dates, whose short year would take the hour of "3 May 14:00"
        *labels.IDENTIFIERS,
        *dates.WRITTEN_DATES,
        *dates.PERIODS,
        *labels.LIST_MARKERS,
    ),
    labels.labelled_cell,
    years.year,  # last, since it is the only one that weighs doubts
)
_PLAINLY_AN_AMOUNT = rf"""
    (?<=[$€£])
  | [1-9][0-9]{{0,2}} (?: [.,'][0-9]{{3}} )+ (?: [.,][0-9]{{2}} )? (?! [.,]?[0-9] | [\w@] )
  | (?<= [ (\n] ) [0-9]+ (?: [.,][0-9]+ )? (?: [ ]? % | [ ] <scale> )
  | (?<= <quantity_cue> [ ] ) [0-9]{{1,3}} {GAP} <counted>
"""


def non_figure_end(window: Window) -> int | None:
    """Where the date, identifier or the like that starts here ends; None at a figure."""
    if window.match(_PLAINLY_AN_AMOUNT):
        return None
    for rule in _RULES:
        if end := rule(window):
            return end
    return None
