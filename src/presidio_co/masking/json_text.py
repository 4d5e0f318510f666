"""Edits the keys and values of JSON where they stand, so its spacing, escapes and number spelling survive."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from presidio_co.errors import LimitError
from presidio_co.limits import MAX_DEPTH, check_depth
from presidio_co.masking.edits import Edit, Path, edited, moved, onto_escaped
from presidio_co.recognizers.core import labels
from presidio_co.recognizers.core.passage import Hint

_PIECE = re.compile(
    r"""" (?P<string> [^"\\]*+ (?: \\. [^"\\]*+ )*+ ) " (?P<key> \s*: )?
      | (?P<number> -?\d[\d.eE+-]* ) | (?P<open> [{\[] ) | [}\]]""",
    re.VERBOSE,
)
_ESCAPES = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")
# Numbers are only checked: Python refuses to convert very long ones.
_CHECKER = json.JSONDecoder(parse_int=len, parse_float=len)

_TYPE_KEYS = r"t(?:ipo|ype)[\w .-]{0,30}|[\w -]{1,30}type|clase|kind|etiqueta|label|key|name|campo|field"
TYPE_KEY = re.compile(_TYPE_KEYS, re.IGNORECASE)
_HAS_TYPE_KEY = re.compile(rf'"(?:{_TYPE_KEYS})"\s*:', re.IGNORECASE)
_NUMBER_KEY = re.compile(r"n[uú]m(?:ero|ber)?\.?|nr?o\.?|n[°º]", re.IGNORECASE)
_DOCUMENT = re.compile(r"[A-Z]{0,3}[\d. ]{5,20}(?:-\d)?")
_LONGEST_TYPE = 40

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
            number = piece[0] if piece[0].lstrip("-").isdigit() else float_as_text(float(piece[0]))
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


def announced_keys(fields: Mapping[str, object]) -> dict[str, str]:
    """The vague keys that a sibling explains, each with its cue: in `{"tipo": "CC", "valor": …}`, `valor` is a CC."""
    for type_key, cue in fields.items():
        if not (isinstance(cue, str) and len(cue) <= _LONGEST_TYPE and TYPE_KEY.fullmatch(type_key)):
            continue
        if (kind := Hint(cue).label.kind) not in labels.PERSONAL:
            continue
        if numbers := [key for key in fields if _NUMBER_KEY.fullmatch(key)]:
            return dict.fromkeys(numbers, cue)
        # Beside the type `celular` or `tarjeta`, or beside the document's own field, `valor` is what was paid.
        values = [key for key in fields if key.lower() in ("valor", "value")]
        if values and (kind in labels.DOCUMENTS or type_key.lower() in ("campo", "field")):
            others = (key for key, value in fields.items() if key.lower() != "id" and _is_like_a_document(value))
            has_own_field = any(Hint(key).label.kind in labels.DOCUMENTS for key in others)
            return {} if has_own_field else dict.fromkeys(values, cue)
    return {}


def _is_like_a_document(value: object) -> bool:
    return value >= 10_000 if isinstance(value, int) else isinstance(value, str) and bool(_DOCUMENT.fullmatch(value))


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


def _unescaped(written: str) -> str:
    return str(json.loads(f'"{written}"')) if "\\" in written else written


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]
