"""Finds a value among many strings while reading only the few lines that could hold it.

Every shortcut here only skips work: whether a line holds a figure is always the scanner's decision.
"""

import functools
import itertools
import re
import string
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from presidio_co.numeric_guard.folding import INVISIBLE, fold
from presidio_co.numeric_guard.language import LANGUAGES, Language, any_of, load_language
from presidio_co.numeric_guard.numerals import FRACTIONS, NUMERAL, value_of
from presidio_co.numeric_guard.scanner import find_figures
from presidio_co.numeric_guard.spelled import big_words
from presidio_co.numeric_guard.tables import rows_with_heads

_UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_DATE = r"(?:19|20)[0-9]{2}-(?:0[1-9]|1[0-2])-[0-3][0-9]|[0-3]?[0-9]/[01]?[0-9]/(?:19|20)[0-9]{2}"
_TIMESTAMP = rf"(?:{_DATE})(?:[T ][0-9]{{1,2}}:[0-9:.+-]+Z?)?"
# A column of these has every small number in it, and never a figure.
_IS_OPAQUE = re.compile(rf"{_TIMESTAMP}|{_UUID}|[0-9a-f]{{24,128}}").fullmatch

_PAGE_LINES = 64
_LONGEST_TO_SKIM = 500  # a line is skimmed at every lookup, but read only once
_ONLY_DIGITS = bytes(byte if chr(byte) in "0123456789\n" else ord(" ") for byte in range(256))
_DIGIT = re.compile(rf"[\d{FRACTIONS}]")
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
    return re.compile(any_of({word for code in LANGUAGES for word in big_words(load_language(code))}))


class _Page:
    """Some lines and their keys. A set for each page is much quicker to build than a list for each key."""

    def __init__(self, lines: list[str], digits: list[bytes]) -> None:
        self._lines, self._digits = lines, digits
        self.keys = frozenset(_keys(b" ".join(digits)))

    def lines_under(self, key: bytes) -> list[str]:
        pairs = zip(self._lines, self._digits, strict=True)
        return [line for line, digits in pairs if digits.find(key) >= 0 and key in _keys(digits)]


class TextIndex:
    """Lines by the significant digits of their numerals: `$1.500`, `1,5 millones` and `PR0015` are all under 15."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._scale = re.compile(rf"[0-9][ *_-]*(?:[kmb]|{any_of(language.exponents)})")
        self._pages: list[_Page] = []
        self._table_heads: defaultdict[str, set[str]] = defaultdict(set)
        self._read: set[str] = set()
        self._present: set[Decimal] = set()
        self._exhausted: set[Decimal] = set()  # magnitudes that no unread line can hold

    def add(self, texts: Iterable[str]) -> None:
        self._exhausted.clear()
        joined = "\n\n".join(text for text in texts if text[:1] not in string.hexdigits or not _IS_OPAQUE(text))
        for row, head in rows_with_heads(joined):
            self._table_heads[row].add(head)
            self._read.discard(row)
        if lines := list(filter(None, joined.split("\n"))):
            self._add_lines(lines)

    def _add_lines(self, lines: list[str]) -> None:
        plain = _REST_OF_A_TIMESTAMP.sub(" ", _plain("\n".join(lines)))
        digits = plain.encode(errors="replace").translate(_ONLY_DIGITS, delete=b".,'").split(b"\n")
        for number in _lines_with(_SPACED_OR_LISTED, plain):
            digits[number] = b" ".join(map(_digits, _numerals(_plain(lines[number]))))
        for start in range(0, len(lines), _PAGE_LINES):
            self._pages.append(_Page(lines[start : start + _PAGE_LINES], digits[start : start + _PAGE_LINES]))
        for number in _lines_with(self._words_with_a_value(plain), plain):
            self._learn(lines[number])

    def __contains__(self, value: Decimal) -> bool:
        magnitude = value.copy_abs()
        if magnitude not in self._exhausted:
            key = _digits(f"{magnitude:f}").strip(b"0")
            for line in (line for page in self._pages if key in page.keys for line in page.lines_under(key)):
                if value in self._present:
                    return True
                if line not in self._read and self._may_spell(line, magnitude):
                    self._learn(line)
            self._exhausted.add(magnitude)
        return value in self._present

    def _may_spell(self, line: str, magnitude: Decimal) -> bool:
        """Without a scale, 850 is not 85."""
        if len(line) > _LONGEST_TO_SKIM:
            return True
        plain = _plain(line)
        values = (value_of(numeral, self._language.decimal_mark) for numeral in _numerals(plain))
        return magnitude in values or bool(self._scale.search(plain))

    def _learn(self, line: str) -> None:
        if line in self._read:
            return
        self._read.add(line)
        for head in self._table_heads.get(line, [""]):
            for figure in find_figures(head + line, self._language):
                self._present.update(value.copy_negate() if figure.sign < 0 else value for value in figure.values)

    def _words_with_a_value(self, plain: str) -> list[re.Pattern[str]]:
        words = [word for word in (*big_words(self._language), *FRACTIONS) if word in plain]
        # A scale word right after digits, with no number after it, changes only their zeros.
        more = any_of(f" {link} " for link in self._language.words["number_link"])
        return [
            re.compile(word if word in FRACTIONS else rf"{word}(?:(?<![0-9] {word})|(?=\.? [0-9]|{more}))")
            for word in words
        ]


def _plain(text: str) -> str:
    return fold(text).lower().replace(INVISIBLE, "")


def _digits(numeral: str) -> bytes:
    return numeral.encode().translate(_ONLY_DIGITS).replace(b" ", b"")


def _keys(digits: bytes) -> Iterator[bytes]:
    return map(bytes.strip, digits.split(), itertools.repeat(b"0"))


def _numerals(plain: str) -> Iterator[str]:
    """Each numeral, whole and in the pieces that a list, or a date or abbreviation before it, would leave."""
    for numeral in NUMERAL.findall(plain):
        yield numeral
        if not numeral.isdigit():
            yield from filter(None, (numeral.lstrip("."), *numeral.split(","), *numeral.split(" ", 1)))


def _lines_with(patterns: Iterable[re.Pattern[str]], text: str) -> set[int]:
    starts = sorted(match.start() for pattern in patterns for match in pattern.finditer(text))
    return set(itertools.accumulate(text.count("\n", *span) for span in itertools.pairwise([0, *starts])))
