"""Look-alike digits, spaces and signs made plain, one character for one, so that offsets hold."""

import re
import unicodedata

INVISIBLE = "\u200b"

_ASCII = bytes(range(128))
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
    # Most texts have nothing to fold, and their few characters beyond ASCII show that sooner than a search of all.
    beyond_ascii = text.encode(errors="surrogatepass").translate(None, _ASCII).decode(errors="surrogatepass")
    if all(_plain(char) == char for char in set(beyond_ascii)):
        return text.replace("\t", " ")
    return _UNUSUAL.sub(lambda match: _plain(match[0]), text)


def _plain(char: str) -> str:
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
