"""Anonymizes columns of a PySpark DataFrame. It needs the extra: pip install 'presidio-co[spark]'."""

import os
import pickle
from collections.abc import Iterable

from pyspark.sql import DataFrame, functions, types

from presidio_co.batch import vaults
from presidio_co.batch.spark_worker import BLOCKED, COUNTS, RowMasking, columns_to_read, masked_field, paths_in
from presidio_co.errors import Blocked, InputError, VaultError, suggestion
from presidio_co.masking.tenant import Tenant
from presidio_co.operators.pseudonym import KEY_VARIABLE
from presidio_co.policy.loader import PolicySource, load_policy
from presidio_co.policy.model import Settings
from presidio_co.recognizers.names.directory import Contacts, as_directory

__all__ = ["AnonymizedFrame", "anonymize_dataframe"]


class AnonymizedFrame:
    def __init__(self, dataframe: DataFrame, counts: dict[str, int], cached: DataFrame) -> None:
        self.dataframe = dataframe
        self.counts = counts
        """How many values of each entity type were found."""
        self._cached = cached

    def unpersist(self) -> None:
        """Frees Spark's cache. `dataframe` still works, and masks again when it is read."""
        self._cached.unpersist()


def anonymize_dataframe(
    dataframe: DataFrame,
    columns: Iterable[str] | None = None,
    policy: PolicySource = "default",
    *,
    contacts: Contacts | None = None,
    context: str | None = None,
    vault: str | None = None,
    vault_id: str = vaults.DEFAULT_ID,
    vault_days: float = vaults.DEFAULT_DAYS,
) -> AnonymizedFrame:
    """Runs now and caches the result. Each row is a record, and numbers and dates in `columns` become strings.

    `columns` is all by default, and gains those that the policy declares. `vault` is a Redis URL. With it,
    numbering spans the job, and each executor needs PRESIDIO_CO_VAULT_KEY.
    """
    if vaults.file_of(vault):
        raise VaultError("workers cannot share a vault file; pass a Redis URL")
    loaded = load_policy(policy)
    scope = Tenant(loaded, context=context).scope()
    chosen = _checked(dataframe.columns if columns is None else columns, dataframe.columns)
    for field in dataframe.schema:
        paths = list(paths_in(field.dataType, (field.name,)))
        if not any(map(scope.reads, paths)):
            chosen.discard(field.name)
        elif any(scope.declared(path) and scope.reads(path) for path in paths):
            chosen.add(field.name)
    # The driver's key goes to every worker: with another, a worker's pseudonyms would silently join nothing.
    directory = None if contacts is None else as_directory(contacts)
    secret = os.environ.get(KEY_VARIABLE) if _is_keyed(loaded.settings(context)) else None
    settings = pickle.dumps((loaded, context, directory, secret))
    fields = [masked_field(field) if field.name in chosen else field for field in dataframe.schema]
    task = RowMasking(
        settings,
        dataframe.columns,
        {field.name: field.dataType for field in dataframe.schema if field.name in chosen},
        columns_to_read(dataframe.schema, chosen),
        None if vault is None else (vault, loaded.tenant, vault_id, vault_days),
    )
    # Spark reads a dot in a column's name as a path, so the columns cross to Python under plain names.
    plain = [f"c{at}" for at in range(len(fields))]
    renamed = [
        types.StructField(name, each.dataType, each.nullable, each.metadata)
        for name, each in zip(plain, fields, strict=True)
    ]
    masked = dataframe.toDF(*plain).mapInArrow(task, types.StructType([*renamed, COUNTS]))
    cached = masked.persist()
    try:
        # The counts travel with their rows. An accumulator would count a row again when Spark recomputes it.
        totals = cached.select(functions.explode(COUNTS.name)).groupBy("key").sum("value").collect()
        counts = {total[0]: total[1] for total in sorted(totals)}
        if blocked := [name.removeprefix(BLOCKED) for name in counts if name.startswith(BLOCKED)]:
            raise Blocked(blocked)
    except BaseException:
        cached.unpersist()
        raise
    return AnonymizedFrame(cached.drop(COUNTS.name).toDF(*dataframe.columns), counts, cached)


def _is_keyed(settings: Settings) -> bool:
    treatments = (settings.defaults, *settings.entities.values(), *settings.fields.values())
    return any(each.operator in ("pseudonym", "fake") for each in treatments)


def _checked(columns: Iterable[str], known: list[str]) -> set[str]:
    if isinstance(columns, str) or not (chosen := set(columns)):
        raise InputError("columns takes a list of one or more column names")
    for name in sorted(chosen):
        if name not in known:
            raise InputError(f"the DataFrame has no column {name}; {suggestion(name, known)}")
        if known.count(name) > 1:
            raise InputError(f"the DataFrame has several columns named {name}; rename them")
    return chosen
