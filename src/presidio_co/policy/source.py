"""What one file of a policy says, and on which lines."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from presidio_co.errors import PolicyError
from presidio_co.text.folding import fold

Key = tuple[str | int, ...]

_KEY_LIKE = re.compile(r"[a-z][a-z_-]{0,39}[0-9]{0,2}|[A-Z][A-Z_-]{0,39}[0-9]{0,2}")


@dataclass(repr=False)
class Source:
    name: str
    data: Mapping[str, Any] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    spellings: dict[str, str | int] = field(default_factory=dict)

    def note(self, key: Key, line: int) -> None:
        self.lines[_spelling(key)] = line
        self.spellings[_spelling(key)] = key[-1]

    def as_written(self, key: Key) -> Key:
        """With its last step in the file's own letter case."""
        return (*key[:-1], self.spellings.get(_spelling(key), key[-1]))

    def place(self, key: Key) -> str:
        """The file, the line if there is one, and the key."""
        lines = (self.lines.get(_spelling(key[:length])) for length in range(len(key), 0, -1))
        line = next(filter(None, lines), None)
        dotted = "".join(f"[{step}]" if isinstance(step, int) else f".{shown(step)}" for step in key)
        return ": ".join(filter(None, [self.name, f"line {line}" if line else "", dotted.removeprefix(".")]))

    def error(self, key: Key, problem: str) -> PolicyError:
        return PolicyError(f"{self.place(key)}: {problem}")


def shown(written: object) -> str:
    """A name or a phone in the wrong place must not reach a log, so errors quote only what is spelled like a key."""
    return written if isinstance(written, str) and _KEY_LIKE.fullmatch(written) else "<not shown>"


def plain_key(written: object) -> str:
    """`Spare-Money` is `spare_money`."""
    return re.sub(r"[ -]", "_", str(written).strip().lower())


def plain_name(name: str) -> str:
    """Of a key or a column in the user's data."""
    return " ".join(fold(name).split())


def _spelling(key: Sequence[str | int]) -> str:
    return ".".join(map(plain_key, key))
