"""Finds the figures of a text that may arrive in pieces.

Each number is judged from a window that the text alone defines: a fixed stretch behind it and, ahead of it, the words
that could still belong to it and one more. The scanner waits until that window is complete and shows the rules nothing
else, so no rule can make the result depend on where the text was split.
"""

import functools
import re
from decimal import Decimal

import regex

from presidio_co.numeric_guard import spelled
from presidio_co.numeric_guard.allowed import allowed_values
from presidio_co.numeric_guard.figures import Figure, Setting, read_figures
from presidio_co.numeric_guard.folding import INVISIBLE, fold
from presidio_co.numeric_guard.json_replies import JsonTracker, read_json_number, unescaped
from presidio_co.numeric_guard.language import LETTER, Language, any_of
from presidio_co.numeric_guard.non_figures import non_figure_end
from presidio_co.numeric_guard.numerals import FRACTIONS
from presidio_co.numeric_guard.plain import plain_reader
from presidio_co.numeric_guard.tables import TableTracker
from presidio_co.numeric_guard.window import Window

BEHIND = 120
AHEAD = 200
_SETTING_AHEAD = 48

# The lists whose words a rule may have to see past.
_INNER_WORDS = (
    *("month", "short_month", "of", "to", "meridiem", "hour_word", "day_part", "clock_link", "before_hour"),
    *("this_month", "until", "clock_cue", "clock_word", "number", "number_link", "point", "scale", "short_scale"),
    *("day_cue", "out_of", "changed_to"),
)
_PHRASES = ("percent", "unit", "counted", "idiom")
_WORD = regex.compile(rf"{LETTER}+")
_WORD_OR_STOP = regex.compile(rf"(?P<word>{LETTER}+)|[^0-9 .,:'/*_%$€£+°@&#~)\\{FRACTIONS}{INVISIBLE}–—-]")
_CLAUSE_END = re.compile(r'[\n;!?|"]|[.,] ')

_URL = r"/ (?<= :// | [a-z0-9]\.(?:com|org|net|io|app|co|es|dk|de|eu|gov|edu)/ ) | \. (?<= \bwww\. )"
_REST_OF_URL = re.compile(r"""[^\s<>"|)\]*`]*""")
_PHONE = re.compile(
    r"""(?<![$€£])(?<![$€£][ ]) (?: 57[ ]\(? | 57 )?
        (?: (?: 3[0-9]{2} | 60[1-8] | 01[ -]?8000 ) \)? (?: [ -]?[0-9] ){6,7} | [2-8][0-9]{2} - [0-9]{4} )
        (?! [.,]?[0-9] )""",
    re.VERBOSE,
)


