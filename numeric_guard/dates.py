"""Dates, week numbers, quarters and decades."""

from presidio_co.numeric_guard.language import GAP, LETTER
from presidio_co.numeric_guard.rule import Rule
from presidio_co.numeric_guard.window import Window

DAY = r"(?: (?: 3[01] | [12][0-9] | 0?[1-9] ) (?![0-9]) )"
MONTH = r"(?: (?: 1[0-2] | 0?[1-9] ) (?![0-9]) )"
YEAR = r"(?: (?: 1[89] | 2[01] ) [0-9]{2} (?![0-9]) )"
WEEK = r"(?: (?: 5[0-3] | [1-4][0-9] | 0?[1-9] ) (?![0-9]) )"
TO = rf"(?: [ ]?[-–—~][ ]? | {GAP} <to> {GAP} )"
MONTH_NAME = r"(?: <month> | <short_month> \.? )"
# With no word to go by, only these read as years. 2000 is more often a round amount.
LIKELY_YEARS = frozenset(range(1980, 2041)) - {2000}

_NTH = r"(?: <ordinal> | ° | <dot> )"
_DAY_AND_MONTH = rf"(?: {DAY} / {MONTH} | {MONTH} / {DAY} )"
_CLOCK = r"(?: t [0-9]{2} (?: :?[0-9]{2} ){0,2} (?: [.,][0-9]{1,9} )? (?: z | [-+][0-9]{2} (?: :?[0-9]{2} )? )? )"
_DAYS = rf"{DAY} {_NTH}? (?: (?: (?: ,[ ] {DAY} {_NTH}? ){{0,5}} {TO} | / ) {DAY} {_NTH}? )?"
_RUN = rf"(?: {DAY} {_NTH}? (?: [-–] {DAY} {_NTH}? )? )"
_RUNS = rf"(?= [0-9]+ \.? [-–] ) {_RUN} (?: ,[ ] {_RUN} ){{0,5}} {GAP} <to> {GAP} {_RUN}"
_AFTER_A_MONTH = rf"(?<= (?<! <within> {GAP} ) {MONTH_NAME} (?: {GAP} | / ) )"
_DAYS_OF_A_MONTH = rf"{_DAYS} (?: {GAP} (?: <of> {GAP} )? | [-/.] )? {MONTH_NAME}"


def _ends_a_sentence(window: Window, end: int) -> bool:
    """As in `Es fehlen noch 3. Mai war besser`. Danish gives a month a capital only at the start of a sentence."""
    stop = window.match(r"[0-9]+ \. [ ]")
    if not stop or not window.cased[stop.end() : end][:1].isupper():
        return False
    is_bare = window.match(rf"(?<= {LETTER} [ ] ) (?<! (?: <date_cue> | <weekday> | <to> | <copula> | <within> ) [ ] )")
    return bool(window.match(rf"(?<= <count_cue> {GAP} )") or (window.language.code == "da" and is_bare))


def _is_no_date(window: Window, end: int) -> bool:
    return window.is_priced() or _may_is_a_verb(window, end) or _ends_a_sentence(window, end)


def _may_is_a_verb(window: Window, end: int) -> bool:
    """As in `5 may be late`."""
    is_verb = window.language.code == "en" and window.cased.endswith(" may", 0, end)
    return is_verb and bool(window.match(r"[ ] (?! (?:at|to|and) \b ) [a-z]", end))


def _has_a_unit(window: Window, end: int) -> bool:
    return window.is_priced() or bool(window.match(rf"{GAP}? (?: <percent> | <currency> (?![ ]?[0-9]) )", end))


def _has_no_year(window: Window, end: int) -> bool:
    """As in `on October 3, 2000 rolls`."""
    return window.measures(end) or (int(window.text[end - 4 : end]) not in LIKELY_YEARS and window.counts(end))


def _is_no_day(window: Window, end: int) -> bool:
    """As in `entre el 10 y el 15 %` and `el 1 de cada 4`."""
    share = rf"{TO} (?: <day_cue> {GAP} )? [0-9]+ (?: [.,][0-9]+ )? {GAP}? <percent> | {GAP} <out_of> {GAP} [0-9]"
    return window.counts(end) or bool(window.match(share, end))


