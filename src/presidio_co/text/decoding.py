"""Bytes to text, for files as Windows and Excel save them."""

from charset_normalizer import CharsetMatch, from_bytes

from presidio_co.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes, name: str) -> str:
    return str(best_reading(data, name))


def best_reading(data: bytes, name: str) -> CharsetMatch:
    # Chat is messy by nature, so only invalid bytes rule an encoding out, and the strictest one left wins.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    if not matches:
        raise InputError(f"{name}: not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return min(matches, key=lambda match: ENCODINGS.index(match.encoding))
