"""A tenant's allowed values, whose digits are no figures."""

import functools
import re

import regex

from presidio_co.numeric_guard.folding import fold

_PHONE = re.compile(r"(?:\+57)?([0-9 ().+-]{7,})")
_BETWEEN_DIGITS = r"[ ().-]{0,3}"
_NUMBER_GOES_ON = re.compile(r"[.,']?[0-9]")
_LONGEST_PREFIX = 100


class AllowedValues:
    def __init__(self, values: tuple[str, ...]) -> None:
        self._by_digit: dict[str, list[regex.Pattern[str]]] = {}
        for value in sorted((fold(value).lower().strip() for value in values), key=len, reverse=True):
            if (phone := _PHONE.fullmatch(value)) and len(digits := re.sub("[^0-9]", "", phone[1])) >= 7:
                for spelling in (digits, f"57{digits}"):
                    self._add(spelling[0], r"(?<![$€£][ ]?)" + _BETWEEN_DIGITS.join(spelling))
            elif digit := re.search("[0-9]", value):
                before, rest = value[: digit.start()][-_LONGEST_PREFIX:], value[digit.start() :]
                self._add(digit[0], f"(?<={_spaced(before)}){_spaced(rest)}")

    def __bool__(self) -> bool:
        return bool(self._by_digit)

    def end_of(self, text: str, at: int, *, last: bool) -> int | None:
        """Where the value whose first digit is at `at` ends: past the text while more of it could tell."""
        for pattern in self._by_digit.get(text[at], ()):
            if found := pattern.match(text, at, partial=not last):
                if not last and found.end() + 2 > len(text):
                    return len(text) + 1
                if not _NUMBER_GOES_ON.match(text, found.end()):
                    return found.end()
        return None

    def _add(self, digit: str, pattern: str) -> None:
        self._by_digit.setdefault(digit, []).append(regex.compile(pattern))


@functools.lru_cache(maxsize=64)
def allowed_values(values: tuple[str, ...]) -> AllowedValues:
    return AllowedValues(values)


def _spaced(text: str) -> str:
    return "[ ]{1,2}".join(map(regex.escape, re.split(" +", text)))
