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
    Rule(rf"{_TIME} [ ] <time_zone> | (?<= <time_zone> [ ]? [-+] ) {_TIME}"),
    # kl. 9.30, halb 4
    Rule(rf"(?<= <clock_word> \.? {GAP}? ) (?: {_TIMES} | {_HOUR} {_MINUTE} )", unless=Window.measures),
    Rule(rf"(?<= <clock_word> \.? {GAP}? ) (?: {_TIME} | {_MINUTE} )", unless=Window.measures),
    # a las 15 horas, a las 4 y 30, at 9
    Rule(rf"{_AFTER_A_CUE} {_TIMES} {GAP}? <hour_word>"),
    Rule(rf"{_AFTER_A_CUE} {_HOUR} {GAP} <clock_link> {GAP} [0-5]?[0-9]", unless=Window.counts),
    Rule(rf"{_AFTER_A_CUE} {_TIMES}", unless=Window.counts),
    Rule(rf"{_AFTER_A_CUE} {_TIME}", unless=Window.counts),
    # 10 past 4
    Rule(rf"(?: 5 | 10 | 15 | 20 | 25 ) {GAP} <before_hour> {GAP} (?: 1[0-2] | [1-9] )", unless=Window.counts),
)
