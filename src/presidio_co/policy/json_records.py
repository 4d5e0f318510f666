"""Reads a file of JSON records, however it is laid out."""

import json
import re
from collections.abc import Iterator
from typing import Any

from presidio_co.errors import InputError

# An array, bare or as the only key of an object.
_ARRAY = re.compile(
    r'\s*(?:\[(?P<bare>.*)\]|\{\s*"\w+"\s*:\s*\[(?P<wrapped>\s*(?:\{.*\}|".*")\s*)\]\s*\})\s*', re.DOTALL
)
_RECORD_START = re.compile(r"[^\s,]")


def json_records(text: str) -> Iterator[tuple[int, Any]]:
    """Each record with its line: those of an array, of JSON Lines, or of objects that span lines as `jq` writes."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    position, end = 0, len(text)
    if array := _ARRAY.fullmatch(text):
        position, end = array.span(array.lastgroup or 0)
    decoder, line, counted = json.JSONDecoder(), 1, 0
    while found := _RECORD_START.search(text, position, end):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        try:
            record, position = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError):
            break
        yield line, record
    else:
        return
    # Raised out here because the decoder's error holds the whole file.
    raise InputError(f"line {line}: not JSON; write one record a line, with its keys and text in double quotes")
