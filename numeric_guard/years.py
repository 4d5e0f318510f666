"""Tells the year 2026 from 2026 of something."""

from presidio_co.numeric_guard.dates import LIKELY_YEARS, MONTH_NAME, TO, YEAR
from presidio_co.numeric_guard.language import GAP, LETTER
from presidio_co.numeric_guard.window import Window

_POSSIBLE = range(1900, 2101)
_LONGEST_STEP = 5

_ENDS = rf"(?! [.,']?[0-9] | {LETTER} )"
_YEARS = rf"(?P<year> [12][0-9]{{3}} ) (?: [ ]?[-–/~][ ]? {YEAR} | [-–/] [0-9]{{2}} )? {_ENDS}"
_NEXT_IN_A_SERIES = rf"[0-9]{{4}} (?: {TO} | ,[ ] ) ({YEAR}) {_ENDS}"
_RANGE_OF_AMOUNTS = rf"(?: {TO} | {GAP} <changed_to> {GAP} ) [$€£]? (?P<other> [0-9]{{1,9}} (?: [.,][0-9]{{3}} )* )"
_NAMED = rf"""
    (?<= (?: {MONTH_NAME} ,? | <quarter> | \b[qthsk][1-4] | \b[1-4][qths] | <week> [ ] [0-9]{{1,2}} )
         (?: {GAP} <of> )? (?: {GAP} | [-/] )?
       | (?<! <recurring> {GAP} ) <year_word> [*]{{0,2}} :? {GAP} )
  | [0-9]{{4}} [ ] [qh][1-4] \b
"""
_AFTER_A_QUANTITY = rf"""
    (?<= <quantity_cue> \.? {GAP}
       | <quantity> [^.,;\n0-9]{{0,30}} <copula> {GAP}
       | (?: <quantity> | <counted> | <unit> | [0-9]{{4}} ) [*]{{0,2}} : {GAP}
       | [=<>≈~×+] [ ]? (?<! \n>[ ]? | ->[ ]? ) | [ (][-–] )
"""
_AFTER_A_COMMA = rf"(?<= {MONTH_NAME} , {GAP} )"
_AFTER_A_CUE = rf"(?<= <year_cue> {GAP} )"
_AFTER_A_LINK = rf"(?<= <year_link> \.? {GAP} | {YEAR} ,[ ] )"
_STANDS_ALONE = r"(?<= \n[ *#-]{0,8} | \( ) [0-9]{4} [*]{0,2} (?: [\n:)] | \Z )"
_FILLS_A_CELL = r"(?<= \| [ *]{0,8} ) [0-9]{4} [ *]{0,40} (?: [|\n] | \Z )"


def year(window: Window) -> int | None:
    """Where the year, or the span of years, ends."""
    match = window.match(_YEARS)
    if not match or window.measures(match.end()):
        return None
    number = int(match["year"])
    return match.end() if _opens_a_series(window, number) or _reads_as_a_year(window, number, match.end()) else None


def _opens_a_series(window: Window, number: int) -> bool:
    """As in `1960-1961` and `2024 y 2025`."""
    following = window.match(_NEXT_IN_A_SERIES)
    return bool(following and 0 < int(following[1]) - number <= _LONGEST_STEP and not window.counts(following.end()))


def _reads_as_a_year(window: Window, number: int, end: int) -> bool:
    if window.match(_AFTER_A_COMMA) and window.counts(end) and not _may_open_a_clause(window, number):
        return False
    if window.match(_NAMED):
        return number in _POSSIBLE or (number < _POSSIBLE.stop and not window.counts(end))
    if number not in _POSSIBLE or window.match(_AFTER_A_QUANTITY):
        return False
    if window.heading is not None and window.match(_FILLS_A_CELL):
        is_first_cell = bool(window.match(r"(?<= \n [ ]? \| [ *]{0,8} )"))
        return is_first_cell or bool(window.language.pattern("<year_column>").search(window.heading))
    if _opens_a_range_of_amounts(window, number, end):
        return False
    if window.match(_AFTER_A_CUE):
        return window.language.bare_subjects or not window.counts(end)
    if window.counts(end):
        return False
    if number in LIKELY_YEARS or window.match(_STANDS_ALONE):
        return True
    return number != 2000 and bool(window.match(_AFTER_A_LINK))


def _may_open_a_clause(window: Window, number: int) -> bool:
    """As in `on June 12, 2026 orders rose`, unlike `el 4 de marzo, 2026 dosis`."""
    return window.language.bare_subjects and number in LIKELY_YEARS


def _opens_a_range_of_amounts(window: Window, number: int, end: int) -> bool:
    """As in `entre 2000 y 3000 unidades` and `de 2030 a 1985 unidades`, unlike `en 2025 y 300 unidades más`."""
    amounts = window.match(_RANGE_OF_AMOUNTS, end)
    if not amounts or not window.counts(amounts.end()):
        return False
    other = amounts["other"]
    is_alike = len(other) == 4 and abs(int(other) - number) > _LONGEST_STEP and "$" not in amounts[0]
    return number % 50 == 0 or (is_alike and not window.match(_AFTER_A_CUE))
