"""What the records of one batch share."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from presidio_co.errors import InputError
from presidio_co.masking.field import Path, short_key
from presidio_co.masking.meaning import Meaning
from presidio_co.masking.questions import MOST_REMEMBERED, Questions
from presidio_co.policy.source import plain_name


class Batch:
    """Which fields are masked, and what their keys mean. Keys can be personal, so it lasts no longer than its records.

    In `include` and `skip` a name matches at any depth, `cliente.nota` is a path, and `*` stands for any part. Records
    `in_sequence`, as a file's are, may answer one another.
    """

    def __init__(self, include: Iterable[str] | None = None, skip: Iterable[str] = (), in_sequence: bool = False):
        if isinstance(include, str) or isinstance(skip, str):
            raise InputError("include and skip take a list of field names")
        self._include = None if include is None else list(include)
        self._skip = list(skip)
        self._covered: dict[Path, bool] = {}
        self._meanings: dict[Path, Meaning] = {}
        self.met: set[str] = set()
        """The included names that some field has matched."""
        self.declared: dict[Path, str] | None = None
        """The rule of each path's declaration. Empty for a path with none."""
        self.plain_keys: set[str] = set()
        """Those in which no rule finds anything."""
        self.is_history = False
        """Whether its texts are a list of messages, which is likely to come again."""
        self.questions = Questions(in_sequence)
        self.model_names: dict[str, list[tuple[int, int]]] = {}
        """Where the model saw names in the texts that it has read ahead."""

    def covers(self, path: Path) -> bool:
        """A bare string has no fields to choose from, so it is always masked."""
        if not path or (self._include is None and not self._skip):
            return True
        if path not in self._covered:
            if len(self._covered) > MOST_REMEMBERED:
                self._covered.clear()
            steps = dotted(path)
            included = matching(self._include or (), steps)
            self.met.update(included)
            self._covered[path] = (self._include is None or bool(included)) and not matching(self._skip, steps)
        return self._covered[path]

    def meaning_of(self, path: Path) -> Meaning:
        if path not in self._meanings:
            if len(self._meanings) > MOST_REMEMBERED:
                self._meanings.clear()
            self._meanings[path] = Meaning(path)
        return self._meanings[path]


def dotted(path: Path) -> str:
    return f".{'.'.join([_plain(key) for key in path])}."


def matching(names: Iterable[str], steps: str) -> list[str]:
    """The names that match a `dotted` path."""
    return [name for name in names if f".{_plain(name)}." in steps or fnmatchcase(steps, f"*.{_plain(name)}.*")]


def _plain(name: str) -> str:
    return plain_name(short_key(name))
