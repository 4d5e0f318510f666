"""JSON, which is read whole. Each item of a top-level array is a record; any other value is one record."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from presidio_co.batch.document import Editor, rewritten_json
from presidio_co.batch.text_file import BLOCK_SIZE, TextFile, count_lines
from presidio_co.errors import InputError, LimitError
from presidio_co.masking.dialogue import MESSAGES_OPEN
from presidio_co.masking.field import Field
from presidio_co.masking.json_text import end_of_value, holds_json

MAX_SIZE = 256 * 1024 * 1024

_BLANKS = re.compile(r"[ \t\r\n]*")
_ARRAY_START = re.compile(r"[ \t\r\n]*\[[ \t\r\n]*(?![ \t\r\n\]])")
_STARTS_WITH_A_KEY = re.compile(r'[\s\[]*+\{\s*"[^"\n]*"\s*:')
_AFTER_ITEM = re.compile(r"[ \t\r\n]*(?:,[ \t\r\n]*|(?P<last>\]))")


class JsonItems(NamedTuple):
    line: int
    text: str
    spans: list[tuple[int, int]]
    """Of the records. Only punctuation stands between them."""
    previous: list[str]
    """The records before the first."""

    def rewritten(self, editor: Editor) -> str:
        for record in self.previous:
            editor.overhear([Field(record)])
        pieces: list[str] = []
        line, position = self.line, 0
        for start, end in self.spans:
            between, record = self.text[position:start], self.text[start:end]
            line += count_lines(between)
            editor.place = f"line {line}"
            pieces += between, rewritten_json(record, editor)
            line, position = line + count_lines(record), end
        return "".join(pieces) + self.text[position:]


class JsonFile(TextFile):
    def chunks(self) -> Iterator[JsonItems]:
        if self.size > MAX_SIZE:
            raise LimitError(f"over the limit of {MAX_SIZE >> 20} MB for JSON; JSON Lines has no limit")
        text = "".join(block for _, block in self.blocks(len))
        line, position, spans = 1, 0, []
        previous: list[str] = []
        for start, end in _checked_records(text):
            spans.append((start - position, end - position))
            if end - position >= BLOCK_SIZE:
                self.progress = end / len(text)
                yield JsonItems(line, block := text[position:end], spans, previous)
                previous = [*previous, *(block[first:last] for first, last in spans[-MESSAGES_OPEN:])][-MESSAGES_OPEN:]
                line, position, spans = line + count_lines(block), end, []
        yield JsonItems(line, text[position:], spans, previous)


def is_json(head: str) -> bool:
    """For a pipe. Of a long file only the start is seen."""
    return holds_json(head) or bool(_STARTS_WITH_A_KEY.match(head))


def _checked_records(text: str) -> Iterator[tuple[int, int]]:
    try:
        yield from _records(text)
        return
    except json.JSONDecodeError as error:
        problem = (
            f"line {error.lineno}: not valid JSON ({error.msg.removesuffix(' at').lower()} at column {error.colno})"
        )
    raise InputError(problem)


def _records(text: str) -> Iterator[tuple[int, int]]:
    end = 0
    if array := _ARRAY_START.match(text):
        end, is_last = array.end(), False
        while not is_last:
            start, end = end, end_of_value(text, end)
            yield start, end
            if not (after := _AFTER_ITEM.match(text, end)):
                raise json.JSONDecodeError("Expecting ',' or ']'", text, _skip_blanks(text, end))
            end, is_last = after.end(), bool(after["last"])
    # Tools such as jq write one value after another. Bare ones could be the groups of a phone.
    while (start := _skip_blanks(text, end)) < len(text):
        if end and text[start] not in "{[":
            raise json.JSONDecodeError("Extra data", text, start)
        end = end_of_value(text, start)
        yield start, end


def _skip_blanks(text: str, position: int) -> int:
    blanks = _BLANKS.match(text, position)
    return blanks.end() if blanks else position
