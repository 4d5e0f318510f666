"""What a Spark worker runs on each batch of rows."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import pyarrow  # type: ignore[import-untyped]
from pyspark.sql import types
from pyspark.sql.pandas.types import to_arrow_type

from presidio_co.batch.vaults import open_vault
from presidio_co.errors import InputError
from presidio_co.masking.edits import Path
from presidio_co.masking.records import RecordMasker, texts_in
from presidio_co.masking.request import Request
from presidio_co.masking.tenant import Tenant
from presidio_co.recognizers.directory import Directory
from presidio_co.vault.token_map import Tokens

COUNTS = types.StructField("_presidio_co_counts", types.MapType(types.StringType(), types.LongType()))

_AS_TEXT = (types.StringType, types.NumericType, types.DateType, types.TimestampType, types.TimestampNTZType)


@lru_cache(maxsize=2)
def _engine(settings: bytes) -> tuple[Tenant, Sequence[Directory]]:
    """Spark reuses its Python workers, so this outlives a task."""
    policy, context, contacts = pickle.loads(settings)
    tenant = Tenant(policy, context=context)
    return tenant, tenant.directories(contacts)


@dataclass(frozen=True, repr=False)
class RowMasking:
    """A retried task gets the same tokens, since the vault answers a value that it knows with the token it gave."""

    settings: bytes
    columns: dict[str, types.DataType]
    vault: tuple[str, str, str, float] | None

    def __call__(self, batches: Iterable[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        with open_vault(*self.vault) if self.vault else nullcontext() as tokens:
            for batch in batches:
                yield self._masked(batch, tokens)

    def _masked(self, batch: pyarrow.RecordBatch, vault: Tokens | None) -> pyarrow.RecordBatch:
        tenant, directories = _engine(self.settings)
        masker, records = tenant.masker(), RecordMasker(tenant.masker())
        values = {name: batch.column(name).to_pylist() for name in self.columns}
        model_names = masker.read_ahead(texts_in(values))
        counts = []
        for row in range(batch.num_rows):
            # The driver raises Blocked from the counts. Raised here, it would reach the caller as Spark's own error.
            request = Request(directories, vault, mask_blocked=True)
            request.model_names = model_names
            for name, kind in self.columns.items():
                values[name][row] = _masked(records, request, values[name][row], kind, (name,))
            counts.append(list(request.tally.counts.items()))
        arrays = [
            pyarrow.array(values[name], to_arrow_type(_masked_type(self.columns[name], name)))
            if name in values
            else column
            for name, column in zip(batch.schema.names, batch.columns, strict=True)
        ]
        arrays.append(pyarrow.array(counts, to_arrow_type(COUNTS.dataType)))
        return pyarrow.RecordBatch.from_arrays(arrays, [*batch.schema.names, COUNTS.name])


def _masked(records: RecordMasker, request: Request, value: Any, kind: types.DataType, path: Path) -> Any:
    """Unlike a record's keys, the names of a struct's fields are the schema's, and stay."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(kind, types.StructType):
        return {
            field.name: _masked(records, request, value[field.name], field.dataType, (*path, field.name))
            for field in kind
        }
    if isinstance(kind, types.ArrayType):
        return [_masked(records, request, item, kind.elementType, path) for item in value]
    if isinstance(kind, types.MapType):
        entries: dict[str, Any] = {}
        for key, item in value:
            inner = (*path, str(key))
            new_key = str(records.masked_key(key, entries, request, inner))
            entries[new_key] = _masked(records, request, item, kind.valueType, inner)
        return list(entries.items())
    return str(records.mask(value, request, path))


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