NUMERIC_DATES = (
    # 2026-09-03, with or without a time
    Rule(rf"{YEAR} (?P<mark>[-/.]) {MONTH} (?P=mark) {DAY} {_CLOCK}?"),
    Rule(rf"{YEAR} -? w {WEEK} (?: -[1-7] )? | {YEAR} - [qth][1-4] | [0-9]{{8}} {_CLOCK}"),
    # 03/09/2026, 3. 9. 2026, 9-3-26, 3/9-2026
    Rule(
        rf"""(?: {DAY} [ ]?[-/.][ ]? {MONTH} | {MONTH} [-/.] {DAY} ) [ ]?[-/.][ ]? {YEAR}
           | (?: {DAY} (?P<mark>[-/.]) {MONTH} | {MONTH} (?P<mark>[-/.]) {DAY} ) (?P=mark) [0-9]{{2}}""",
        unless=Window.measures,
    ),
    # 3-5/9/2026, 14./15.10., 28/2-1/3
    Rule(
        rf"""{DAY} (?: <dot>? {TO} | <dot> / ) {DAY} (?P<mark>[/.]) {MONTH} (?P=mark) (?: {YEAR} | [0-9]{{2}} )?
           | {_DAY_AND_MONTH} (?: [ ]?[-–][ ]? | {GAP} <until> {GAP} ) {_DAY_AND_MONTH} (?: / {YEAR} | /[0-9]{{2}} )?
           | (?<= <range_start> {GAP} ) {_DAY_AND_MONTH} {TO} {_DAY_AND_MONTH} (?: / {YEAR} )?
           | {_DAY_AND_MONTH} ,[ ]? {YEAR}""",
        unless=Window.measures,
    ),
    # 2026-09, 9/2026, 09. 2026
    Rule(
        rf"""{YEAR} (?: [ ]{{0,2}}/[ ]{{0,2}} | [ ]?- | [ ]?-[ ]{{1,2}}(?=0) | <dot> (?=0) ) {MONTH}
           | {MONTH} (?: [ ]{{0,2}}/[ ]{{0,2}} | [-.] | -[ ] | (?<=0[1-9]) [ ]?[-.][ ]{{0,2}} )
             (?=19|20) {YEAR} (?<!2000)""",
        unless=Window.counts,
    ),
    # 3/4 is a fraction and 3.4 a decimal, until something says that it is a date.
    Rule(
        rf"""(?<= (?: <date_cue> | <weekday> ) [.,:]? {GAP} ) {_DAY_AND_MONTH}
             (?: {TO} {_DAY_AND_MONTH} (?!/) )?
           | (?= 0 | [0-9]{{1,2}}/0 | (?: 1[3-9] | [23][0-9] ) / ) {_DAY_AND_MONTH}
           | (?= 0 | [0-9]{{2}}-0 ) {DAY} - {MONTH}
           | (?: {_DAY_AND_MONTH} | {DAY} - {MONTH} ) (?= ,? {GAP} (?: <clock_cue> | <clock_word> ) \.? [ ] [0-9] )
           | (?<= (?: <day_cue> | <ordinal_cue> | <weekday> ) \.? ,? {GAP} )
             {DAY} (?: - {MONTH} | <dot> {MONTH} | <dot> [ ] {MONTH} \. )""",
        unless=Window.counts,
    ),
    Rule(
        rf"(?: (?<= <date_cue> {GAP} ) | (?! [0-9]\.[0-9]\. (?![ ]?[-–]) ) ) {DAY} <dot> {MONTH} \. (?![0-9])",
        unless=_has_a_unit,
    ),
)

