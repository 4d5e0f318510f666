"""Parquet. Each row is a record. A column has one type, so the file is masked first and written in a second pass."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate, count, pairwise
from operator import itemgetter
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

import pyarrow  # type: ignore[import-untyped]
from pyarrow import compute, parquet, types

from presidio_co.batch.document import Editor
from presidio_co.batch.text_file import tokens_in
from presidio_co.errors import InputError, PresidioCoError
from presidio_co.limits import check_text
from presidio_co.masking.dialogue import MESSAGES_OPEN
from presidio_co.masking.edits import edited
from presidio_co.masking.field import Field, Path, short_key
from presidio_co.masking.records import as_text, is_null
from presidio_co.masking.type_keys import TYPE_KEY, announced_keys

_ROWS_IN_A_CHUNK = 1024
_BYTES_IN_A_ROW_GROUP = 16 * 1024 * 1024


class _Place(NamedTuple):
    """Of one item of an array."""

    row: int
    order: tuple[int, ...]
    path: Path
    cue: str | None = None
    is_key: bool = False


class Rows(NamedTuple):
    first: int
    rows: Any
    previous: Any
    """The rows before the first."""

    def rewritten(self, editor: Editor) -> str:
        """JSON with the new texts, by leaf and position. A leaf is an array of plain values, however deep."""
        with _reporting_damage():
            before, records = _records(self.previous, editor), _records(self.rows, editor)
        for cells in before:
            editor.overhear([field for _, field, _, _ in cells])
        new: dict[int, dict[int, str]] = defaultdict(dict)
        for number, cells in enumerate(records, self.first):
            editor.place = f"row {number}"
            for (_, field, leaf, at), edits in zip(cells, editor.edit([cell[1] for cell in cells]), strict=True):
                if edits:
                    new[leaf][at] = edited(field.text, edits)
        return json.dumps(new)


class ParquetFile:
    is_one_record = False
    has_fields = True

    def __init__(self, file: IO[bytes]) -> None:
        self.progress = 0.0
        self.warnings: list[str] = []
        with _reporting_damage():
            self._file = parquet.ParquetFile(file, buffer_size=2**20, pre_buffer=False, page_checksum_verification=True)
            self._schema = self._file.schema_arrow

    def typed_tokens(self) -> list[str]:
        records = (cells for rows in self._batches() for cells in _records(rows, Editor()))
        return sorted({token for cells in records for cell in cells for token in tokens_in(cell[1].text)})

    def chunks(self) -> Iterator[Rows]:
        first, previous = 1, None
        for rows in self._batches():
            self.progress = (first + len(rows) - 1) / max(1, self._file.metadata.num_rows)
            yield Rows(first, rows, rows[:0] if previous is None else previous)
            first, previous = first + len(rows), rows[-MESSAGES_OPEN:]

    def write(self, rewritten: Iterable[str], output: IO[bytes]) -> None:
        with TemporaryFile("w+", encoding="ascii") as changes:
            changed: set[str] = set()
            for chunk in filter(None, rewritten):
                changed.update(json.loads(chunk))
                changes.write(f"{chunk}\n")
            changes.seek(0)
            with _reporting_damage():
                empty = _with_changes(pyarrow.array([], pyarrow.struct(self._schema)), changed, {})
                schema = pyarrow.schema(empty.type, self._pandas_metadata(empty.type))
            with parquet.ParquetWriter(output, schema) as writer:
                group, size = [], 0
                for rows, line in zip(self._batches(), changes, strict=True):
                    group.append(pyarrow.RecordBatch.from_struct_array(_with_changes(rows, changed, json.loads(line))))
                    if (size := size + group[-1].nbytes) >= _BYTES_IN_A_ROW_GROUP:
                        writer.write_table(pyarrow.Table.from_batches(group))
                        group, size = [], 0
                if group:
                    writer.write_table(pyarrow.Table.from_batches(group))

    def _batches(self) -> Iterator[Any]:
        with _reporting_damage():
            for group in range(self._file.num_row_groups):
                for batch in self._file.iter_batches(_ROWS_IN_A_CHUNK, [group], use_threads=False):
                    batch.validate(full=True)
                    yield batch.to_struct_array()

    def _pandas_metadata(self, new: Any) -> dict[str, str]:
        """Only which columns are the index, and their types. The rest may hold values."""
        if not (old := self._schema.pandas_metadata):
            return {}
        retyped = {field.name for field, was in zip(new, self._schema, strict=True) if field.type != was.type}
        columns = [
            {key: column.get(key) for key in ("name", "field_name", "pandas_type", "numpy_type")}
            | {"metadata": {key: (column.get("metadata") or {}).get(key) for key in ("timezone", "ordered")}}
            | ({"pandas_type": "unicode", "numpy_type": "object"} if column.get("field_name") in retyped else {})
            for column in old["columns"]
        ]
        index = [name for name in old["index_columns"] if isinstance(name, str)]
        return {"pandas": json.dumps({"index_columns": index, "column_indexes": [], "columns": columns})}


def _records(rows: Any, editor: Editor) -> list[list[tuple[tuple[int, ...], Field, int, int]]]:
    """Each row's fields in reading order, with their leaf and their position in it."""
    records: list[list[tuple[tuple[int, ...], Field, int, int]]] = [[] for _ in range(len(rows))]
    for leaf, (array, places) in enumerate(_leaves(rows, [_Place(row, (), ()) for row in range(len(rows))])):
        for at, (value, (row, order, path, cue, is_key)) in enumerate(zip(_values(array), places, strict=True)):
            if (text := _text(value, path)) is not None:
                field = Field(check_text(text), path, cue, is_key=is_key, is_flag=isinstance(value, bool))
                records[row].append((order, field, leaf, at))
            elif not is_null(value) and editor.must_read(path):
                raise InputError(f"cannot scan {path[0]}, which holds bytes; drop the column, or --skip it")
    return [sorted(cells, key=itemgetter(0)) for cells in records]


