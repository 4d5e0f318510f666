"""Finds a value among many strings while reading only the few lines that could hold it.

Every shortcut here only skips work: whether a line holds a figure is always the scanner's decision.
"""

import functools
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from presidio_co.numeric_guard.folding import INVISIBLE, fold
from presidio_co.numeric_guard.language import LANGUAGES, Language, any_of, load_language
from presidio_co.numeric_guard.numerals import EXACT, FRACTIONS, NUMERAL, value_of
from presidio_co.numeric_guard.scanner import find_figures
from presidio_co.numeric_guard.spelled import big_words
from presidio_co.numeric_guard.tables import rows_with_heads

_PAGE_LINES = 128
_LONGEST_TO_SKIM = 500  # a line is skimmed at every lookup, but read only once
_ONLY_DIGITS = bytes(byte if chr(byte) in "0123456789\n" else ord(" ") for byte in range(256))
_NOT_DIGITS = bytes(byte for byte in range(256) if chr(byte) not in "0123456789")
_DIGIT = re.compile(rf"[\d{FRACTIONS}]")
_PADDED_CODE = re.compile(r"(?<=[a-z])0[0-9]{2,}+(?![.,'][0-9])")  # a column of PR0017 has every small number in it
# The patterns that run over all the lines at once start with a literal, which lets `re` skip ahead.
_REST_OF_A_TIMESTAMP = re.compile(
    r"-(?<=[12][09][0-9][0-9]-)(?:0[1-9]|1[0-2])-[0-3][0-9](?:[t ][0-2][0-9](?::[0-5][0-9])+z?)?\b"
)
_SPACED_OR_LISTED = (
    re.compile(r" (?<=[0-9] )[0-9]{3}(?![0-9])"),
    re.compile(r",(?<=[0-9],)[0-9]+(?:,[0-9]|\.[0-9])"),
    re.compile(r",(?<=[0-9],)(?=[0-9])(?:(?<=\.[0-9],)|(?<=\.[0-9]{2},)|(?<=[0-9]{4},))"),
)


def may_hold_a_figure(text: str) -> bool:
    """In any language."""
    return bool(_DIGIT.search(text) or _big_word_of_any_language().search(text.lower()))


@functools.cache
def _big_word_of_any_language() -> re.Pattern[str]:
    return re.compile(any_of({word for code in LANGUAGES for word in _telling_words(load_language(code))}))


def _telling_words(language: Language) -> frozenset[str]:
    """Every figure in words holds one of these."""
    return big_words(language) | language.words["percent"] - {"%"}


class _Page:
    """Some lines and their keys. A set for each page is much quicker to build than a list for each key."""

    def __init__(self, lines: list[str], digits: list[bytes]) -> None:
        keys = list(map(bytes.strip, b" ; ".join(digits).split(), itertools.repeat(b"0")))
        self.keys = frozenset(keys)
        self._lines = lines
        self._in_order = b" ".join([b"", *keys, b""])  # with ; between the lines

    def lines_under(self, key: bytes) -> Iterator[str]:
        *before_each, _ = self._in_order.split(b" %b " % key)
        return map(self._lines.__getitem__, itertools.accumulate(part.count(b";") for part in before_each))


