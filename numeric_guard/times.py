"""Times of day."""

from presidio_co.numeric_guard.dates import TO
from presidio_co.numeric_guard.language import GAP
from presidio_co.numeric_guard.rule import Rule
from presidio_co.numeric_guard.window import Window

_HOUR = r"(?: 2[0-4] | [01]?[0-9] )"
_MINUTE = r"[0-5][0-9]"
_CLOCK = rf"(?: {_HOUR} : {_MINUTE} (?: : {_MINUTE} (?: [.,][0-9]{{1,9}} )? )? )"
_TIME = rf"(?: {_HOUR} (?: [:.]{_MINUTE} ){{0,2}} (?![0-9]) )"
_TIME_OR_DIGITS = rf"(?: {_TIME} | {_HOUR} [ ,]? {_MINUTE} (?![0-9]) )"
_TIMES = rf"{_TIME} (?: {TO} {_TIME} )?"
_AFTER_A_CUE = rf"(?<= (?<! <level> {GAP} ) <clock_cue> {GAP} )"
_SURELY_A_TIME = rf"(?: (?<= :[0-5][0-9] ) | {GAP}? (?: <meridiem> | <day_part> ) )"
_UNTIL = rf"(?: [ ]?[-–][ ]? | {GAP} <until> {GAP} )"
_DATE_ENDS = r"[0-9] [-/.] [0-9]{1,2} [-/.] [0-9]{2,4}"


def _is_no_hour(window: Window, end: int) -> bool:
    """English says `at 5`, but `at 17` is a level."""
    is_past_twelve = window.language.code == "en" and window.match(r"(?: 1[3-9] | 2[0-4] ) (?![:.][0-9])")
    return bool(is_past_twelve) or window.counts(end)


TIMES = (
    # 9 a. m., 8 bis 18 Uhr, 3 de la tarde
    Rule(
        rf"(?: {_TIME} {TO} )? {_TIME_OR_DIGITS} {GAP}? (?: <hour_word> {GAP} )? (?: <meridiem> | <day_part> )",
        unless=lambda window, end: window.is_priced(),
    ),
    # 14:00, 9-17:30, 15h30, 14.30 h
    Rule(rf"(?: {_HOUR} [-–] )? {_CLOCK} (?: z | [-+] {_CLOCK} )?", unless=lambda window, end: window.is_priced()),
    Rule(rf"{_HOUR} h {_MINUTE} (?![a-z]) | (?=[0-9]{{2}}) {_HOUR} \. (?: 00 | 15 | 30 | 45 ) [ ]? (?: h | hs ) \b"),
    # 14 UTC, GMT-5
    Rule(rf"{_TIME} h? [ ] <time_zone> | (?<= <time_zone> [ ]? [-+] ) {_TIME}"),
    # 10 past 4, zwanzig nach 3
    Rule(rf"(?: 5 | 10 | 15 | 20 | 25 ) {GAP} <before_hour> {GAP} {_HOUR}", unless=Window.counts),
    Rule(rf"(?<= <number> {GAP} <before_hour> {GAP} ) {_HOUR}", unless=Window.counts),
    # kl. 9.30, halb 4
    Rule(rf"(?<= <clock_word> \.? {GAP}? ) (?: {_TIMES} | {_HOUR} {_MINUTE} )", unless=Window.measures),
    Rule(rf"(?<= <clock_word> \.? {GAP}? ) {_TIME}", unless=Window.measures),
    Rule(rf"(?<= [0-9] [ ] uhr [ ] ) {_MINUTE}", unless=Window.counts),
    # a las 15 horas, a las 4 y 30, at 9
    Rule(rf"{_AFTER_A_CUE} {_TIMES} {GAP}? <hour_word>"),
    Rule(rf"{_AFTER_A_CUE} {_HOUR} {GAP} <clock_link> {GAP} (?: {_MINUTE} | 5 )", unless=Window.counts),
    Rule(rf"{_AFTER_A_CUE} {_TIMES}", unless=_is_no_hour),
    Rule(rf"{_AFTER_A_CUE} {_TIME}", unless=_is_no_hour),
    # from 5 to 7:30, 8am until 6, el lunes de 9 a 11
    Rule(rf"(?<= <range_start> {GAP} ) {_TIME} (?: {TO} | {GAP} <until> {GAP} ) {_TIME} (?= {_SURELY_A_TIME} )"),
    Rule(
        rf"(?<= (?: [0-9][:h][0-5][0-9] | [0-9][ ]? <meridiem> \.? ) {_UNTIL} ) {_TIME} (?: [ ]?h\b )?",
        unless=Window.counts,
    ),
    Rule(
        rf"(?<= (?: <weekday> | <schedule> | {_DATE_ENDS} ) [,:]? {GAP} <range_start> {GAP} ) {_TIME} {TO} {_TIME}",
        unless=Window.counts,
    ),
    # open 9–5, lørdag 10-14
    Rule(rf"(?<= (?: <weekday> | <open> ) \.? {GAP} ) {_TIME} [-–] {_TIME}", unless=Window.counts),
    # 09.30; 14.05 where the full stop is no decimal mark
    Rule(
        rf"""(?: 0[0-9] \. | (?=[0-9]{{2}}) {_HOUR} <dot>
               | (?<= (?: <weekday> \.? | {_DATE_ENDS} ) ,?[ ] ) [012][0-9] \. )
             {_MINUTE}""",
        unless=Window.counts,
    ),
)
