"""Masks nested records. Keys are context, and whatever is not masked keeps its type."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from functools import partial
from numbers import Integral, Real
from typing import Any
from uuid import UUID

from presidio_co.errors import InputError
from presidio_co.limits import check_depth, check_text
from presidio_co.masking.edits import Edit, Path, edited
from presidio_co.masking.fields import ALL_FIELDS, MOST_REMEMBERED, Fields
from presidio_co.masking.json_text import holds_json, json_edits
from presidio_co.masking.masker import Masker
from presidio_co.masking.meaning import Meaning, float_as_text
from presidio_co.masking.questions import Questions
from presidio_co.masking.repeats import NUMBER, Repeats, repeats_a_number
from presidio_co.masking.request import Request
from presidio_co.masking.siblings import announced_keys
from presidio_co.recognizers.core import labels
from presidio_co.recognizers.core.passage import NO_HINT, Hint, Scan

__all__ = ["Fields", "RecordMasker", "as_text", "repeats_a_number", "texts_in"]

_FORMATTED_NUMBER = re.compile(r" *(?P<number>(?P<whole>\d{1,3}(?:[.,]\d{3}){2,5}|\d{7,16}(?=[.,]))(?:[.,]00?)?) *")


class RecordMasker:
    """Serves one batch or one call, and remembers what the keys that it has met mean."""

    def __init__(self, masker: Masker, fields: Fields = ALL_FIELDS, *, in_sequence: bool = False) -> None:
        """Records `in_sequence`, as a file's are, may answer one another."""
        self._masker = masker
        self._fields = fields
        self._meanings: dict[Path, Meaning] = {}
        self._plain_keys: set[str] = set()
        self._questions = Questions(across_records=in_sequence)
        self._repeats: Repeats | None = None

    def mask(self, record: Any, request: Request) -> Any:
        if isinstance(record, Mapping | list | tuple):
            self.foresee_record(request, record)
        return self.mask_field(record, request)

    def mask_field(self, value: Any, request: Request, path: Path = (), cue: str | None = None, depth: int = 0) -> Any:
        """`path` holds the keys above the value. A sibling's `cue` announces the value in their place."""
        if isinstance(value, str):
            edits = self._announced_edits(request, value, path, cue)
            return edited(value, edits) if edits else value
        if isinstance(value, Mapping):
            check_depth(depth + 1)
            masked: dict[Any, Any] = {}
            cues = announced_keys(value)
            for key, item in value.items():
                inner = (*path, str(key))
                new_item = self.mask_field(item, request, inner, cues.get(inner[-1]), depth + 1)
                masked[self.masked_key(key, masked, request, inner)] = new_item
            return masked
        if isinstance(value, list | tuple | set | frozenset):
            check_depth(depth + 1)
            if fields := _named_fields(value):
                cues = announced_keys(dict(fields))
                items = [self.mask_field(item, request, (*path, key), cues.get(key), depth + 1) for key, item in fields]
                return _like(value, items)
            return type(value)([self.mask_field(item, request, path, cue, depth + 1) for item in value])
        if value is None or isinstance(value, bool) or not self._fields.covers(path):
            return value
        text = as_text(value, path)
        edits = self._announced_edits(request, text, path, cue)
        return edited(text, edits) if edits else value

    def foresee_record(self, request: Request, record: Any) -> None:
        values = list(_values_in(record, ()))
        if repeats_a_number("\n".join(text for text, _, _ in values)):
            for text, path, cue in values:
                self.foresee(request, text, path, cue)

    def foresee(self, request: Request, text: str, path: Path = (), cue: str | None = None) -> Sequence[Edit]:
        """Shown each field of a record that `repeats_a_number` before any is masked. It edits and counts nothing."""
        if not self._repeats or self._repeats.request is not request:
            self._repeats = Repeats(request)
        if not NUMBER.search(text):
            return ()
        if holds_json(text):
            json_edits(text, partial(self.foresee, request), lambda *_: (), path)
        elif self._fields.covers(path):
            meaning = self._meanings.get(path) or self._learn(path) if path and not cue else None
            if not (meaning and meaning.is_nobodys(text)):
                hint = meaning.hint if meaning else Hint(cue or "")
                self._repeats.note(text, self._masker.hidden(text, request.directories, hint))
        return ()

    def overhear(self, text: str, path: Path, cue: str | None = None) -> Sequence[Edit]:
        """Shown each field of the record before the first, which another process masks. It edits nothing."""
        if holds_json(text):
            json_edits(text, self.overhear, lambda *_: (), path)
        elif path and cue is None and self._fields.covers(path):
            meaning = self._meanings.get(path) or self._learn(path)
            self._questions.answered_by(text, None, meaning)
        return ()

    def value_edits(self, request: Request, text: str, path: Path = (), hint: Hint | None = None) -> Sequence[Edit]:
        """What masking changes in one field's value. A `hint` takes the place of the one that the path gives."""
        if ("{" in text or "[" in text) and holds_json(text):
            # Read as data, it stays valid, and `\u00ed` hides no name.
            check_text(text)
            if repeats_a_number(text):
                self.foresee(request, text, path)
            return json_edits(text, partial(self._announced_edits, request), partial(self.key_edits, request), path)
        if not self._fields.covers(path):
            return ()
        if path and hint is None:
            meaning = self._meanings.get(path) or self._learn(path)
            if meaning.is_nobodys(text):
                return ()
            question = self._questions.answered_by(text, request, meaning)
            hint = Hint(meaning.key, question) if question else meaning.hint
            formatted = _FORMATTED_NUMBER.fullmatch(text) if meaning.is_personal_number else None
            if formatted and not formatted["whole"].endswith("000"):  # A `Nequi` column may hold payments.
                return self._number_edits(request, text, formatted, hint)
        hint = hint or NO_HINT
        scan = self._masker.scan(text, request, hint)
        if self._repeats and self._repeats.request is request and hint.label.kind != labels.MONEY:
            scan = self._repeats.added_to(text, scan)
        return self.edits(request, text, scan)

    def key_edits(self, request: Request, key: str, path: Path) -> Sequence[Edit]:
        """A map from phones to orders has its personal data in the keys. `path` ends with the key."""
        if not self._fields.covers(path) or key in self._plain_keys:
            return ()
        is_field_name = key.replace("_", "").isalpha() and not key.istitle()
        if not is_field_name or any(directory.spelling_of(key) for directory in request.directories):
            scan = self._masker.scan(key, request)
            if scan.findings:
                return self.edits(request, key, scan)
        if len(self._plain_keys) < MOST_REMEMBERED:
            self._plain_keys.add(key)
        return ()

    def edits(self, request: Request, text: str, scan: Scan) -> Sequence[Edit]:
        """`Masker.apply`, as edits."""
        masked = self._masker.apply(text, scan, request)
        if not masked.items:
            return ()
        treatments = self._masker.treatments
        hidden = [f for f in scan.findings if treatments[f.entity_type].policy.action not in ("monitor", "off")]
        return [
            Edit(start, end, item.text)
            for (start, end, *_), item in zip(hidden, masked.items, strict=True)
            if item.text != text[start:end]
        ]

    def masked_key(self, key: Any, siblings: Mapping[Any, Any], request: Request, path: Path) -> Any:
        if key is not None and not isinstance(key, bool) and self._fields.covers(path):
            text = as_text(key)
            if edits := self.key_edits(request, text, path):
                key = edited(text, edits)
        return f"{key} ({len(siblings) + 1})" if key in siblings else key

    def _announced_edits(self, request: Request, text: str, path: Path, cue: str | None) -> Sequence[Edit]:
        return self.value_edits(request, text, path, Hint(cue) if cue else None)

    def _number_edits(self, request: Request, text: str, formatted: re.Match[str], hint: Hint) -> Sequence[Edit]:
        """A spreadsheet formats a phone as it would a price. Under its key it is read as plain digits."""
        scan = self._masker.scan(re.sub(r"\D", "", formatted["whole"]), request, hint)
        start, end = formatted.span("number")
        findings, doubts = (
            [span._replace(start=start, end=end) for span in spans[:1]] for spans in (scan.findings, scan.doubts)
        )
        return self.edits(request, text, Scan(findings, doubts))

    def _learn(self, path: Path) -> Meaning:
        if len(self._meanings) > MOST_REMEMBERED:
            self._meanings.clear()
        meaning = self._meanings[path] = Meaning(path)
        return meaning


