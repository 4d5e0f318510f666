"""The numbers that a turn's tools took and gave."""

import datetime
import enum
import json
import math
import numbers
import re
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Self

from presidio_co.errors import InputError, VaultError
from presidio_co.limits import MAX_DEPTH, check_depth
from presidio_co.numeric_guard.figures import Figure
from presidio_co.numeric_guard.language import language_code, load_language
from presidio_co.numeric_guard.numerals import EXACT
from presidio_co.numeric_guard.text_index import TextIndex, may_hold_a_figure

_WITHOUT_NUMBERS = (bool, type(None), datetime.date, datetime.time, datetime.timedelta, uuid.UUID, bytes, memoryview)
_OPENS_JSON = re.compile(r"""\s*(?:\{\s*["}]|\[\s*(?:[-0-9"\[\]{]|true|false|null|NaN)|")""")
_JSON = json.JSONDecoder(parse_float=Decimal, parse_int=Decimal, strict=False)
_JSON_FIRST_CHARACTERS = frozenset('{[" \t\r\n')

# The first character of a dumped entry says what it holds. A new format takes a new one.
_NUMBER, _TEXT = "n", "t"


class Evidence:
    """What may ground a figure. Strings are kept as they came and read in `language` only when a figure is looked up."""

    def __init__(self, language: str = "es") -> None:
        self.language = language_code(language)
        self._exact: set[int | Decimal] = set()
        self._floats: set[float] = set()
        self._texts: set[str] = set()
        self._unindexed: list[str] = []
        self._index: TextIndex | None = None

    @classmethod
    def of_turn(cls, tool_inputs: object, tool_results: object, language: str) -> Self:
        evidence = cls(language)
        evidence.add_each(tool_inputs)
        evidence.add_each(tool_results)
        return evidence

    def __repr__(self) -> str:
        return f"Evidence(language={self.language!r})"

    def add(self, value: object) -> None:
        """Take in any JSON-like value. Keys, booleans, nulls and dates ground nothing."""
        self._add_all((value,), 0)

    def add_each(self, values: object) -> None:
        """Take in a list of tool inputs or results. The list itself is no level of nesting."""
        self._add_all(values if isinstance(values, list | tuple) else (values,), 0)

    def dump(self) -> list[str]:
        """Entries for `load`, in any language. Dumps can be concatenated. They hold the values: store them as secrets."""
        exact = (f"{_NUMBER}{Decimal(number)}" for number in self._exact)
        floats = (f"{_NUMBER}{number!r}" for number in self._floats if math.isfinite(number))
        return sorted({*exact, *floats, *(_TEXT + text for text in self._texts if may_hold_a_figure(text))})

    @classmethod
    def load(cls, entries: Iterable[str], language: str = "es") -> Self:
        evidence = cls(language)
        for entry in entries:
            if entry.startswith(_NUMBER):
                evidence._exact.add(Decimal(entry[1:]))
            elif entry.startswith(_TEXT):
                evidence._add_text(entry[1:])
            else:
                raise VaultError("the stored evidence is in a format that this release does not know")
        return evidence

    def grounds(self, figure: Figure, *, percent_from_fraction: bool = False) -> bool:
        magnitudes = list(figure.values)
        if percent_from_fraction and figure.percent:
            magnitudes += [value.scaleb(-2, EXACT) for value in figure.values]
        values = [
            *(magnitudes if figure.sign >= 0 else ()),
            *(magnitude.copy_negate() for magnitude in magnitudes if figure.sign <= 0),
        ]
        return any(map(self._is_a_number, values)) or any(map(self._is_in_a_text, values))

    def _is_a_number(self, value: Decimal) -> bool:
        # A float stands for its shortest spelling: 0.1, not 0.1000000000000000055.
        return value in self._exact or (float(value) in self._floats and Decimal(repr(float(value))) == value)

    def _is_in_a_text(self, value: Decimal) -> bool:
        if self._index is None:
            self._index = TextIndex(load_language(self.language))
        if self._unindexed:
            self._index.add(self._unindexed)
            self._unindexed = []
        return value in self._index

    def _add_all(self, values: Iterable[object], depth: int) -> None:
        check_depth(depth)
        # Exact types first: this loop runs once for every cell of every row.
        for value in values:
            if type(value) is str:
                if value[:1] in _JSON_FIRST_CHARACTERS and (documents := json_in(value)):
                    self._add_all(documents, depth)
                elif value not in self._texts:
                    self._add_text(value)
            elif type(value) is int:
                self._exact.add(value)
            elif type(value) is float:
                self._floats.add(value)
            elif type(value) is dict:
                self._add_all(value.values(), depth + 1)
            elif not isinstance(value, _WITHOUT_NUMBERS):
                self._add_other(value, depth)

    def _add_text(self, text: str) -> None:
        self._texts.add(text)
        self._unindexed.append(text)

    def _add_other(self, value: object, depth: int) -> None:
        if isinstance(value, Decimal):
            if value.is_finite():
                self._exact.add(value)
        elif isinstance(value, enum.Enum):
            self._add_all((value.value,), depth)
        elif isinstance(value, str):
            self._add_all((str.__str__(value)[:],), depth)
        elif isinstance(value, Mapping):
            self._add_all(value.values(), depth + 1)
        elif isinstance(value, numbers.Integral):
            self._exact.add(int(value))
        elif isinstance(value, numbers.Real):
            self._floats.add(float(value))
        elif isinstance(value, Collection | Iterator) and not hasattr(value, "columns"):
            self._add_all(value, depth + 1)
        else:
            raise InputError(f"evidence must be JSON-like; turn the {type(value).__name__} into dicts and lists")


def json_in(text: str) -> list[object]:
    """The JSON document, or the JSON Lines, that a string holds; nothing if it is prose."""
    documents: list[object] = []
    at = 0
    while opening := _OPENS_JSON.match(text, at):
        try:
            document, at = _JSON.raw_decode(text, opening.end() - len(opening[0].lstrip()))
        except RecursionError:
            check_depth(MAX_DEPTH + 1)
        except (ValueError, ArithmeticError):
            return []
        documents.append(document)
    return [] if text[at:].strip() else documents
