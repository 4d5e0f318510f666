"""Reads a contacts file: a name a line, a table with a name column, or JSON."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from presidio_co.errors import InputError
from presidio_co.policy.json_records import json_records
from presidio_co.recognizers.names.directory import Directory
from presidio_co.text.decoding import decode
from presidio_co.text.folding import fold, words_of

_ROLE = r"(contacto?|cliente?|customer|persona?|paciente|usuario|asesor|vendedor|empleado|titular|miembro)a?s?"
_WHOLE = re.compile(
    rf"(full|display|{_ROLE}) ?name|nombres? (completos?|(y )?apellidos?)( del? (la )?{_ROLE}| {_ROLE})?"
    rf"|apellidos? (y )?nombres?|nombres? (del? (la )?)?{_ROLE}|nombre o razon social"
)
_NAME = re.compile(r"(name|nombre)s?( s)?")
_GIVEN = re.compile(r"(primer|segundo|otros) nombres?|(first|middle|given) ?name")
_FAMILY = re.compile(
    rf"(primer |segundo )?apellidos?( s| paterno| materno| (del? )?{_ROLE})?|(last|family) ?name|surname"
)
_OWNER = re.compile(_ROLE)
_TITLE = re.compile(r"[\d:]|\b(list(a|ado)?|contact(o?s)|clientes|customers|export\w*|report\w*|informe|directorio)\b")
_SEVERAL_COLUMNS = re.compile(r"[;\t|]|,.*[,@]|,[\s\"+(]*\d|[\d@].*,")
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_DELIMITERS = ",;\t|"
_PADDING = _DELIMITERS + ' "\r\n'
_ROWS_ABOVE_HEADER = 20
_OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".vcf", ".yaml", ".yml", ".xml")

Columns = tuple[tuple[int, ...], ...]
"""For each person in a row, the columns that make up the name."""


def read_contacts(path: Path) -> Directory:
    if path.suffix.lower() in _OTHER_FORMATS:
        raise InputError(f"{path}: contacts are read from text, CSV or JSON; export it as CSV")
    try:
        text = decode(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if not text.strip():
        raise InputError(f"{path}: it is empty, as after a failed export; for no contacts yet, write `name` in it")
    is_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson") or text.lstrip().startswith(("{", "["))
    try:
        return Directory(_names_in_json(text) if is_json else _names_in_lines(text))
    except InputError as error:
        problem = str(error)
    except csv.Error:
        problem = 'a quote (") is not closed, or not doubled inside a cell'
    raise InputError(f"{path}: {problem}")


def _names_in_json(text: str) -> Iterator[str]:
    columns_of = cache(_name_columns)
    for line, record in json_records(text):
        if isinstance(record, str):
            yield record
        elif isinstance(record, dict) and (columns := columns_of(tuple(record))):
            yield from _names_in_row(list(record.values()), columns)
        else:
            raise InputError(f"line {line}: a contact has no `name` or `nombre`; add that key")


def _names_in_lines(text: str) -> Iterator[str]:
    lines = [
        line for line in io.StringIO(text, None) if line.strip(_PADDING) and not line.startswith(("# ", "sep=", "```"))
    ]
    headers = [
        (position, delimiter, columns)
        for position, line in enumerate(lines[:_ROWS_ABOVE_HEADER])
        for delimiter in [max(_DELIMITERS, key=line.count)]
        if (columns := _name_columns(tuple(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))))
    ]
    # A title such as "Clientes" reads as a header too, but of one column.
    for position, delimiter, columns in headers:
        if delimiter in lines[position].strip(_PADDING):
            for row in csv.reader(lines[position + 1 :], delimiter=delimiter, skipinitialspace=True, strict=True):
                yield from _names_in_row(row, columns)
            return
    yield from _names_in_list(lines, [position for position, _, _ in headers])


def _names_in_list(lines: Iterable[str], headers: list[int]) -> Iterator[str]:
    for position, line in enumerate(lines):
        if position in headers or (headers and position < headers[0] and _TITLE.search(fold(line))):
            continue
        name = line.strip(_PADDING)
        if name.replace(" ", "").isalpha():  # Nearly every line, and it needs no closer look.
            yield " ".join(name.split())
            continue
        if _SEVERAL_COLUMNS.search(name):
            raise InputError("a line has several columns; add a header row that calls one of them `name` or `nombre`")
        yield " ".join(_BULLET.sub("", name).split())


def _names_in_row(row: Sequence[Any], columns: Columns) -> Iterator[str]:
    for person in columns:
        words: list[str] = []
        for column in person:
            cell = row[column] if column < len(row) else None
            if isinstance(cell, str):
                words += cell.split()
            elif cell is not None:
                raise InputError("a contact's name is not a string; give each name as text")
        yield " ".join(words)


def _name_columns(header: tuple[str, ...]) -> Columns:
    titles = [" ".join(words_of(fold(cell))) for cell in header]
    whole, name, given, family, owner = (
        tuple(column for column, title in enumerate(titles) if pattern.fullmatch(title))
        for pattern in (_WHOLE, _NAME, _GIVEN, _FAMILY, _OWNER)
    )
    # Beside a surname, `nombre` is the given name. Alone, or beside `first name`, it is the whole name.
    if family and not given:
        given, name = (name, ()) if name else (whole[:1] or owner[:1], ())
    people = [(column,) for column in whole + name] + ([given + family] if given or family else [])
    return tuple(people or ((column,) for column in owner))