def _named_fields(row: Any) -> list[tuple[str, Any]]:
    """Of a named tuple or a Spark row. Other sequences have none."""
    names = getattr(row, "_fields", None) or getattr(row, "__fields__", None)
    return list(zip(names, row, strict=True)) if names else []


def _like(row: Any, items: Sequence[Any]) -> Any:
    # A Spark row that is made of names makes rows with those names.
    make = type(row) if hasattr(row, "_fields") else type(row)(*row.__fields__)
    return make(*items)


def _values_in(
    value: Any, path: Path, cue: str | None = None, depth: int = 0
) -> Iterator[tuple[str, Path, str | None]]:
    """A record's texts and numbers, each with its path and the cue that a sibling gives it."""
    if isinstance(value, Mapping):
        check_depth(depth + 1)
        cues = announced_keys(value)
        for key, item in value.items():
            yield from _values_in(item, (*path, str(key)), cues.get(str(key)), depth + 1)
    elif isinstance(value, list | tuple):
        check_depth(depth + 1)
        if fields := _named_fields(value):
            yield from _values_in(dict(fields), path, None, depth)
        else:
            for item in value:
                yield from _values_in(item, path, cue, depth + 1)
    elif isinstance(value, str | Real | Decimal):
        yield as_text(value), path, cue


def texts_in(value: Any, depth: int = 0) -> Iterator[str]:
    """The strings of a record, for the model to read ahead. Masking reports what is wrong with the record."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple) and depth < 8:
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from texts_in(item, depth + 1)


def as_text(value: Any, path: Path = ()) -> str:
    """How the rules read a value that is no container."""
    if isinstance(value, str):
        return value
    if isinstance(value, Integral):  # NumPy's too. `str` alone refuses very long ones.
        return str(Decimal(int(value)))
    if isinstance(value, Decimal):
        return re.sub(r"\.0+$", "", str(value))
    if isinstance(value, Real):
        return float_as_text(float(value), path)
    if isinstance(value, date | time | timedelta | UUID):
        return str(value)
    raise InputError(f"cannot scan a value of type {type(value).__name__}; convert it to text, or skip its field")
