"""The entries of `allow` that are no plain value: a file of values, and a pattern."""

import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Discriminator, PrivateAttr, Tag, model_validator

from presidio_co.errors import InputError
from presidio_co.policy.section import Regex, Section, Text
from presidio_co.text.decoding import decode

VALUE_TAG, SOURCE_TAG = "[value]", "[source]"
"""Pydantic puts these in the place of a mistake."""

_ONE_CELL = re.compile(r'(?:"((?:[^"]|"")*+)"|([^\t;,]*+))[\t;,]*')


class AllowedSource(Section):
    """Many values that are never masked. Give `file` or `regex`."""

    file: Text | None = None
    """A value a line, such as a product catalogue, as a path from this file's folder."""
    regex: Regex | None = None
    """What is found inside a match stays. Case and accents do not matter."""
    _values: tuple[str, ...] = PrivateAttr(())

    @model_validator(mode="after")
    def _has_one_key(self) -> Self:
        if (self.file is None) == (self.regex is None):
            raise ValueError("must be a value, {file: products.txt} or {regex: 'REF-[0-9]+'}")
        return self

    @property
    def values(self) -> tuple[str, ...]:
        """Those of the file, once the policy is loaded."""
        return self._values


def _tag_of(entry: Any) -> str:
    return SOURCE_TAG if isinstance(entry, dict | AllowedSource) else VALUE_TAG


Allowed = Annotated[Annotated[Text, Tag(VALUE_TAG)] | Annotated[AllowedSource, Tag(SOURCE_TAG)], Discriminator(_tag_of)]


def read_allowed(path: Path) -> tuple[str, ...]:
    data = path.read_bytes()
    if data.startswith(b"PK\3\4") or "\0" in (text := decode(data, str(path))):
        raise InputError(f"{path}: not text; save it as UTF-8, with a value a line")
    lines = [line.strip() for line in text.splitlines()]
    if path.suffix.lower() in (".csv", ".tsv"):
        lines = _only_column(lines, path)
    if not (values := tuple(line for line in lines if line and not line.startswith("# "))):
        raise InputError(f"{path}: it has no values; write one a line")
    return values


def _only_column(lines: list[str], path: Path) -> list[str]:
    """A catalogue's other columns may name its suppliers."""
    if not _ONE_CELL.fullmatch(next(filter(None, lines), "")):
        raise InputError(f"{path}: it has several columns; keep only the one whose values stay")
    cells = []
    for number, line in enumerate(lines, 1):
        cell = _ONE_CELL.fullmatch(line)
        if not cell and (";" in line or "\t" in line):
            raise InputError(f"{path}: line {number} has several columns; keep only the one whose values stay")
        cells.append((cell[2] or (cell[1] or "").replace('""', '"')).strip() if cell else line)
    return cells