def _leaves(array: Any, places: list[_Place]) -> Iterator[tuple[Any, list[_Place]]]:
    kind = array.type
    if types.is_struct(kind):
        children = array.flatten()
        cues = _cues(kind, children, len(array))
        for at, (field, child) in enumerate(zip(kind, children, strict=True)):
            key = short_key(field.name)
            pairs = zip(places, cues, strict=True)
            yield from _leaves(
                child,
                [_Place(row, (*order, at), (*path, key), cue.get(key)) for (row, order, path, _, _), cue in pairs],
            )
    elif types.is_nested(kind):
        lengths, items = _items(array)
        sized = zip(places, lengths, strict=True)
        inner = [place._replace(order=(*place.order, at)) for place, length in sized for at in range(length)]
        if not types.is_map(kind):
            yield from _leaves(items, inner)
            return
        keys, values = items.flatten()
        names = [short_key(_text(key, ()) or "") for key in _values(keys)]
        inner = [place._replace(path=(*place.path, name)) for place, name in zip(inner, names, strict=True)]
        yield from _leaves(keys, [place._replace(is_key=True) for place in inner])
        yield from _leaves(values, inner)
    else:
        yield array, places


def _cues(kind: Any, children: list[Any], length: int) -> list[dict[str, str]]:
    if not any(TYPE_KEY.fullmatch(field.name) for field in kind):
        return [{}] * length
    plain = {
        field.name: _values(child)
        for field, child in zip(kind, children, strict=True)
        if not types.is_nested(field.type)
    }
    return [announced_keys({name: values[at] for name, values in plain.items()}) for at in range(length)]


