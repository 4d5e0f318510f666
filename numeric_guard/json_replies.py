"""Follows a reply that is JSON, so that what is put into it leaves it valid."""

import re
from decimal import Decimal

from presidio_co.numeric_guard.figures import Figure
from presidio_co.numeric_guard.window import Window

_OPENING = "```json"
_BRACKET = re.compile(r"[{\[]")
_IN_A_STRING = re.compile(r'["\\]')
_NOT_A_BARE_VALUE = re.compile(r"[^\s{}\[\],:0-9.+Eaeflnrstu-]")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]{1,4})?")
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|.)")
_BLANKS = {"n": " \n", "r": "  ", "t": "  "}


class JsonTracker:
    """A reply is JSON from a bracket that opens it, bare or in a fence, until something that JSON cannot hold."""

    def __init__(self) -> None:
        self.in_string = False
        self.is_json = False
        self._opening: str | None = ""
        self._escaped = False

    @property
    def may_be_json(self) -> bool:
        return self.is_json or self._opening is not None

    def advance(self, text: str) -> None:
        at = 0 if self._opening is None else self._open(self._opening, text)
        while self.is_json and at < len(text):
            if self._escaped:
                self._escaped, at = False, at + 1
                continue
            found = (_IN_A_STRING if self.in_string else _NOT_A_BARE_VALUE).search(text, at)
            if not found:
                return
            if found[0] == '"':
                self.in_string = not self.in_string
            else:
                self._escaped = self.is_json = self.in_string
            at = found.end()

    def _open(self, opening: str, text: str) -> int:
        bracket = _BRACKET.search(text)
        opening = "".join((opening + text[: bracket.start() if bracket else None]).split()).lstrip("\ufeff").lower()
        self.is_json = bool(bracket and opening in ("", "```", _OPENING))
        self._opening = opening if not bracket and _OPENING.startswith(opening) else None
        return bracket.end() if bracket else 0


def read_json_number(window: Window, minus: int | None) -> tuple[int, list[Figure]]:
    """Whatever the language, `1.500` is one and a half here, and `[100,200]` two numbers."""
    found = _NUMBER.match(window.text, window.at)
    if not found:
        return window.at + 1, []
    start, sign = (window.at, 0) if minus is None else (minus, -1)
    return found.end(), [Figure(start, found.end(), (Decimal(found[0]),), sign, is_json_value=True)]


def unescaped(text: str) -> str:
    """Of the same length. Otherwise `\\n45000` would pass as a code, and the digits of `\\u20ac` be removed."""
    return _ESCAPE.sub(_stand_in, text)


def _stand_in(escape: re.Match[str]) -> str:
    if len(escape[0]) == 2:
        return _BLANKS.get(escape[0][1].lower(), "\\\\" if escape[0][1] == "\\" else escape[0])
    char = chr(int(escape[0][2:], 16))
    return "x" * 6 if char.isalpha() else f"{char if char in '$€£' else ' ':>6}"
