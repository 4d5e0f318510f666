"""Finds a value among many strings while reading only the few that could hold it."""

import functools
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from decimal import Decimal

from presidio_co.numeric_guard.folding import INVISIBLE, fold
from presidio_co.numeric_guard.language import LANGUAGES, Language, any_of, load_language
from presidio_co.numeric_guard.numerals import FRACTIONS
from presidio_co.numeric_guard.scanner import find_figures
from presidio_co.numeric_guard.spelled import big_words

_PLAIN_DECIMAL = re.compile(r"[-+]?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+][0-9]{1,3})?")

_END = "\0"
_ONLY_DIGITS = bytes(byte if chr(byte) in f"0123456789{_END}" else ord(" ") for byte in range(256))
# These start with a literal, which lets `re` skip through a megabyte in about a millisecond.
_MONTH_AND_DAY = re.compile(
    r"-(?<=[12][09][0-9][0-9]-)(?:0[1-9]|1[0-2])-[0-3][0-9](?:[t ][0-2][0-9](?::[0-5][0-9])+)?\b"
)
_SPACED_OR_LISTED = (
    re.compile(r" (?<=[0-9] )[0-9]{3}(?![0-9])"),
    re.compile(r",(?<=[0-9],)[0-9]+(?:,[0-9]|\.[0-9]+,[0-9]|\.[0-9]{3})"),
    re.compile(r",(?<=\.[0-9],)[0-9]|,(?<=\.[0-9]{2},)[0-9]"),
)
_DIGIT = re.compile(rf"[\d{FRACTIONS}]")


def may_hold_a_figure(text: str) -> bool:
    """In any language."""
    return bool(_DIGIT.search(text) or _big_word_of_any_language().search(text.lower()))


@functools.cache
def _big_word_of_any_language() -> re.Pattern[str]:
    return re.compile(any_of({word for code in LANGUAGES for word in big_words(load_language(code))}))


class TextIndex:
    """Strings by the significant digits of their numerals: `$1.500`, `1,5 millones` and `PR0015` are all under 15."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._unread: defaultdict[bytes, list[str]] = defaultdict(list)
        self._read: set[str] = set()
        self._values: set[Decimal] = set()

    def add(self, texts: Collection[str]) -> None:
        joined = fold(_END.join([text.replace(_END, " ") for text in texts])).lower().replace(INVISIBLE, "")
        joined = _MONTH_AND_DAY.sub(" ", joined)
        digits = joined.encode(errors="replace").translate(_ONLY_DIGITS, delete=b".,'")
        for text, numerals in zip(texts, digits.split(_END.encode()), strict=False):
            for numeral in numerals.split():
                self._unread[numeral.strip(b"0")].append(text)
        listed = list(texts)
        for number in self._irregular(joined):
            self._learn(listed[number])

    def __contains__(self, value: Decimal) -> bool:
        candidates = self._unread.get("".join(map(str, value.as_tuple().digits)).strip("0").encode(), [])
        while candidates and value not in self._values:
            self._learn(candidates.pop())
        return value in self._values

    def _learn(self, text: str) -> None:
        if text in self._read:
            return
        self._read.add(text)
        if _PLAIN_DECIMAL.fullmatch(text.strip()):
            self._values.add(Decimal(text))
            return
        for figure in find_figures(text, self._language):
            self._values.update(value.copy_negate() if figure.sign < 0 else value for value in figure.values)

    def _irregular(self, joined: str) -> Iterator[int]:
        """The positions in the list of the strings whose digits do not tell their values."""
        words = [word for word in (*big_words(self._language), *FRACTIONS) if word in joined]
        # A scale word right after digits, with no number after it, changes only their zeros.
        patterns = [re.compile(rf"{word}(?:(?<![0-9] {word})|(?= [0-9]| y | and ))") for word in words]
        for pattern in (*_SPACED_OR_LISTED, *patterns):
            number = at = 0
            for match in pattern.finditer(joined):
                number += joined.count(_END, at, match.start())
                at = match.start()
                yield number
