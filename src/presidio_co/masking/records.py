"""The shape of nested records. Keys are context, and whatever is not masked keeps its type."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from numbers import Integral, Real
from typing import Any
from uuid import UUID

from presidio_co.errors import InputError
from presidio_co.limits import check_depth
from presidio_co.masking.edits import changing, edited
from presidio_co.masking.field import Field, Path, short_key
from presidio_co.masking.meaning import float_as_text
from presidio_co.masking.scope import Scope
from presidio_co.masking.type_keys import announced_keys


class Columns(dict[str, Any]):
    """A row whose keys belong to a schema, and so are never masked."""


def mask_record(scope: Scope, record: Any) -> Any:
    """A masked copy."""
    fields: list[Field] = []
    copy = _Walk(scope, fields.append).copy(record)
    edits = [changing(field.text, each) for field, each in zip(fields, scope.mask(fields), strict=True)]
    if not any(edits):
        return copy
    new_texts = (edited(field.text, each) if each else None for field, each in zip(fields, edits, strict=True))
    return _Walk(scope, lambda _: next(new_texts)).copy(record)


class _Walk:
    """Copies a record. `new_text` sees each field in reading order, and gives None for one that stays."""

    def __init__(self, scope: Scope, new_text: Callable[[Field], str | None]) -> None:
        self._scope, self._new_text = scope, new_text

    def copy(self, value: Any, path: Path = (), cue: str | None = None, depth: int = 0) -> Any:
        if isinstance(value, Mapping):
            return self._mapping(value, path, depth)
        if isinstance(value, list | tuple | set | frozenset):
            if names := getattr(value, "_fields", None) or getattr(value, "__fields__", None):
                return self._named_row(value, names, path, depth)
            check_depth(depth + 1)
            return type(value)([self.copy(item, path, cue, depth + 1) for item in value])
        if not isinstance(value, str) and (is_null(value) or not self._scope.reads(path)):
            return value
        new = self._new_text(Field(as_text(value, path), path, cue, is_flag=isinstance(value, bool)))
        return value if new is None else new

    def _mapping(self, record: Mapping[Any, Any], path: Path, depth: int) -> dict[Any, Any]:
        check_depth(depth + 1)
        copy: dict[Any, Any] = {}
        cues = announced_keys(record)
        for key, item in record.items():
            inner = (*path, short_key(str(key)))
            if not (key is None or isinstance(key, bool) or isinstance(record, Columns)) and self._scope.reads(inner):
                new = self._new_text(Field(as_text(key), inner, is_key=True))
                key = key if new is None else new
            copy[f"{key} ({len(copy) + 1})" if key in copy else key] = self.copy(
                item, inner, cues.get(inner[-1]), depth + 1
            )
        return copy

    def _named_row(self, row: Any, names: Sequence[str], path: Path, depth: int) -> Any:
        """A named tuple or a Spark row, whose names may repeat."""
        check_depth(depth + 1)
        cues = announced_keys(dict(zip(names, row, strict=True)))
        items = [
            self.copy(item, (*path, name), cues.get(name), depth + 1) for name, item in zip(names, row, strict=True)
        ]
        # A Spark row that is made of names makes rows with those names.
        return (type(row) if hasattr(row, "_fields") else type(row)(*names))(*items)


def texts_in(value: Any, depth: int = 0) -> Iterator[str]:
    """The strings of a record, for the model to read ahead. Masking reports what is wrong with the record."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple) and depth < 8:
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from texts_in(item, depth + 1)


def is_null(value: object) -> bool:
    return value is None or (isinstance(value, float) and value != value)


def as_text(value: Any, path: Path = ()) -> str:
    """How the rules read a value that is no container."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, Integral):  # NumPy's too. `str` alone refuses very long ones.
        return str(Decimal(int(value)))
    if isinstance(value, Decimal):
        return re.sub(r"\.0+$", "", str(value))
    if isinstance(value, Real):
        return float_as_text(float(value), path)
    if isinstance(value, date | time | timedelta | UUID):
        return str(value)
    raise InputError(f"cannot scan a value of type {type(value).__name__}; convert it to text, or skip its field")
