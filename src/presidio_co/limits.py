"""The limits that every way in shares."""

from typing import Final

from presidio_co.errors import InputError, LimitError

MAX_TEXT_LENGTH: Final = 10 * 1024 * 1024
MAX_DEPTH: Final = 100


def check_text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"expected text, got {type(text).__name__}")
    # A character takes at most four bytes, so most texts need no encoding to be measured.
    if len(text) > MAX_TEXT_LENGTH // 4 and (
        len(text) > MAX_TEXT_LENGTH or len(text.encode(errors="replace")) > MAX_TEXT_LENGTH
    ):
        raise LimitError(f"the text is over the limit of 10 MB ({MAX_TEXT_LENGTH:,} bytes of UTF-8); split it")
    return text


def check_restored(length: int) -> int:
    """A short text can repeat the token of a long value thousands of times."""
    if length > MAX_TEXT_LENGTH:
        raise LimitError(f"the restored values are over the limit of {MAX_TEXT_LENGTH:,} characters in all")
    return length


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise LimitError(f"the data is nested deeper than the limit of {MAX_DEPTH} levels")
