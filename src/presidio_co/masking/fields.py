"""Which fields of a record are masked."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from presidio_co.errors import InputError
from presidio_co.masking.edits import Path
from presidio_co.text.folding import fold

MOST_REMEMBERED = 4096


class Fields:
    """A name matches at any depth, `cliente.nota` is a path, and `*` stands for any part.

    Accents and case do not count. It serves one batch.
    """

    def __init__(self, include: Iterable[str] | None = None, skip: Iterable[str] = ()) -> None:
        if isinstance(include, str) or isinstance(skip, str):
            raise InputError("include and skip take a list of field names")
        self._include = None if include is None else list(include)
        self._skip = list(skip)
        self._covered: dict[Path, bool] = {}
        self.everything = self._include is None and not self._skip
        self.met: set[str] = set()
        """The included names that some field has matched."""

    def covers(self, path: Path) -> bool:
        """A bare string has no fields to choose from, so it is always masked."""
        if self.everything or not path:
            return True
        if path not in self._covered:
            if len(self._covered) > MOST_REMEMBERED:
                self._covered.clear()
            dotted = f".{'.'.join(map(_plain, path))}."
            included = _matching(self._include or (), dotted)
            self.met.update(included)
            self._covered[path] = (self._include is None or bool(included)) and not _matching(self._skip, dotted)
        return self._covered[path]


ALL_FIELDS = Fields()


def _plain(name: str) -> str:
    return " ".join(fold(name).split())


def _matching(names: Iterable[str], dotted: str) -> list[str]:
    return [name for name in names if f".{_plain(name)}." in dotted or fnmatchcase(dotted, f"*.{_plain(name)}.*")]
