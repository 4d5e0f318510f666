"""Folding: the plain spelling that rules read, with a way back to the original's offsets.

>>> fold("CÉDULA\N{NO-BREAK SPACE}５２\N{NON-BREAKING HYPHEN}1")
'cedula 52-1'
"""

import re
import unicodedata
from bisect import bisect_right
from string import ascii_lowercase, digits
from typing import Final

WORD: Final = re.compile(r"[^\W\d_]+")
OTHER_SYMBOL: Final = "|"

_LOOK_ALIKES: Final = {
    **dict.fromkeys("‘’‚´`ʼ′", "'"),
    **dict.fromkeys("«»“”„", '"'),
    **dict.fromkeys("€£¥💲", "$"),
    **dict.fromkeys("°º№", "#"),
    **dict.fromkeys("\u2028\u2029\x85\x0b\x0c", "\n"),
    "¿": "?",
    "¡": "!",
    "−": "-",
    "×": "x",
    "≈": "~",
    "·": ".",
    "\t": " ",
    "\r": " ",
    "ø": "o",
    "ł": "l",
    "µ": "u",
}
_MARKS: Final = ("Mn", "Me")


def _fold_character(char: str) -> str | None:
    """One character for one, or None for accents and invisible characters."""
    if char in _LOOK_ALIKES:
        return _LOOK_ALIKES[char]
    if char.isascii():
        return char.lower()
    category = unicodedata.category(char)
    if category in _MARKS or category == "Cf":
        return None
    if category == "Nd":
        return str(unicodedata.decimal(char))
    if category == "Pd":
        return "-"
    if category == "No":  # The 2 of m² is no digit.
        return OTHER_SYMBOL
    plain = [part for part in unicodedata.normalize("NFKD", char).lower() if not unicodedata.combining(part)]
    if len(plain) == 1 and (plain[0].isascii() or plain[0].isalpha()):
        return plain[0].lower()
    return char if char.isalpha() else OTHER_SYMBOL


class _Folds(dict[int, str | None]):
    def __missing__(self, code: int) -> str | None:
        folded = self[code] = _fold_character(chr(code))
        return folded


_FOLDS: Final = _Folds()
_LATIN_1_FOLDS: Final = bytes(ord(_FOLDS[code] or "\0") for code in range(256))
_LETTERS_ONLY: Final = bytes(code if chr(code).isalpha() else ord(" ") for code in range(256))
_NOT_ALPHANUMERIC: Final = bytes([code for code in range(128) if not chr(code).isalnum()])
_SHAPES: Final = bytes.maketrans(f"{digits}{ascii_lowercase}".encode(), b"9" * 10 + b"a" * 26)
_BEYOND_LATIN_1: Final = re.compile("[^\0-\xff]+")
_SOFT_HYPHEN: Final = "\xad"


def fold(text: str) -> str:
    """Lower case, without accents or invisible characters, and with ASCII digits, spaces and punctuation."""
    # Translating bytes is many times faster than translating text, and Spanish fits in Latin-1.
    if text.isascii():
        return text.encode().translate(_LATIN_1_FOLDS).decode()
    latin_1 = text.encode("latin-1", "ignore")
    if len(latin_1) < len(text):
        plain = _BEYOND_LATIN_1.sub(_fold_run, text)
        latin_1 = plain.encode("latin-1", "ignore")
        if len(latin_1) < len(plain):
            return text.translate(_FOLDS)
    return text.translate(_FOLDS) if _SOFT_HYPHEN in text else latin_1.translate(_LATIN_1_FOLDS).decode("latin-1")


def _fold_run(run: re.Match[str]) -> str:
    return run[0].translate(_FOLDS)


def words_of(folded: str) -> list[str]:
    """What `WORD` finds, faster."""
    if folded.isascii():
        return folded.encode().translate(_LETTERS_ONLY).decode().split()
    return WORD.findall(folded)


def letters_and_digits(folded: str) -> str:
    if folded.isascii():
        return folded.encode().translate(None, _NOT_ALPHANUMERIC).decode()
    return "".join(filter(str.isalnum, folded))


def shape_of(folded: str) -> str:
    """
    >>> shape_of("cra 15 # 93-47")
    'aaa 99 # 99-99'
    """
    return folded.encode("ascii", "replace").translate(_SHAPES).decode()


def is_whole_word(text: str, start: int, end: int) -> bool:
    return not (text[end : end + 1].isalpha() or (start > 0 and text[start - 1].isalpha()))


class Offsets:
    """Maps a folded text back to an original from which folding dropped characters."""

    def __init__(self, original: str) -> None:
        self._original = original
        dropped = "".join(char for char in set(original) if _FOLDS[ord(char)] is None)
        pattern = re.compile(f"[{re.escape(dropped)}]")
        self._gaps = [found.start() - count for count, found in enumerate(pattern.finditer(original))]
        self.visible = pattern.sub("", original)
        """The original's characters, aligned with the folded text."""

    def to_original(self, start: int, end: int) -> tuple[int, int]:
        start, end = start + bisect_right(self._gaps, start), end + bisect_right(self._gaps, end - 1)
        while end < len(self._original) and unicodedata.category(self._original[end]) in _MARKS:
            end += 1
        return start, end

    def to_folded(self, offset: int) -> int:
        dropped_before = bisect_right(range(len(self._gaps)), offset - 1, key=lambda count: self._gaps[count] + count)
        return offset - dropped_before
