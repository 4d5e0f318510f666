"""The shape of JSON. Its keys and values are edited where they stand, so spacing, escapes and numbers survive."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Final

from presidio_co.errors import LimitError
from presidio_co.limits import MAX_DEPTH, check_depth, check_text
from presidio_co.masking.edits import Edit, EditFields, changing, edited, moved, onto_escaped
from presidio_co.masking.field import Field, Path, short_key
from presidio_co.masking.meaning import float_as_text
from presidio_co.masking.type_keys import TYPE_KEY, announced_keys

_PIECE: Final = re.compile(
    r"""" (?P<string> [^"\\]*+ (?: \\. [^"\\]*+ )*+ ) " (?P<key> \s*: )?
      | (?P<number> -?\d[\d.eE+-]* ) | (?P<flag> true | false ) | (?P<open> [{\[] ) | [}\]]""",
    re.VERBOSE,
)
_ESCAPES: Final = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")
# Numbers are only checked: Python refuses to convert very long ones.
_CHECKER: Final = json.JSONDecoder(parse_int=len, parse_float=len)
_HAS_TYPE_KEY: Final = re.compile(rf'"(?:{TYPE_KEY.pattern})"\s*:', re.IGNORECASE)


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


def any_is_json(fields: Sequence[Field]) -> bool:
    return any(_is_json(field) for field in fields)


def through_json(fields: Sequence[Field], edit: EditFields) -> Sequence[Sequence[Edit]]:
    """Gives `edit` the keys and values of each field that holds JSON, in place of that field."""
    if not any_is_json(fields):
        return edit(fields)
    shapes = [
        JsonText(check_text(field.text), field.path, field.question) if _is_json(field) else None for field in fields
    ]
    inner = [each for field, shape in zip(fields, shapes, strict=True) for each in (shape.fields if shape else [field])]
    edits = iter(through_json(inner, edit))
    return [shape.edits(edits) if shape else next(edits) for shape in shapes]


def _is_json(field: Field) -> bool:
    text = field.text
    return ("{" in text or "[" in text) and not (field.is_key or field.window or field.entity_type) and holds_json(text)


class _Container:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.size = 0
        self.new_keys: set[str] = set()
        self.values: dict[str, str] = {}
        """Those that stand right under a key."""
        self.fields: list[tuple[str, Field]] = []
        """Those, and the items of its arrays, each with its key."""


class JsonText:
    """The text is valid JSON. A number that is edited becomes a string."""

    def __init__(self, text: str, path: Path = (), question: str = "") -> None:
        self.fields: list[Field] = []
        self._pieces: list[tuple[re.Match[str], _Container]] = []
        has_types = bool(_HAS_TYPE_KEY.search(text))
        containers = [_Container(path)]
        objects = containers[:]
        for piece in _PIECE.finditer(text):
            kind = piece.lastgroup
            if kind == "open":
                check_depth(len(containers))
                containers.append(_Container(path))
                objects.append(containers[-1] if piece[0] == "{" else objects[-1])
            elif kind is None:
                closed, _ = containers.pop(), objects.pop()
                path = closed.path
                if closed.values and (cues := announced_keys(closed.values)):  # The type may follow the value.
                    for key, field in closed.fields:
                        field.cue = cues.get(key)
            elif kind == "flag":
                self.fields.append(Field(piece[0], path, is_flag=True))
                self._pieces.append((piece, containers[-1]))
            else:
                value = _number_as_text(piece[0], path) if kind == "number" else _unescaped(piece["string"])
                if kind == "key":
                    path = (*containers[-1].path, short_key(value))
                field = Field(value, path, None, "" if path else question, kind == "key")
                self.fields.append(field)
                self._pieces.append((piece, containers[-1]))
                if has_types and path and objects[-1] is not containers[0]:
                    _note(field, objects[-1], is_direct=objects[-1] is containers[-1])

    def edits(self, edits_by_field: Iterator[Sequence[Edit]]) -> list[Edit]:
        """Takes one entry for each of `fields`."""
        edits: list[Edit] = []
        for field, (piece, container) in zip(self.fields, self._pieces, strict=True):
            container.size += field.is_key
            if not (found := changing(field.text, next(edits_by_field))):
                continue
            if piece.lastgroup in ("number", "flag"):
                edits += _as_a_string(field.text, found, *piece.span())
            else:
                found = _kept_distinct(field.text, found, container) if field.is_key else found
                edits += moved(onto_escaped(piece["string"], found, _ESCAPES, _escaped), piece.start() + 1)
        return edits


def _note(field: Field, owner: _Container, is_direct: bool) -> None:
    key = field.path[-1]
    if field.is_key:
        owner.values.setdefault(key, "")
        return
    owner.fields.append((key, field))
    if is_direct:
        owner.values[key] = field.text


def _as_a_string(number: str, edits: list[Edit], start: int, end: int) -> list[Edit]:
    first = edits[0]
    head, tail = number[: first.start], edited(number, edits)[first.start + len(first.new) :]
    masked = first._replace(start=start, end=end, new=_escaped(first.new))
    return [Edit(start, start, f'"{head}'), masked, Edit(end, end, f'{_escaped(tail)}"')]


def _kept_distinct(key: str, edits: list[Edit], container: _Container) -> list[Edit]:
    """Two phones as keys would both become «TEL», and a reader would keep only one of their values."""
    if (new_key := edited(key, edits)) in container.new_keys:
        return [*edits, Edit(len(key), len(key), f" ({container.size})")]
    container.new_keys.add(new_key)
    return edits


def _number_as_text(written: str, path: Path) -> str:
    return written if written.lstrip("-").isdigit() else float_as_text(float(written), path)


def _unescaped(written: str) -> str:
    return str(json.loads(f'"{written}"')) if "\\" in written else written


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]
