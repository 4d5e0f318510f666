"""Edits the keys and values of JSON where they stand, so its spacing, escapes and number spelling survive."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from presidio_co.errors import LimitError
from presidio_co.limits import MAX_DEPTH, check_depth
from presidio_co.masking.edits import Edit, Path, edited, moved, onto_escaped
from presidio_co.masking.meaning import float_as_text
from presidio_co.masking.siblings import TYPE_KEY, announced_keys

_PIECE = re.compile(
    r"""" (?P<string> [^"\\]*+ (?: \\. [^"\\]*+ )*+ ) " (?P<key> \s*: )?
      | (?P<number> -?\d[\d.eE+-]* ) | (?P<open> [{\[] ) | [}\]]""",
    re.VERBOSE,
)
_ESCAPES = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")
# Numbers are only checked: Python refuses to convert very long ones.
_CHECKER = json.JSONDecoder(parse_int=len, parse_float=len)
_HAS_TYPE_KEY = re.compile(rf'"(?:{TYPE_KEY.pattern})"\s*:', re.IGNORECASE)

FindEdits = Callable[[str, Path], Sequence[Edit]]
FindValueEdits = Callable[[str, Path, str | None], Sequence[Edit]]
"""The last argument announces the value in place of its path."""


@dataclass(slots=True)
class _Container:
    path: Path
    announced: Mapping[str, str]
    size: int = 0
    new_keys: set[str] = field(default_factory=set)


def end_of_value(text: str, start: int = 0) -> int:
    """Raises `json.JSONDecodeError` unless a value begins at `start`. That error holds the text: never pass it on."""
    try:
        return _CHECKER.raw_decode(text, start)[1]
    except RecursionError:
        raise LimitError(f"the data is nested deeper than the limit of {MAX_DEPTH} levels") from None


def holds_json(text: str) -> bool:
    """Whether the text is one object or array."""
    text = text.strip()
    if not text.startswith(("{", "[")):
        return False
    try:
        return end_of_value(text) == len(text)
    except json.JSONDecodeError:
        return False


def json_edits(text: str, of_value: FindValueEdits, of_key: FindEdits, path: Path = ()) -> list[Edit]:
    """The text is valid JSON. A number that is edited becomes a string."""
    edits: list[Edit] = []
    containers: list[_Container] = []
    announced = _announced_by_object(text) if _HAS_TYPE_KEY.search(text) else {}
    cue = None
    for piece in _PIECE.finditer(text):
        kind = piece.lastgroup
        if kind == "open":
            containers.append(_Container(path, announced.get(piece.start(), {})))
            check_depth(len(containers))
        elif kind is None:
            path = containers.pop().path
            cue = cue if piece[0] == "]" else None
        elif kind == "number":
            number = piece[0] if piece[0].lstrip("-").isdigit() else float_as_text(float(piece[0]), path)
            if found := of_value(number, path, cue):
                edits.append(Edit(*piece.span(), f'"{_escaped(edited(number, found))}"'))
        else:
            written = piece["string"]
            string = _unescaped(written)
            if kind == "key":
                path = (*containers[-1].path, string)
                cue = containers[-1].announced.get(string)
                found = _kept_distinct(string, of_key(string, path), containers[-1])
            else:
                found = of_value(string, path, cue)
            if found:
                edits += moved(onto_escaped(written, found, _ESCAPES, _escaped), piece.start() + 1)
    return edits


def _announced_by_object(text: str) -> dict[int, dict[str, str]]:
    """By where each object starts. It is read ahead, since the type may follow the value."""
    announced = {}
    unclosed: list[tuple[int, dict[str, str]]] = []
    key = None
    for piece in _PIECE.finditer(text):
        kind = piece.lastgroup
        if kind == "open":
            unclosed.append((piece.start(), {}))
            check_depth(len(unclosed))
        elif kind is None:
            start, fields = unclosed.pop()
            if keys := announced_keys(fields):
                announced[start] = keys
        elif kind != "key" and key is not None:
            unclosed[-1][1][key] = piece["number"] or _unescaped(piece["string"])
        key = _unescaped(piece["string"]) if kind == "key" else None
        if key is not None:
            unclosed[-1][1].setdefault(key, "")
    return announced


def _kept_distinct(key: str, edits: Sequence[Edit], container: _Container) -> Sequence[Edit]:
    """Two phones as keys would both become «TEL», and a reader would keep only one of their values."""
    container.size += 1
    if not edits:
        return edits
    if (new_key := edited(key, edits)) in container.new_keys:
        return [*edits, Edit(len(key), len(key), f" ({container.size})")]
    container.new_keys.add(new_key)
    return edits


def _unescaped(written: str) -> str:
    return str(json.loads(f'"{written}"')) if "\\" in written else written


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]
