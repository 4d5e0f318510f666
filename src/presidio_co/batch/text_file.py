"""Reads a text file in blocks of whole records, and writes text back in the same encoding."""

import codecs
import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import IO

from presidio_co.errors import InputError, LimitError
from presidio_co.limits import MAX_TEXT_LENGTH
from presidio_co.text.decoding import best_reading
from presidio_co.text.tokens import TOKEN

BLOCK_SIZE = 64 * 1024
BOM = "\ufeff"
LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
CRLF = re.compile("\r\n")

_UTF_16 = {codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}
_NAMES = {"utf_8": "UTF-8", "cp1252": "Windows-1252", "utf_16_le": "UTF-16", "utf_16_be": "UTF-16"}
_BEYOND_ASCII = re.compile(rb"[\x80-\xff][^\n]{0,200}[\x80-\xbf]{0,3}")
# Each starts with a literal, which is many times faster to search for than TOKEN.
_TOKEN_STARTS = (re.compile(r"C-(?=[0-9])"), re.compile(r"\[(?=[A-Z])"))

Cut = Callable[[str], int]
"""Where the last whole record of a text ends, given that more text follows."""


def after_last_line(text: str) -> int:
    return max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1


def count_lines(text: str) -> int:
    return text.count("\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)


def with_plain_line_ends(text: str) -> str:
    """Each match of `CRLF` becomes one character."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def tokens_in(text: str) -> Iterator[str]:
    for pattern in _TOKEN_STARTS:
        for start in pattern.finditer(text):
            if token := TOKEN.match(text, start.start()):
                yield token[0]


class TextFile:
    """What the text formats share."""

    is_one_record = False
    has_fields = True

    def __init__(self, file: IO[bytes]) -> None:
        self.warnings: list[str] = []
        self.progress = 0.0
        self.size = file.seek(0, os.SEEK_END)
        self._file = file
        self._encoding = _encoding_of(file)
        file.seek(0)
        bom = BOM.encode(self._encoding, "ignore")
        self.bom = bom if file.read(len(bom)) == bom else b""

    def head(self) -> str:
        """Enough of the start to tell the format and the layout. It may end within a record."""
        return next(self.blocks(len), (1, ""))[1]

    def blocks(self, cut: Cut = after_last_line, record: str = "line") -> Iterator[tuple[int, str]]:
        """Each block with the number of its first line."""
        self._file.seek(len(self.bom))
        decoder = codecs.getincrementaldecoder(self._encoding)()
        line, rest = 1, ""
        # Reads grow with an unfinished record, or searching it for its end would take quadratic time.
        while data := self._file.read(max(BLOCK_SIZE, min(len(rest), MAX_TEXT_LENGTH - len(rest)))):
            is_last = self._file.tell() >= self.size
            text = self._decoded(decoder, data, is_last, line, rest)
            end = len(text) if is_last else cut(text)
            if len(text) > MAX_TEXT_LENGTH and not cut(text):
                raise LimitError(f"line {line}: the {record} is over the limit of 10 MB")
            block, rest = text[:end], text[end:]
            self.progress = self._file.tell() / self.size
            if block:
                yield line, block
                line += count_lines(block)
            if is_last:
                return
        if rest:
            raise InputError(f"line {line}: the file was cut short while it was being read")

    def typed_tokens(self) -> list[str]:
        return sorted({token for _, block in self.blocks(_before_last_word) for token in tokens_in(block)})

    def write(self, rewritten: Iterable[str], output: IO[bytes]) -> None:
        output.write(self.bom)
        for text in rewritten:
            output.write(self.encoded(text))

    def _decoded(self, decoder: codecs.IncrementalDecoder, data: bytes, is_last: bool, line: int, rest: str) -> str:
        try:
            text = rest + decoder.decode(data, is_last)
        except UnicodeDecodeError as error:
            before = rest + error.object[: error.start].decode(self._encoding)
            problem = f"not valid {_NAMES[self._encoding]}, unlike the text before it; save the file as UTF-8"
        else:
            if "\0" not in text:
                return text
            before = text[: text.index("\0")]
            problem = "a NUL character: not text, or UTF-16 without a byte order mark; save the file as UTF-8"
        raise InputError(f"line {line + count_lines(before)}: {problem}")

    def encoded(self, text: str) -> bytes:
        try:
            return text.encode(self._encoding)
        except UnicodeEncodeError:
            pass
        raise InputError(f"{_NAMES[self._encoding]} lacks a character of a label or a value; save the file as UTF-8")


def _before_last_word(text: str) -> int:
    """Unlike a line, this is never far: a whole JSON file may be one line."""
    return max(map(text.rfind, ' \n\r",;')) + 1 or len(text)


def _encoding_of(file: IO[bytes]) -> str:
    """The first text beyond ASCII is the sample, however far in: a million lines may pass before the first ñ."""
    file.seek(0)
    if encoding := _UTF_16.get(file.read(2)):
        return encoding
    file.seek(0)
    while block := file.read(BLOCK_SIZE):
        if not block.isascii() and (sample := _BEYOND_ASCII.search(block + file.read(256))):
            return str(best_reading(sample[0], "its contents").encoding)
    return "utf_8"
