"""JSON Lines. Each line is a record."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from presidio_co.batch.document import Editor, rewritten_json
from presidio_co.batch.text_file import BOM, LINE, TextFile
from presidio_co.errors import InputError
from presidio_co.masking.dialogue import MESSAGES_OPEN
from presidio_co.masking.field import Field
from presidio_co.masking.json_text import end_of_value

# Joining files that Windows saved leaves byte order marks at the start of lines.
_BLANKS = f" \t\r\n{BOM}"


class JsonRecords(NamedTuple):
    line: int
    text: str
    previous: list[str]
    """The lines before the first."""

    def rewritten(self, editor: Editor) -> str:
        for line in self.previous:
            editor.overhear([Field(line.strip(_BLANKS))])
        lines = LINE.findall(self.text)
        for index, line in enumerate(lines):
            if record := line.strip(_BLANKS):
                editor.place = f"line {self.line + index}"
                if problem := _problem_in(record):
                    raise InputError(f"not valid JSON ({problem}); JSON Lines holds one whole value a line")
                lines[index] = rewritten_json(line, editor)
        return "".join(lines)


class JsonLines(TextFile):
    def chunks(self) -> Iterator[JsonRecords]:
        previous: list[str] = []
        for line, block in self.blocks():
            yield JsonRecords(line, block, previous)
            previous = [*previous, *(line for line in LINE.findall(block) if line.strip(_BLANKS))][-MESSAGES_OPEN:]


def is_json_lines(head: str) -> bool:
    """Whether the first line is a whole object or array, and another follows."""
    lines = [record for line in LINE.findall(head) if (record := line.strip(_BLANKS))]
    return len(lines) > 1 and all(line.startswith(("{", "[")) for line in lines[:2]) and not _problem_in(lines[0])


def _problem_in(record: str) -> str | None:
    try:
        end = end_of_value(record)
    except json.JSONDecodeError as error:
        return f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
    return f"extra data at column {end + 1}" if end < len(record) else None
