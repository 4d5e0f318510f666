"""The limits that every way in shares."""

from presidio_co.errors import InputError, LimitError

MAX_TEXT_LENGTH = 10 * 1024 * 1024
MAX_DEPTH = 100


def check_text(text: object) -> None:
    if not isinstance(text, str):
        raise InputError(f"expected text, got {type(text).__name__}")
    # A character takes at most four bytes, so most texts need no encoding to be measured.
    if len(text) > MAX_TEXT_LENGTH // 4 and (
        len(text) > MAX_TEXT_LENGTH or len(text.encode(errors="replace")) > MAX_TEXT_LENGTH
    ):
        raise LimitError(f"the text is over the limit of 10 MB ({MAX_TEXT_LENGTH:,} bytes of UTF-8); split it")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise LimitError(f"the data is nested deeper than the limit of {MAX_DEPTH} levels")