class TextIndex:
    """Lines by the significant digits of their numerals: `$1.500`, `1,5 millones` and `PR0015` are all under 15."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._scale = re.compile(rf"[0-9][ *_-]*+(?:[kmb]|e[-+]?[0-9]|{any_of(language.exponents)})")
        self._pages: list[_Page] = []
        self._table_heads: defaultdict[str, set[str]] = defaultdict(set)
        self._read: set[str] = set()
        self._present: set[Decimal] = set()
        self._exhausted: set[Decimal] = set()  # magnitudes that no unread line can hold

    def add(self, texts: list[str]) -> None:
        self._exhausted.clear()
        joined = "\n".join(texts)
        if "|" in joined:
            for row, head in rows_with_heads("\n\n".join(texts)):
                self._table_heads[row].add(head)
                self._read.discard(row)
        lines = texts if joined.count("\n") < len(texts) else joined.split("\n")
        plain = _plain(joined)
        if "-" in plain:
            plain = _REST_OF_A_TIMESTAMP.sub(" ", plain)
        digits = plain.encode(errors="replace").translate(_ONLY_DIGITS, delete=b".,'").split(b"\n")
        for number in _lines_with(_SPACED_OR_LISTED, plain):
            digits[number] = b" ".join(map(_digits, _numerals(_plain(lines[number]))))
        for start in range(0, len(lines), _PAGE_LINES):
            self._pages.append(_Page(lines[start : start + _PAGE_LINES], digits[start : start + _PAGE_LINES]))
        for number in _lines_with(self._words_with_a_value(plain), plain):
            self._learn(lines[number])

    def __contains__(self, value: Decimal) -> bool:
        magnitude = value.copy_abs()
        if value not in self._present and magnitude not in self._exhausted:
            digits = _digits(f"{magnitude.normalize(EXACT):f}")
            key = digits.strip(b"0")
            for line in (line for page in self._pages if key in page.keys for line in page.lines_under(key)):
                if value in self._present:
                    return True
                if line not in self._read and self._may_spell(line, magnitude, digits):
                    self._learn(line)
            self._exhausted.add(magnitude)
        return value in self._present

    def _may_spell(self, line: str, magnitude: Decimal, digits: bytes) -> bool:
        """Without a scale, 850 is not 85."""
        if len(line) > _LONGEST_TO_SKIM:
            return True
        plain = _PADDED_CODE.sub(" ", _plain(line))
        if self._scale.search(plain):
            return True
        # Most lines under a key have other zeros, and can be passed over without reading a numeral.
        if digits.lstrip(b"0") not in _digits(plain):
            return False
        return magnitude in (value_of(numeral, self._language.decimal_mark) for numeral in _numerals(plain))

    def _learn(self, line: str) -> None:
        if line in self._read:
            return
        self._read.add(line)
        for head in self._table_heads.get(line, [""]):
            for figure in find_figures(head + line, self._language):
                self._present.update(value.copy_negate() if figure.sign < 0 else value for value in figure.values)

    def _words_with_a_value(self, plain: str) -> list[re.Pattern[str]]:
        words = _those_in(plain, (*_telling_words(self._language), *FRACTIONS))
        # A scale word right after digits, with no number after it, changes only their zeros.
        more = any_of(f" {link} " for link in self._language.words["number_link"])
        return [
            re.compile(word if word in FRACTIONS else rf"{word}(?:(?<![0-9] {word})|(?=\.? [0-9]|{more}))")
            for word in words
        ]


def _plain(text: str) -> str:
    return fold(text).lower().replace(INVISIBLE, "")


def _digits(text: str) -> bytes:
    return text.encode(errors="replace").translate(None, delete=_NOT_DIGITS)


def _those_in(text: str, words: Iterable[str]) -> list[str]:
    """Where `mil` is absent, so is `millones`, which saves a pass over the text."""
    present: list[str] = []
    absent: list[str] = []
    for word in sorted(words, key=len):
        is_present = not any(part in word for part in absent) and word in text
        (present if is_present else absent).append(word)
    return present


def _numerals(plain: str) -> Iterator[str]:
    """Each numeral, whole and in the pieces that a list, or a date or abbreviation before it, would leave."""
    for numeral in NUMERAL.findall(plain):
        yield numeral
        if not numeral.isdigit():
            yield from filter(None, (numeral.lstrip("."), *numeral.split(","), *numeral.split(" ", 1)))


def _lines_with(patterns: Iterable[re.Pattern[str]], text: str) -> set[int]:
    starts = sorted(match.start() for pattern in patterns for match in pattern.finditer(text))
    return set(itertools.accumulate(text.count("\n", *span) for span in itertools.pairwise([0, *starts])))
