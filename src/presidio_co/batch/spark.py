"""Anonymizes columns of a PySpark DataFrame. It needs the extra: pip install 'presidio-co[spark]'."""

import pickle
from collections.abc import Iterable

from pyspark.sql import DataFrame, functions, types

from presidio_co.batch import vaults
from presidio_co.batch.spark_worker import COUNTS, RowMasking, columns_to_read, masked_field
from presidio_co.errors import Blocked, InputError, VaultError, suggestion
from presidio_co.masking.tenant import Tenant
from presidio_co.policy.loader import PolicySource, load_policy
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
    columns: Iterable[str],
    policy: PolicySource = "default",
    *,
    contacts: Contacts | None = None,
    context: str | None = None,
    vault: str | None = None,
    vault_id: str = vaults.DEFAULT_ID,
    vault_days: float = vaults.DEFAULT_DAYS,
) -> AnonymizedFrame:
    """Runs now and caches the result. Each row is a record, and numbers and dates in `columns` become strings.

    `vault` is a Redis URL. With it, numbering spans the job, and each executor needs PRESIDIO_CO_VAULT_KEY.
    """
    chosen = _checked(columns, dataframe.columns)
    if vaults.file_of(vault):
        raise VaultError("workers cannot share a vault file; pass a Redis URL")
    loaded = load_policy(policy)
    treatments = Tenant(loaded, context=context).profile().treatments
    settings = pickle.dumps((loaded, context, None if contacts is None else as_directory(contacts)))
    fields = [masked_field(field) if field.name in chosen else field for field in dataframe.schema]
    task = RowMasking(
        settings,
        {field.name: field.dataType for field in dataframe.schema if field.name in chosen},
        columns_to_read(dataframe.schema, chosen),
        None if vault is None else (vault, loaded.tenant, vault_id, vault_days),
    )
    schema = types.StructType([*fields, COUNTS])
    cached = dataframe.mapInArrow(task, schema).persist()
    try:
        # The counts travel with their rows. An accumulator would count a row again when Spark recomputes it.
        totals = cached.select(functions.explode(COUNTS.name)).groupBy("key").sum("value").collect()
        counts = {total[0]: total[1] for total in sorted(totals)}
        if blocked := [name for name in counts if treatments[name].policy.action == "block"]:
            raise Blocked(blocked)
    except BaseException:
        cached.unpersist()
        raise
    return AnonymizedFrame(cached.drop(COUNTS.name), counts, cached)


def _checked(columns: Iterable[str], known: list[str]) -> set[str]:
    if isinstance(columns, str) or not (chosen := set(columns)):
        raise InputError("columns takes a list of one or more column names")
    for name in sorted(chosen):
        if name not in known:
            raise InputError(f"the DataFrame has no column {name}; {suggestion(name, known)}")
        if known.count(name) > 1:
            raise InputError(f"the DataFrame has several columns named {name}; rename them")
    return chosen
