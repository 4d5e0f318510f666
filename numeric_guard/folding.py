"""Look-alike digits, spaces and signs made plain, one character for one, so that offsets hold."""

import re
import unicodedata

INVISIBLE = "\u200b"

_UNUSUAL = re.compile(r"[^\x00-\x08\x0a-\x7f\xc0-\xff]")
_PLAIN = {
    "\t": " ",
    "İ": "I",  # the one letter whose lower case is longer
    "٫": ".",
    "٬": ",",
    **dict.fromkeys("’‘´ʼ′", "'"),
    **dict.fromkeys("‐‑‒−﹣", "-"),
}
_FULL_WIDTH = range(0xFF01, 0xFF5F)


def fold(text: str) -> str:
    return text.replace("\t", " ") if text.isascii() else _UNUSUAL.sub(_plain, text)


def _plain(match: re.Match[str]) -> str:
    char = match[0]
    category = unicodedata.category(char)
    if category == "Nd":
        return str(unicodedata.decimal(char))
    if category == "Zs":
        return " "
    if category == "Cf":
        return INVISIBLE
    if ord(char) in _FULL_WIDTH:
        return unicodedata.normalize("NFKC", char)
    return _PLAIN.get(char, char)
