"""What a Spark worker runs on each batch of rows."""

import pickle
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import pyarrow  # type: ignore[import-untyped]
from pyspark.sql import types
from pyspark.sql.pandas.types import to_arrow_type

from presidio_co.batch.vaults import open_vault
from presidio_co.errors import InputError
from presidio_co.masking.batch import Batch
from presidio_co.masking.field import Path
from presidio_co.masking.records import Columns, mask_record, texts_in
from presidio_co.masking.tenant import Tenant
from presidio_co.masking.type_keys import TYPE_KEY
from presidio_co.recognizers.names.directory import Directory
from presidio_co.vault.token_map import Tokens

COUNTS = types.StructField("_presidio_co_counts", types.MapType(types.StringType(), types.LongType()))
BLOCKED = "blocked "
"""Before a type's name in the counts."""

_AS_TEXT = (types.StringType, types.NumericType, types.DateType, types.TimestampType, types.TimestampNTZType)


@lru_cache(maxsize=2)
def _engine(settings: bytes) -> tuple[Tenant, Sequence[Directory]]:
    """Spark reuses its Python workers, so this outlives a task."""
    policy, context, contacts, secret = pickle.loads(settings)
    tenant = Tenant(policy, context=context, secret=secret)
    return tenant, tenant.directories(contacts)


@dataclass(frozen=True, repr=False)
class RowMasking:
    """A retried task gets the same tokens, since the vault answers a value that it knows with the token it gave."""

    settings: bytes
    names: list[str]
    chosen: dict[str, types.DataType]
    read: types.StructType
    vault: tuple[str, str, str, float] | None

    def __call__(self, batches: Iterable[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        with open_vault(*self.vault) if self.vault else nullcontext() as tokens:
            for batch in batches:
                yield self._masked(batch, tokens)

    def _masked(self, batch: pyarrow.RecordBatch, vault: Tokens | None) -> pyarrow.RecordBatch:
        tenant, directories = _engine(self.settings)
        profile, shared = tenant.profile(), Batch(self.chosen)
        values = {field.name: batch.column(self.names.index(field.name)).to_pylist() for field in self.read}
        profile.detector.read_ahead(texts_in([values[name] for name in self.chosen]), shared)
        counts = []
        for at in range(batch.num_rows):
            scope = profile.scope(directories, vault, shared)
            # The driver raises Blocked from the counts. Raised here, it would reach the caller as Spark's own error.
            scope.masks_blocked = True
            row = mask_record(scope, _as_record({name: column[at] for name, column in values.items()}, self.read))
            for name, kind in self.chosen.items():
                values[name][at] = _as_arrow(row[name], kind)
            counts.append([*scope.tally.counts.items(), *((BLOCKED + name, 1) for name in scope.blocked)])
        arrays = [
            pyarrow.array(values[name], to_arrow_type(_masked_type(self.chosen[name], name)))
            if name in self.chosen
            else column
            for name, column in zip(self.names, batch.columns, strict=True)
        ]
        arrays.append(pyarrow.array(counts, to_arrow_type(COUNTS.dataType)))
        return pyarrow.RecordBatch.from_arrays(arrays, [*batch.schema.names, COUNTS.name])


def columns_to_read(schema: types.StructType, chosen: Container[str]) -> types.StructType:
    """A column such as `tipo` announces another also when it is not chosen. The others tell which one it means."""
    has_type = any(map(TYPE_KEY.fullmatch, schema.names))
    cues = (types.StringType, types.NumericType) if has_type else ()
    return types.StructType([field for field in schema if field.name in chosen or isinstance(field.dataType, cues)])


def paths_in(kind: types.DataType, path: Path) -> Iterator[Path]:
    if isinstance(kind, types.StructType):
        for field in kind:
            yield from paths_in(field.dataType, (*path, field.name))
    elif isinstance(kind, types.ArrayType):
        yield from paths_in(kind.elementType, path)
    else:
        yield path


def _as_record(value: Any, kind: types.DataType) -> Any:
    """Arrow gives a map as a list of pairs, where a key would announce nothing."""
    if value is None:
        return None
    if isinstance(kind, types.StructType):
        return Columns({field.name: _as_record(value[field.name], field.dataType) for field in kind})
    if isinstance(kind, types.ArrayType):
        return [_as_record(item, kind.elementType) for item in value]
    if isinstance(kind, types.MapType):
        return {key: _as_record(item, kind.valueType) for key, item in value}
    return value


def _as_arrow(value: Any, kind: types.DataType) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(kind, types.BooleanType):  # Declared, and masked. The column has no room for a label.
        return None
    if isinstance(kind, types.StructType):
        return {field.name: _as_arrow(value[field.name], field.dataType) for field in kind}
    if isinstance(kind, types.ArrayType):
        return [_as_arrow(item, kind.elementType) for item in value]
    if isinstance(kind, types.MapType):
        return [(str(key), _as_arrow(item, kind.valueType)) for key, item in value.items()]
    return str(value)


def masked_field(field: types.StructField) -> types.StructField:
    return types.StructField(field.name, _masked_type(field.dataType, field.name), field.nullable, field.metadata)


def _masked_type(kind: types.DataType, name: str) -> types.DataType:
    """A column has one type, so one that may hold «TEL» is text."""
    if isinstance(kind, types.StructType):
        return types.StructType([masked_field(field) for field in kind])
    if isinstance(kind, types.ArrayType):
        return types.ArrayType(_masked_type(kind.elementType, name), kind.containsNull)
    if isinstance(kind, types.MapType) and isinstance(kind.keyType, _AS_TEXT):
        return types.MapType(types.StringType(), _masked_type(kind.valueType, name), kind.valueContainsNull)
    if isinstance(kind, _AS_TEXT):
        return types.StringType()
    if isinstance(kind, types.BooleanType | types.NullType):
        return kind
    raise InputError(f"cannot scan {name}, of type {kind.simpleString()}; cast it to string")
