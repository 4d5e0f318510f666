"""Masks nested records. Keys are context, and whatever is not masked keeps its type."""

import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from fnmatch import fnmatchcase
from typing import Any
from uuid import UUID

from presidio_co.errors import InputError
from presidio_co.limits import check_depth, check_text
from presidio_co.masking.masker import Masker
from presidio_co.masking.request import Request
from presidio_co.recognizers.cascade import Scan
from presidio_co.recognizers.passage import NO_HINT, Hint

_MOST_REMEMBERED_KEYS = 4096
_VAGUE_KEYS = frozenset({"numero", "number", "num", "no", "value", "id", "principal", "text", "texto"})

Path = tuple[str, ...]


class Fields:
    """Which fields are masked. A name matches at any depth, `cliente.nota` is a path, and `*` stands for any part."""

    def __init__(self, include: Iterable[str] | None = None, skip: Iterable[str] = ()) -> None:
        if isinstance(include, str) or isinstance(skip, str):
            raise InputError("include and skip take a list of field names")
        self._include = None if include is None else [name.casefold() for name in include]
        self._skip = [name.casefold() for name in skip]
        self.everything = self._include is None and not self._skip

    def covers(self, path: Path) -> bool:
        """A bare string has no fields to choose from, so it is always masked."""
        if self.everything or not path:
            return True
        dotted = f".{'.'.join(path)}.".casefold()

        def named_in(names: list[str]) -> bool:
            return any(f".{name}." in dotted or fnmatchcase(dotted, f"*.{name}.*") for name in names)

        return not named_in(self._skip) and (self._include is None or named_in(self._include))


ALL_FIELDS = Fields()


class RecordMasker:
    """Serves one batch or one call, and remembers what the keys that it has met mean."""

    def __init__(self, masker: Masker, fields: Fields = ALL_FIELDS) -> None:
        self._masker = masker
        self._fields = fields
        self._hints: dict[str, Hint] = {"": NO_HINT}
        self._plain_keys: set[str] = set()

    def mask(self, value: Any, request: Request, path: Path = (), depth: int = 0) -> Any:
        """`path` holds the keys above the value; for a table's cell, its column's header."""
        if isinstance(value, Mapping):
            check_depth(depth + 1)
            masked: dict[Any, Any] = {}
            for key, item in value.items():
                masked[self._mask_key(key, masked, request, path)] = self.mask(
                    item, request, (*path, str(key)), depth + 1
                )
            return masked
        if isinstance(value, list | tuple | set | frozenset):
            check_depth(depth + 1)
            items = [self.mask(item, request, path, depth + 1) for item in value]
            return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
        if value is None or isinstance(value, bool) or not self._fields.covers(path):
            return value
        if isinstance(value, str) and (held := _held_json(value)) is not None:
            masked_json = self.mask(held, request, path, depth + 1)
            return value if masked_json == held else json.dumps(masked_json, ensure_ascii=False)
        text = _as_text(value)
        masked_text = self._masker.mask(text, request, self._hint(path)).text
        return value if masked_text == text else masked_text

    def _hint(self, path: Path) -> Hint:
        key = path[-1] if path else ""
        if len(path) > 1 and key.lower() in _VAGUE_KEYS:
            key = f"{path[-2]} {key}"
        elif len(path) > 1 and key.lower() in ("name", "nombre"):
            key = f"{key} {path[-2]}"
        if key not in self._hints:
            if len(self._hints) > _MOST_REMEMBERED_KEYS:
                self._hints.clear()
            self._hints[key] = Hint(key)
        return self._hints[key]

    def _mask_key(self, key: Any, siblings: Mapping[Any, Any], request: Request, path: Path) -> Any:
        """A map from phones to orders has its personal data in the keys."""
        if key in self._plain_keys or key is None or not self._fields.covers((*path, str(key))):
            return key
        text = _as_text(key)
        is_field_name = text.replace("_", "").isalpha() and not text.istitle()
        scan = Scan([], []) if is_field_name else self._masker.scan(text, request)
        if not scan.findings:
            if len(self._plain_keys) < _MOST_REMEMBERED_KEYS:
                self._plain_keys.add(key)
            return key
        masked = self._masker.apply(text, scan, request).text
        if masked == text:
            return key
        return f"{masked} ({len(siblings) + 1})" if masked in siblings else masked


def texts_in(value: Any, depth: int = 0) -> Iterator[str]:
    """The strings of a record, for the model to read ahead. Masking reports what is wrong with the record."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple) and depth < 8:
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from texts_in(item, depth + 1)


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        # A phone read through a float column is 3105550142.0, and the decimals of 1/3 are no phone.
        return str(int(value)) if value.is_integer() else f"{value:.2f}"
    if isinstance(value, int | Decimal):
        return str(Decimal(value))
    if isinstance(value, date | time | timedelta | UUID):
        return str(value)
    raise InputError(f"cannot scan a value of type {type(value).__name__}; convert it to text, or skip its field")


def _held_json(text: str) -> Any:
    """JSON in a string is masked as data, which keeps it valid and sees through `\\u00ed` escapes."""
    if not text.lstrip().startswith(("{", "[")):
        return None
    check_text(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeated_keys)
    except RecursionError:
        check_depth(len(text))
    except ValueError:
        pass
    return None


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The value that a repeated key shadows would leave unscanned, so such text is scanned as text."""
    if len(record := dict(pairs)) < len(pairs):
        raise ValueError
    return record