WRITTEN_DATES = (
    # July 6–10 and 13–17, 2-4, 18 y 27 de junio
    Rule(rf"{_AFTER_A_MONTH} {_RUNS} | {_RUNS} {GAP} (?: <of> {GAP} )? {MONTH_NAME}", unless=Window.counts),
    # 3 de mayo del 98, 3-may-26
    Rule(rf"{_DAYS_OF_A_MONTH} (?: [-/]? | {GAP} (?: <of> {GAP} )? ) [0-9]{{2}} (?![:0-9])", unless=Window.counts),
    # 3 de mayo, 16.-22. november, 1, 8 y 15 de julio
    Rule(_DAYS_OF_A_MONTH, unless=_is_no_date),
    # 2026-sep-03, 20 de este mes, from 13 to the 15th of July
    Rule(rf"{YEAR} [-/] {MONTH_NAME} (?: [-/] {DAY} )?"),
    Rule(rf"{_DAYS} {GAP} <this_month>", unless=_has_a_unit),
    Rule(rf"(?<= <range_start> {GAP} ) {DAY} {GAP} <until> {GAP} {_DAYS_OF_A_MONTH}"),
    # octubre 15 de 2026, on June 12, Nov 27–30
    Rule(rf"(?<= {MONTH_NAME} {GAP}? ) {_DAYS} ,? {GAP} (?: <of> {GAP} )? {YEAR}", unless=_has_no_year),
    Rule(rf"(?<= (?: <date_cue> | <weekday> ,? ) {GAP} {MONTH_NAME} {GAP} ) {_DAYS}", unless=Window.measures),
    Rule(rf"{_AFTER_A_MONTH} {_DAYS}", unless=Window.counts),
    Rule(rf"{_AFTER_A_MONTH} {DAY}", unless=Window.counts),
    # jun/26, mes 9 de 2026
    Rule(rf"(?<= {MONTH_NAME} / ) [0-9]{{2}}", unless=Window.measures),
    Rule(rf"(?<= <month_word> {GAP} ) {MONTH} (?= {GAP} <of> {GAP} {YEAR} | [.,;)] )", unless=Window.counts),
    # el 15, am 3., lunes 7
    Rule(rf"(?<= (?: <day_cue> | <ordinal_cue> ) \.? {GAP} ) {DAY} <dot>"),
    Rule(rf"(?<= (?: <day_cue> | <weekday> ) \.? {GAP} ) {_DAYS} (?! [:/] | {LETTER} )", unless=_is_no_day),
    # 3rd, 1.º: a small ordinal cannot be told from a day, a week or a quarter.
    Rule(rf"{WEEK} <ordinal>", unless=lambda window, end: window.is_priced()),
)

PERIODS = (
    # semana 37, KW 13–15, but not "esta semana 12 cancelaron"
    Rule(
        rf"""(?<= (?<! <recurring> {GAP} ) <week> \.? {GAP} )
             {WEEK} (?: (?: (?: ,[ ] {WEEK} ){{0,5}} {TO} | / ) {WEEK} )? (?: / {YEAR} )?""",
        unless=Window.counts,
    ),
    Rule(rf"(?<= (?<! <recurring> {GAP} ) <week> \.? {GAP} ) {WEEK}", unless=Window.measures),
    Rule(rf"(?<= (?<! <recurring> {GAP} ) <quarter> {GAP} ) [1-4] (?: {TO} [1-4] )? (?![0-9])", unless=Window.counts),
    Rule(rf"(?<= (?<! <recurring> {GAP} ) <quarter> {GAP} ) [1-4] (?![0-9])", unless=Window.counts),
    # 41. Kalenderwoche, 3. Quartal, 1. og 2. kvartal
    Rule(rf"{WEEK} {_NTH} (?: {TO} {WEEK} {_NTH} )? {GAP}? (?: <week> | <quarter> )", unless=_ends_a_sentence),
    Rule(rf"[2-4] {GAP} <quarter>"),
    # 1T26, 2Q, 1H 2026; in lower case they are tonnes and hours
    Rule(rf"(?: [1-4][QT] | [12][HS] (?=[ ]?'?[0-9]) ) (?: '?[0-9]{{2}} | {YEAR} )? (?!{LETTER})", cased=True),
    # '26, the 90s, los años 80, 1990er
    Rule(r"(?<= [ (\n]' ) [0-9]{2} (?!['0-9])", unless=Window.measures),
    Rule(rf"(?: 19 | 20 )? [0-9]0 '? (?: er | ern | erne ) (?!{LETTER}|-(?!jahr))"),
    Rule(rf"(?: 19 | 20 ) [0-9]0 '?s (?!{LETTER})"),
    Rule(rf"(?<= <decade_cue> {GAP} ) [2-9]0 | (?<= (?: the | early | late | mid ) [ -] ) [2-9]0 '?s", Window.counts),
)