def _items(array: Any) -> tuple[list[int], Any]:
    """The length of each list, and their items end to end."""
    if types.is_map(kind := array.type):
        array = array.cast(pyarrow.list_(pyarrow.struct([kind.key_field, kind.item_field])))
    return compute.list_value_length(array).fill_null(0).to_pylist(), array.flatten()


def _values(leaf: Any) -> list[Any]:
    if types.is_timestamp(leaf.type):  # Python has no nanoseconds.
        leaf = leaf.cast(pyarrow.timestamp("us", leaf.type.tz), safe=False)
    return list(leaf.to_pylist())


def _text(value: Any, path: Path) -> str | None:
    """None for a null, and for what is no text. Older writers store text as bytes."""
    try:
        return None if is_null(value) else value.decode() if isinstance(value, bytes) else as_text(value, path)
    except (UnicodeError, InputError):
        return None


def _with_changes(rows: Any, changed: set[str], new: dict[str, dict[str, str]]) -> Any:
    numbers = map(str, count())

    def new_leaf(leaf: Any) -> Any:
        is_listed = types.is_dictionary(leaf.type)
        if (number := next(numbers)) not in changed:
            return _without_unused(leaf) if is_listed else leaf
        texts = [None if is_null(value) else _whole_text(value) for value in _values(leaf)]
        for at, text in new.get(number, {}).items():
            texts[int(at)] = text
        array = pyarrow.array(texts, leaf.type if types.is_large_string(leaf.type) else pyarrow.string())
        return array.dictionary_encode() if is_listed else array

    return _rebuilt(rows, new_leaf)


def _whole_text(value: Any) -> str | None:
    """Rules read a float to two decimals."""
    return repr(value) if isinstance(value, float) and not value.is_integer() else _text(value, ())


def _without_unused(leaf: Any) -> Any:
    """A dictionary may list values that no row has, and that were never scanned."""
    used = leaf.indices.unique().drop_null().sort()
    indices = compute.index_in(leaf.indices, used).cast(leaf.type.index_type)
    return pyarrow.DictionaryArray.from_arrays(indices, leaf.dictionary.take(used), ordered=leaf.type.ordered)


def _rebuilt(array: Any, new_leaf: Callable[[Any], Any]) -> Any:
    """Visits the leaves in the order of `_leaves`, and drops each field's metadata."""
    kind = array.type
    if not types.is_nested(kind):
        return new_leaf(array)
    nulls = array.is_null() if array.null_count else None
    if types.is_struct(kind):
        children = [_rebuilt(child, new_leaf) for child in array.flatten()]
        return pyarrow.StructArray.from_arrays(children, [field.name for field in kind], mask=nulls)
    lengths, items = _items(array)
    offsets, items = [0, *accumulate(lengths)], _rebuilt(items, new_leaf)
    if types.is_map(kind):
        keys, values = items.flatten()
        if types.is_string(keys.type) or types.is_large_string(keys.type):
            keys = pyarrow.array(_distinct(keys.to_pylist(), offsets), keys.type)
        return pyarrow.MapArray.from_arrays(offsets, keys, values, mask=nulls)
    if types.is_fixed_size_list(kind):
        return pyarrow.ListArray.from_arrays(offsets, items, mask=nulls).cast(pyarrow.list_(items.type, kind.list_size))
    lists = pyarrow.LargeListArray if types.is_large_list(kind) else pyarrow.ListArray
    return lists.from_arrays(offsets, items, mask=nulls)


def _distinct(keys: list[str], offsets: list[int]) -> list[str]:
    """Two phones as keys would both become «TEL», and a reader would keep only one of their values."""
    for start, end in pairwise(offsets):
        seen = set()
        for at in range(start, end):
            keys[at] = f"{keys[at]} ({at - start + 1})" if keys[at] in seen else keys[at]
            seen.add(keys[at])
    return keys


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except PresidioCoError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError, LookupError) as error:
        # Its own message may quote a value.
        raise InputError(f"not a valid Parquet file ({type(error).__name__}); export it again") from None
