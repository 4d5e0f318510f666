"""Turns a text into the rows of the tagger's table of vectors. Training reads text through this same code."""

import re
from collections.abc import Sequence
from typing import Final
from zlib import crc32

TOKEN: Final = re.compile(r"[a-z]++(?![^\0-\x7f])|[^\W\d_]+|\d+(?:[.,']\d+)*|[^\s\w]|_|\n")
"""The first choice only saves time."""

SPELLING_BUCKETS: Final = 12_000
STYLES: Final = 12
LONGEST: Final = 84
"""The most tokens that the network reads at once."""

_QUESTION_WORDS: Final = 20
_KEY_WORDS: Final = 6
LONGEST_CONTEXT: Final = _QUESTION_WORDS + _KEY_WORDS

_FIT_IN_THE_CACHE: Final = 5000
_MARK: Final = re.compile(r"[.,']")
_ZERO: Final = 48
_NINE: Final = 57
_A: Final = 97
_Z: Final = 122
_OF_A_KEY: Final = 11
_OF_A_QUESTION: Final = 12


class Tokens:
    """Runs of letters, numbers and signs, each with its style: its case, and whether a space precedes it."""

    def __init__(self, folded: str, cased: str) -> None:
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.words: list[str] = []
        self.styles: list[int] = []
        end = 0
        for word in TOKEN.findall(folded):
            start = folded.find(word, end)
            is_joined, end = start == end, start + len(word)
            self.starts.append(start)
            self.ends.append(end)
            first = ord(word[0])
            self.words.append(_kind_of_number(word) if _ZERO <= first <= _NINE else word)
            written = cased[start:end]
            case = int(first >= _A) if first <= _Z and written == word else _case_of(written)
            self.styles.append(1 + 2 * case + is_joined)


def context_of(key: Sequence[str], question: Sequence[str]) -> tuple[list[str], list[int]]:
    """The words and styles that the network reads before the text."""
    key, question = key[-_KEY_WORDS:], question[-_QUESTION_WORDS:]
    return [*key, *question], [_OF_A_KEY] * len(key) + [_OF_A_QUESTION] * len(question)


class KnownWords:
    def __init__(self, commonest_first: list[str]) -> None:
        rows = list(zip(commonest_first, range(1, len(commonest_first) + 1), strict=True))
        self._common, self._rare = dict(rows[:_FIT_IN_THE_CACHE]), dict(rows[_FIT_IN_THE_CACHE:])

    def rows_of(self, words: list[str]) -> list[int]:
        """Row 0 is for an unknown word, which is read by its spelling."""
        return [self._common.get(word) or self._rare.get(word, 0) for word in words]


def spelling_rows(word: str) -> list[int]:
    """One that every word has, and at most twelve for its parts."""
    padded = f"^{word[:40]}$".encode(errors="replace")
    parts = [padded[:3], padded[:5], padded[-3:], padded[-4:], padded[-6:]]
    parts += [padded[start : start + 3] for start in range(1, len(padded) - 3, 1 + len(padded) // 12)]
    return [1, *[2 + crc32(part) % SPELLING_BUCKETS for part in parts[:12]]]


def _kind_of_number(digits: str) -> str:
    """Its length, how it starts and how round it is: the rest would only be learned by heart."""
    zeros = min(len(digits) - len(digits.rstrip("0")), 3)
    if not digits.isdigit():
        groups = _MARK.split(digits)
        return f"{min(len(groups), 4)}.{min(len(groups[0]), 3)}.{min(len(groups[-1]), 4)}:{zeros}"
    if len(digits) == 4 and digits.startswith(("19", "20")):
        return digits[:3] + "x"
    return f"{min(len(digits), 12)}:{digits[0] if digits[0] < '4' else '4'}:{zeros}"


def _case_of(written: str) -> int:
    if written.islower():
        return 1
    if written.isupper():
        return 2
    return 3 if written.istitle() else 4 if written.isalpha() else 0
