"""Reads labelled messages: JSON Lines, with the personal data and the business content of each marked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from presidio_co.errors import InputError
from presidio_co.limits import check_text
from presidio_co.policy.json_records import json_records
from presidio_co.text.decoding import decode
from presidio_co.tuning.display import one_line

_LABEL = re.compile(r"[^\W\d][\w -]{0,39}")


class Span(NamedTuple):
    start: int
    end: int
    label: str


@dataclass(frozen=True, slots=True, repr=False)
class Example:
    id: str
    text: str
    contacts: tuple[str, ...]
    pii: tuple[Span, ...]
    keep: tuple[Span, ...]
    either: tuple[Span, ...]


def read_labelled(path: Path) -> list[Example]:
    text = decode(path.read_bytes(), str(path))
    try:
        examples = [_example_at(line, record) for line, record in json_records(text)]
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if not examples:
        raise InputError(f"{path}: it holds no messages")
    return examples


def _example_at(line: int, record: Any) -> Example:
    try:
        return _example(record, f"line {line}")
    except InputError as error:
        raise InputError(f"line {line}: {error}") from None


def _example(written: Any, default_id: str) -> Example:
    record = _fields(written, "a message")
    if not isinstance(text := record.get("text"), str):
        raise InputError("`text` is missing or is not a string")
    if "pii" not in record:
        raise InputError('`pii` is missing; a message without personal data has "pii": []')
    check_text(text)
    contacts = _list(record, "contacts")
    if not all(isinstance(name, str) for name in contacts):
        raise InputError("`contacts` must be a list of names")
    spans = (tuple(dict.fromkeys(_spans(record, key, text))) for key in ("pii", "keep", "either"))
    name = record.get("id")
    return Example(default_id if name in (None, "") else one_line(str(name)), text, tuple(contacts), *spans)


def _fields(record: Any, what: str) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise InputError(f"{what} must be a JSON object")
    return {key.strip().lower(): value for key, value in record.items()}


def _list(record: dict[str, Any], key: str) -> list[Any]:
    if not isinstance(items := record.get(key) or [], list):
        raise InputError(f"`{key}` must be a list")
    return items


def _spans(record: dict[str, Any], key: str, text: str) -> Iterator[Span]:
    for position, written in enumerate(_list(record, key)):
        where = f"{key}[{position}]"
        span = _fields(written, where)
        label = span.get("label") or (None if key == "pii" else "other")
        if not isinstance(label, str) or not _LABEL.fullmatch(label.strip()):
            raise InputError(f"{where} needs a `label`, such as {'PHONE' if key == 'pii' else 'price'}")
        label = "_".join(label.split())
        for start, end in _places(span, text, where):
            yield Span(start, end, label.upper() if key == "pii" else label.lower())


def _places(span: dict[str, Any], text: str, where: str) -> list[tuple[int, int]]:
    value = str(span["value"]) if span.get("value") else ""
    if value and "start" not in span and "end" not in span:
        whole = re.compile(rf"(?<![^\W_]){re.escape(value)}(?![^\W_])")
        if places := list(whole.finditer(text)) or list(re.finditer(re.escape(value), text)):
            return [place.span() for place in places]
        raise InputError(f"{where}: its `value` is not in the text; spell it exactly as the text does")
    start, end = _offset(span.get("start"), where), _offset(span.get("end"), where)
    if not start < end <= len(text) or (value and text[start:end] != value):
        raise InputError(
            f"{where}: `start` and `end` do not fit the text; count characters from 0, an emoji as one, `end` excluded"
        )
    return [(start, end)]


def _offset(written: Any, where: str) -> int:
    if not (number := re.fullmatch(r"([0-9]{1,9})(\.0)?", str(written).strip())):
        raise InputError(f"{where} needs a `value`, or `start` and `end` as whole numbers")
    return int(number[1])
