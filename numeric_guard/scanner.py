"""Finds the figures of a text that may arrive in pieces.

Each number is judged from a window that the text alone defines: a fixed stretch behind it and, ahead of it, the words
that could still belong to it and one more. The scanner waits until that window is complete and shows the rules nothing
else, so no rule can make the result depend on where the text was split.
"""

import dataclasses
import functools
import re

import regex

from presidio_co.numeric_guard import spelled
from presidio_co.numeric_guard.figures import Figure, read_figures
from presidio_co.numeric_guard.folding import INVISIBLE, fold
from presidio_co.numeric_guard.language import LETTER, Language, any_of
from presidio_co.numeric_guard.non_figures import non_figure_end
from presidio_co.numeric_guard.numerals import FRACTIONS
from presidio_co.numeric_guard.tables import TableTracker
from presidio_co.numeric_guard.window import Window

BEHIND = 120
AHEAD = 200

# The lists whose words a rule may have to see past.
_INNER_WORDS = (
    *("month", "short_month", "of", "to", "meridiem", "hour_word", "day_part", "clock_link", "before_hour"),
    *("this_month", "until", "clock_cue", "clock_word", "number", "number_link", "point", "scale", "short_scale"),
    *("day_cue", "out_of", "changed_to"),
)
_PHRASES = ("percent", "unit", "counted", "idiom")
_WORD = regex.compile(rf"{LETTER}+")
_WORD_OR_STOP = regex.compile(rf"(?P<word>{LETTER}+)|[^0-9 .,:'/*_%$€£+°@&#~)\\{FRACTIONS}{INVISIBLE}–—-]")

_URL = r"/ (?<= :// | [a-z0-9]\.(?:com|org|net|io|app|co|es|dk|de|eu|gov|edu)/ ) | \. (?<= \bwww\. )"
_REST_OF_URL = re.compile(r"""[^\s<>"|)\]*`]*""")


class Scanner:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._start = _start_pattern(language)
        self._inner_words = _inner_words(language)
        self._table = TableTracker()
        self._cased = self._text = "\n"  # so that the first line starts like any other
        self._offset = -1
        self._at = 1
        self._in_url = False

    @property
    def settled(self) -> int:
        """The offset before which no further figure can start."""
        return self._offset + self._at

    def feed(self, chunk: str, *, last: bool = False) -> list[Figure]:
        """The figures that this chunk settles, with offsets in the whole text."""
        self._append(fold(chunk))
        figures: list[Figure] = []
        while self._leave_url():
            start = self._start.search(self._text, self._at, partial=not last)
            self._advance(start.start() if start else len(self._text))
            if not start or start.partial:
                break
            if start["url"]:
                self._in_url = True
                continue
            at = start.start("digit") if start["digit"] else start.start()
            horizon = self._horizon(at)
            if horizon > len(self._text) and not last:
                break
            figures += self._read(at, horizon, in_digits=bool(start["digit"]))
        return figures

    def _append(self, folded: str) -> None:
        forgotten = max(0, self._at - BEHIND)
        self._cased = self._cased[forgotten:] + folded
        self._text = self._text[forgotten:] + folded.lower()
        self._offset += forgotten
        self._at -= forgotten

    def _advance(self, to: int) -> None:
        self._table.advance(self._text[self._at : to])
        self._at = to

    def _leave_url(self) -> bool:
        if self._in_url and (rest := _REST_OF_URL.match(self._text, self._at)):
            self._advance(rest.end())
            self._in_url = self._at == len(self._text)
        return not self._in_url

    def _horizon(self, at: int) -> int:
        """Where the window ends. That is past the end of the text for as long as more text could move it."""
        for found in _WORD_OR_STOP.finditer(self._text, at, at + AHEAD):
            if not found["word"]:
                return found.end()
            is_attached = found.start() == at or self._text[found.start() - 1] != " "
            if not is_attached and found["word"] not in self._inner_words:
                return min(found.end() + 1, at + AHEAD)
        return at + AHEAD

    def _read(self, at: int, horizon: int, *, in_digits: bool) -> list[Figure]:
        left = max(0, at - BEHIND)
        window = Window(
            self._cased[left:horizon], self._text[left:horizon], at - left, self._language, self._table.heading
        )
        if not in_digits:
            end, figure = spelled.read_spelled(window)
            figures = [figure] if figure else []
        elif non_figure := non_figure_end(window):
            end, figures = non_figure, []
        else:
            end, figures = read_figures(window, minus=self._at - left if self._at < at else None)
        self._advance(left + end)
        shift = self._offset + left
        return [dataclasses.replace(figure, start=figure.start + shift, end=figure.end + shift) for figure in figures]


def find_figures(text: str, language: Language) -> list[Figure]:
    return Scanner(language).feed(text, last=True)


@functools.cache
def _start_pattern(language: Language) -> regex.Pattern[str]:
    """Where a figure or a URL may start. It never looks ahead, so a partial match is exactly the text to hold back."""
    codes = any_of(word for word in language.words["currency"] if len(word) <= 3 and word.isalpha())
    minus = rf"(?<= [\n (\[|*_:=~≈$€£\"«“{INVISIBLE}] ) [-–] (?: (?: [a-z]{{0,3}}[$€£] | {codes} \.? ) [ ]? )?"
    digit = rf"[0-9{FRACTIONS}] | (?<= [\n ($-] ) \.[0-9]"
    return language.pattern(rf"(?:{minus})? (?P<digit>{digit}) | (?P<url>{_URL}) | {spelled.opening(language)}")


@functools.cache
def _inner_words(language: Language) -> frozenset[str]:
    inner = {word for name in _INNER_WORDS for entry in language.words[name] for word in _WORD.findall(entry)}
    leading = {word for name in _PHRASES for entry in language.words[name] for word in _WORD.findall(entry)[:-1]}
    return frozenset(inner | leading)