class Scanner:
    """`with_settings` gives each figure the words around it, and reads phones and small numbers in words."""

    def __init__(self, language: Language, *, allow: tuple[str, ...] = (), with_settings: bool = False) -> None:
        self._language = language
        self._with_settings = with_settings
        self._allowed = allowed_values(allow) or None
        self._candidate = _candidate_pattern(language)
        self._start = _start_pattern(language, with_settings)
        self._plain = plain_reader(language)
        self._inner_words = _inner_words(language)
        self._table = TableTracker()
        self._json = JsonTracker()
        self._cased = self._text = "\n"  # so that the first line starts like any other
        self._offset = -1
        self._at = self._tracked = 1
        self._in_url = self._may_have_a_table = False

    @property
    def settled(self) -> int:
        """The offset before which no further figure can start."""
        return self._offset + self._at

    def feed(self, chunk: str, *, last: bool = False) -> list[Figure]:
        """The figures that this chunk settles, with offsets in the whole text."""
        self._append(fold(chunk))
        figures: list[Figure] = []
        while (not self._in_url or self._leave_url()) and (at := self._next_number(last)) is not None:
            if self._json.may_be_json:
                self._track()
            if self._allowed and (end := self._allowed.end_of(self._text, at, last=last)):
                if end > len(self._text):
                    break
                self._at = end
            elif read := self._read(at, last):
                self._at = read[0]
                figures += read[1]
            else:
                break
        return figures

    def _append(self, folded: str) -> None:
        self._track()
        self._may_have_a_table |= "|" in folded
        forgotten = max(0, self._at - BEHIND)
        self._cased = self._cased[forgotten:] + folded
        self._text = self._text[forgotten:] + folded.lower()
        self._offset += forgotten
        self._at = self._tracked = self._at - forgotten

    def _track(self) -> None:
        if self._tracked < self._at:
            self._table.advance(self._text[self._tracked : self._at])
            self._json.advance(self._cased[self._tracked : self._at])
            self._tracked = self._at

    def _leave_url(self) -> bool:
        if rest := _REST_OF_URL.match(self._text, self._at):
            self._at = rest.end()
        self._in_url = self._at == len(self._text)
        return not self._in_url

    def _next_number(self, last: bool) -> int | None:
        """Moves on to the next number or its minus sign, and says where its first digit or word is."""
        text = self._text
        while candidate := self._candidate.search(text, self._at):
            self._at = at = candidate.start()
            if text[at] in "0123456789":
                return at
            start = self._start.match(text, at, partial=not last)
            if not start or (text[at - 1 : at + 1] in (",-", ",–") and not self._is_a_json_value()):  # as in 500,-600,-
                self._at += 1
            elif start.partial:
                return None
            elif not start["url"]:
                return start.start("digit") if start["digit"] else at
            elif not self._leave_url():
                return None
        # The last word may yet become a number.
        unfinished = None if last else self._start.search(text, max(self._at, len(text) - 20), partial=True)
        self._at = unfinished.start() if unfinished else len(text)
        return None

    def _is_a_json_value(self) -> bool:
        self._track()
        return self._json.is_json and not self._json.in_string

    def _read(self, at: int, last: bool) -> tuple[int, list[Figure]] | None:
        """Where the number ends, and its figures. None until there is text enough."""
        text = self._text
        is_plain = at == self._at and not self._json.is_json
        read = self._plain.read(text, at, self._offset) if is_plain else None
        if is_plain and not read and self._with_settings:
            read = self._plain.read_small_word(text, at, self._offset)
        if not read or (self._with_settings and _PHONE.match(text, at)):
            horizon = self._horizon(at)
            if horizon > len(text) and not last:
                return None
            read = self._read_by_rules(at, horizon)
        end, figures = read
        if not self._with_settings or not figures:
            return read
        stop = _CLAUSE_END.search(text, end, end + _SETTING_AHEAD)
        if not stop and end + _SETTING_AHEAD > len(text) and not last:
            return None
        if self._may_have_a_table:
            self._track()
        before, after = text[max(0, at - BEHIND) : at], text[end : stop.end() if stop else end + _SETTING_AHEAD]
        setting = Setting(before, text[at:end], after, self._table.heading)
        return end, [Figure._make((*figure[:-1], setting)) for figure in figures]

    def _horizon(self, at: int) -> int:
        """Where the window ends. That is past the end of the text for as long as more text could move it."""
        for found in _WORD_OR_STOP.finditer(self._text, at, at + AHEAD):
            if not found["word"]:
                return found.end()
            is_attached = found.start() == at or self._text[found.start() - 1] != " "
            if not is_attached and found["word"] not in self._inner_words:
                return min(found.end() + 1, at + AHEAD)
        return at + AHEAD

    def _read_by_rules(self, at: int, horizon: int) -> tuple[int, list[Figure]]:
        self._track()
        left = max(0, at - BEHIND)
        cased, text = self._cased[left:horizon], self._text[left:horizon]
        if self._json.in_string and "\\" in text:
            cased, text = unescaped(cased), unescaped(text)
            if text[at - left] != self._text[at]:
                return at + 1, []
        window = Window(cased, text, at - left, self._language, self._table.heading)
        end, figures = self._figures_in(window, minus=self._at - left if self._at < at else None)
        shift = self._offset + left
        return left + end, [figure._replace(start=figure.start + shift, end=figure.end + shift) for figure in figures]

    def _figures_in(self, window: Window, minus: int | None) -> tuple[int, list[Figure]]:
        if window.text[window.at].isalpha():
            end, figure = spelled.read_spelled(window, small=self._with_settings)
            return end, [figure] if figure else []
        if self._is_a_json_value():
            end, figures = read_json_number(window, minus)
            return (end, []) if non_figure_end(window) else (end, figures)
        if self._with_settings and (phone := _PHONE.match(window.text, window.at)) and not window.measures(phone.end()):
            digits = Decimal("".join(filter(str.isdigit, phone[0])))
            return phone.end(), [Figure(window.at, phone.end(), (digits,), is_phone=True)]
        if non_figure := non_figure_end(window):
            return non_figure, []
        return read_figures(window, minus)


def find_figures(text: str, language: Language, *, with_settings: bool = False) -> list[Figure]:
    return Scanner(language, with_settings=with_settings).feed(text, last=True)


@functools.cache
def _candidate_pattern(language: Language) -> re.Pattern[str]:
    """Wherever the start pattern could match, and some places more. `re` finds these far sooner."""
    stems = {re.split("[ \u0300-\u036f]", word)[0] for word in (*language.numbers, *language.words["scale"])}
    shortest = sorted(stem for stem in stems if not any(stem[:end] in stems for end in range(1, len(stem))))
    initials = "".join(sorted({stem[0] for stem in shortest}))
    rests = "|".join(f"(?<={first}){any_of(stem[1:] for stem in shortest if stem[0] == first)}" for first in initials)
    signs = f"0-9{FRACTIONS}/–-"
    return re.compile(
        rf"[.{initials}{signs}](?:(?<![a-z][a-z])(?:(?<=[{signs}])|{rests}|(?<=\.)(?:(?![ \n])|(?<=w\.))))"
    )


@functools.cache
def _start_pattern(language: Language, small_words: bool) -> regex.Pattern[str]:
    """Where a figure or a URL may start. It never looks ahead, so a partial match is exactly the text to hold back."""
    codes = any_of(word for word in language.words["currency"] if len(word) <= 3 and word.isalpha())
    minus = rf"(?<= [\n (\[|*_,:=~≈$€£\"«“{INVISIBLE}] ) [-–] (?: (?: [a-z]{{0,3}}[$€£] | {codes} \.? ) [ ]? )?"
    digit = rf"[0-9{FRACTIONS}] | (?<= [\n ($-] ) \.[0-9]"
    words = spelled.opening(language, small=small_words)
    return language.pattern(rf"(?:{minus})? (?P<digit>{digit}) | (?P<url>{_URL}) | {words}")


@functools.cache
def _inner_words(language: Language) -> frozenset[str]:
    inner = {word for name in _INNER_WORDS for entry in language.words[name] for word in _WORD.findall(entry)}
    leading = {word for name in _PHRASES for entry in language.words[name] for word in _WORD.findall(entry)[:-1]}
    return frozenset(inner | leading)
