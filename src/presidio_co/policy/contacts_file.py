"""Reads a contacts file: a name a line, a table with a name column, or JSON."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path

from presidio_co.errors import InputError
from presidio_co.recognizers.directory import Directory
from presidio_co.text.decoding import decode
from presidio_co.text.folding import fold, words_of

_GIVEN = re.compile(
    r"(primer |segundo |full |first |middle |given |contact |display )?(name|nombres?)( completo| y apellidos?| del? \w+| cliente| contacto)?|(first|full)name"
)
_FAMILY = re.compile(r"(primer |segundo )?apellidos?( paterno| materno)?|(last|family) ?name|surname")
_OWNER = re.compile(r"contactos?|contacts?|clientes?|customer|personas?")
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 20


def read_contacts(path: Path) -> Directory:
    try:
        text = decode(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    try:
        if path.suffix.lower() == ".json":
            return Directory(json.loads(text))
        if path.suffix.lower() == ".jsonl":
            return Directory(json.loads(line) for line in text.splitlines() if line.strip())
        return Directory(_names(text.splitlines(keepends=True)))
    except json.JSONDecodeError as error:
        problem = f"not JSON: {error.msg}"
    except (InputError, csv.Error) as error:
        problem = str(error)
    raise InputError(f"{path}: {problem}")


def _names(lines: list[str]) -> Iterator[str]:
    lines = [line for line in lines if line.strip(_DELIMITERS + ' "\r\n') and not line.startswith(("# ", "sep="))]
    for position, line in enumerate(lines[:_ROWS_ABOVE_HEADER]):
        delimiter = max(_DELIMITERS, key=line.count)
        if columns := _name_columns(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))):
            is_title = delimiter not in line and any(
                _has_name_column(later) for later in lines[position + 1 : position + 4]
            )
            if is_title:
                continue
            for row in csv.reader(lines[position + 1 :], delimiter=delimiter, skipinitialspace=True):
                yield " ".join(" ".join(row[column] for column in columns if column < len(row)).split())
            return
    if any(re.search(r"[;\t|]|,.*,|,\s*\d|\d\s*,", line.strip(_DELIMITERS + "\r\n")) for line in lines):
        raise InputError("it has several columns but none headed `name` or `nombre`; add that header")
    yield from (line.strip(_DELIMITERS + ' "\r\n') for line in lines)


def _has_name_column(line: str) -> bool:
    return bool(_name_columns(re.split(f"[{_DELIMITERS}]", line)))


def _name_columns(header: list[str]) -> list[int]:
    titles = [" ".join(words_of(fold(cell))) for cell in header]
    given, family, owner = (
        [column for column, title in enumerate(titles) if pattern.fullmatch(title)]
        for pattern in (_GIVEN, _FAMILY, _OWNER)
    )
    return (given or owner[:1]) + family
