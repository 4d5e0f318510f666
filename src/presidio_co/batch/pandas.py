"""Anonymizes a pandas DataFrame. It needs the extra: pip install 'presidio-co[pandas]'."""

import warnings
from collections.abc import Iterable
from typing import Any

import numpy
import pandas  # type: ignore[import-untyped]

from presidio_co.batch.coverage import Coverage
from presidio_co.errors import InputError, PresidioCoError, suggestion
from presidio_co.masking.batch import Batch
from presidio_co.masking.field import Field
from presidio_co.masking.records import Columns, as_text, mask_record
from presidio_co.masking.scope import Scope
from presidio_co.masking.tenant import Tenant
from presidio_co.policy.loader import PolicySource, load_policy
from presidio_co.recognizers.names.directory import Contacts

__all__ = ["anonymize_dataframe"]


class _Column:
    """Also its key in a row, since labels may repeat."""

    def __init__(self, label: object, series: pandas.Series) -> None:
        self.title = ".".join(map(str, label)) if isinstance(label, tuple) else str(label)
        self.series = series
        self.values = [None if null else value for value, null in zip(series.tolist(), series.isna(), strict=True)]
        self.new: dict[int, Any] = {}

    def __str__(self) -> str:
        return self.title

    def masked(self, scope: Scope) -> Any:
        dtype = self.series.dtype
        if not self.new:
            return self._without_personal_categories(scope) if dtype == "category" else self.series.array
        values = self.series.to_numpy(object, copy=True)
        for at, old in enumerate(self.values):
            if at in self.new:
                values[at] = self.new[at]
            elif old is not None and dtype != numpy.dtype(object) and not isinstance(old, list | dict):
                values[at] = as_text(old)  # A column of both numbers and text could not be saved as Parquet.
        if dtype == "category":
            return pandas.Categorical(values)
        return pandas.array(values, dtype) if isinstance(dtype, pandas.StringDtype) else values

    def _without_personal_categories(self, scope: Scope) -> Any:
        """A filtered frame still lists the values of the rows that it lost."""
        categories, path = self.series.array, (self.title,)
        unused = categories.categories.difference(categories.remove_unused_categories().categories)
        personal = [each for each in unused if any(scope.hidden([Field(str(each), path)]))]
        return categories.set_categories(categories.categories.drop(personal)) if personal else categories


def anonymize_dataframe(
    frame: pandas.DataFrame,
    columns: Iterable[Any] | None = None,
    policy: PolicySource = "default",
    *,
    skip: Iterable[str] = (),
    contacts: Contacts | None = None,
    context: str | None = None,
) -> pandas.DataFrame:
    """A masked copy, in which each row is a record. With `columns`, only those and the declared ones are masked."""
    if not isinstance(frame, pandas.DataFrame):
        raise InputError(f"expected a pandas DataFrame, got {type(frame).__name__}")
    tenant = Tenant(load_policy(policy), context=context)
    profile, directories = tenant.profile(), tenant.directories(contacts)
    data = [_Column(label, frame.iloc[:, at]) for at, label in enumerate(frame.columns)]
    # `set_index("cedula")` must hide nothing from the policy. Row numbers have no name.
    levels = {
        at: _Column("index" if name is None else name, pandas.Series(level))
        for at, name in enumerate(frame.index.names)
        if (level := frame.index.get_level_values(at)).dtype.kind == "O" or name is not None
    }
    read = [*levels.values(), *data]
    include = None if columns is None else [*_titles(columns, read), *profile.settings.fields]
    batch = Batch(include, skip, in_sequence=True)
    for position in range(len(frame)):
        row: dict[Any, Any] = {column: _plain(column.values[position]) for column in read}
        try:
            masked: dict[Any, Any] = mask_record(profile.scope(directories, batch=batch), Columns(row))
        except PresidioCoError as error:
            error.position = position
            raise
        for column, old in row.items():
            if masked[column] != old:
                column.new[position] = masked[column]
    scope, coverage = profile.scope(directories, batch=batch), Coverage()
    result = frame.copy()
    result.attrs = {}
    for at, column in enumerate(data):
        coverage.note((column.title,), sum(bool(str(each).strip()) for each in column.series.dropna()), len(column.new))
        if column.new or column.series.dtype == "category":
            values = column.masked(scope)
            result.isetitem(at, pandas.Series(values, result.index, values.dtype))
    if any(level.new for level in levels.values()) or isinstance(frame.index, pandas.MultiIndex):
        arrays = [
            levels[at].masked(scope) if at in levels else frame.index.get_level_values(at)
            for at in range(frame.index.nlevels)
        ]
        index = pandas.MultiIndex.from_arrays(arrays, names=frame.index.names)
        result.index = (
            index if isinstance(frame.index, pandas.MultiIndex) else pandas.Index(arrays[0], name=index.names[0])
        )
    for warning in coverage.warnings(profile.scope(directories)):
        warnings.warn(warning, stacklevel=2)
    return result


def _titles(labels: Iterable[Any], columns: list[_Column]) -> list[str]:
    if isinstance(labels, str) or not (
        chosen := [".".join(map(str, each)) if isinstance(each, tuple) else str(each) for each in labels]
    ):
        raise InputError("columns takes a list of one or more column names; for a policy, pass policy=")
    known = [column.title for column in columns]
    for title in chosen:
        if title not in known:
            raise InputError(f"the DataFrame has no column {title}; {suggestion(title, known)}")
    return chosen


def _plain(value: Any) -> Any:
    """A list that came from Parquet is an array."""
    if isinstance(value, numpy.ndarray | list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return value.item() if isinstance(value, numpy.generic) else None if value is pandas.NA else value
