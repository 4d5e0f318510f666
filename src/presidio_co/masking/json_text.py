"""Edits the keys and values of JSON where they stand, so its spacing, escapes and number spelling survive."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from presidio_co.errors import LimitError
from presidio_co.limits import MAX_DEPTH, check_depth
from presidio_co.masking.edits import Edit, Path, edited, moved, onto_escaped

_PIECE = re.compile(
    r"""" (?P<string> [^"\\]*+ (?: \\. [^"\\]*+ )*+ ) " (?P<key> \s*: )?
      | (?P<number> -?\d[\d.eE+-]* ) | (?P<open> [{\[] ) | [}\]]""",
    re.VERBOSE,
)
_ESCAPES = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")
# Numbers are only checked: Python refuses to convert very long ones.
_CHECKER = json.JSONDecoder(parse_int=len, parse_float=len)

FindEdits = Callable[[str, Path], Sequence[Edit]]


@dataclass(slots=True)
class _Container:
    path: Path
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


def json_edits(text: str, of_value: FindEdits, of_key: FindEdits, path: Path = ()) -> list[Edit]:
    """The text is valid JSON. A number that is edited becomes a string."""
    edits: list[Edit] = []
    containers: list[_Container] = []
    for piece in _PIECE.finditer(text):
        kind = piece.lastgroup
        if kind == "open":
            containers.append(_Container(path))
            check_depth(len(containers))
        elif kind is None:
            path = containers.pop().path
        elif kind == "number":
            number = piece[0] if piece[0].lstrip("-").isdigit() else float_as_text(float(piece[0]))
            if found := of_value(number, path):
                edits.append(Edit(*piece.span(), f'"{_escaped(edited(number, found))}"'))
        else:
            written = piece["string"]
            string = json.loads(f'"{written}"') if "\\" in written else written
            if kind == "key":
                path = (*containers[-1].path, string)
                found = _kept_distinct(string, of_key(string, path), containers[-1])
            else:
                found = of_value(string, path)
            if found:
                edits += moved(onto_escaped(written, found, _ESCAPES, _escaped), piece.start() + 1)
    return edits


def float_as_text(number: float) -> str:
    """A phone read through a float column is 3105550142.0, and the decimals of 1/3 are no phone."""
    return str(int(number)) if number.is_integer() else f"{number:.2f}"


def _kept_distinct(key: str, edits: Sequence[Edit], container: _Container) -> Sequence[Edit]:
    """Two phones as keys would both become «TEL», and a reader would keep only one of their values."""
    container.size += 1
    if not edits:
        return edits
    if (new_key := edited(key, edits)) in container.new_keys:
        return [*edits, Edit(len(key), len(key), f" ({container.size})")]
    container.new_keys.add(new_key)
    return edits


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]
