"""Reads the rows that go to the reader and not to the model."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args

from presidio_co.errors import InputError, suggestion

Kind = Literal["table", "value", "chart", "stats"]


class Block(NamedTuple):
    columns: list[str]
    rows: list[object]


def read_block(rows: Any, kind: str, columns: Sequence[str] | None) -> Block:
    """`rows` is a list of rows, a DB-API cursor, one mapping or one bare value."""
    if kind not in get_args(Kind):
        raise InputError(f"unknown kind of block; {suggestion(str(kind), get_args(Kind))}")
    if isinstance(columns, str):
        raise InputError("columns is a list of names")
    if hasattr(rows, "columns"):
        raise InputError("a block takes rows, not a data frame; pass frame.to_dict('records')")
    if columns is None and getattr(rows, "description", None):
        columns = [column[0] for column in rows.description]
    if rows is None:  # What `fetchone` gives when nothing matched.
        rows = []
    listed = list(rows) if _is_several(rows) and not _as_mapping(rows) else [rows]
    names: dict[object, None] = {}
    for position, row in enumerate(listed):
        if (mapping := _as_mapping(row)) is not None:
            listed[position] = mapping
            names.update(dict.fromkeys(mapping))
        elif not _is_several(row):
            names["value"] = None
        elif columns is None:
            raise InputError("these rows have no column names; pass mappings, a cursor or `columns`")
    return Block([str(name) for name in (names if columns is None else columns)], listed)


def _is_several(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _as_mapping(row: Any) -> Mapping[object, object] | None:
    """Also a named tuple, and the rows of sqlite3 and SQLAlchemy."""
    if isinstance(row, Mapping):
        return row
    if hasattr(row, "_asdict"):
        return dict(row._asdict())
    return dict(row) if hasattr(row, "keys") and hasattr(row, "__getitem__") else None
