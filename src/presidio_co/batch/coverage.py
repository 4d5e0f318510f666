"""Notices a column that is masked in most rows but not all: the others likely hold the same kind of value."""

from collections.abc import Iterator

from presidio_co.masking.field import Field, Path
from presidio_co.masking.scope import Scope

MOST_COLUMNS = 1000


class Coverage:
    def __init__(self) -> None:
        self._counts: dict[Path, list[int]] = {}
        """How many values each column has, and how many of them were masked."""

    def note(self, path: Path, values: int, masked: int) -> None:
        if counts := self._counts.get(path):
            counts[0] += values
            counts[1] += masked
        elif len(self._counts) < MOST_COLUMNS:
            self._counts[path] = [values, masked]

    def add(self, other: "Coverage") -> None:
        for path, counts in other._counts.items():
            self.note(path, *counts)

    def warnings(self, scope: Scope) -> Iterator[str]:
        for path, (values, masked) in self._counts.items():
            if values / 2 < masked < values and not scope.declared(path):
                yield (
                    f"{shown_path(path, scope)} was masked in {masked:,} of its {values:,} rows; "
                    "if it holds one kind of value, declare it under `fields` in the policy"
                )

    def has_declared(self, scope: Scope) -> bool:
        return any(map(scope.declared, self._counts))

    def __bool__(self) -> bool:
        return bool(self._counts)


def shown_path(path: Path, scope: Scope) -> str:
    """With `*` for a key that is itself personal."""
    return ".".join("*" if scope.find([Field(key, (key,), is_key=True)])[0].findings else key for key in path)
