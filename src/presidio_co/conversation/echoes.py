"""Finds the values that were restored into the model's words, when those come back as history.

Known values spare what could be a price or an everyday word. These are spelled exactly as they were restored.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice

from presidio_co.conversation.dictation import as_written
from presidio_co.conversation.mentions import prefix_of
from presidio_co.recognizers.engine.findings import Finding, apart_from
from presidio_co.text.tokens import TOKEN

_WORD = re.compile(r"[^\W_]+")
_GOES_ON = re.compile(r"[^\W_]|(?<=\d)[.,]\d")
_WENT_BEFORE = re.compile(r"(?<=\d[.,])\d")


class Echoes:
    def __init__(self, issued: dict[str, str], type_by_prefix: Mapping[str, str]) -> None:
        """`issued` may grow."""
        self._issued, self._type_by_prefix = issued, type_by_prefix
        self._indexed = 0
        self._types: dict[str, str] = {}
        self._spans_by_word: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
        """By a value's first word: how much of the value stands before it, and the value's length."""

    def find(self, text: str) -> list[Finding]:
        self._index()
        found = list(self._in(text)) if self._types else []
        return found and apart_from([Finding(*token.span(), "", 0, "") for token in TOKEN.finditer(text)], found)

    def _in(self, text: str) -> Iterator[Finding]:
        for word in _WORD.finditer(text):
            for lead, length in self._spans_by_word.get(word[0], ()):
                start = word.start() - lead
                entity_type = self._types.get(text[start : start + length]) if start >= 0 else None
                if entity_type and not (_GOES_ON.match(text, start + length) or _WENT_BEFORE.match(text, start)):
                    yield Finding(start, start + length, entity_type, 1.0, "conversation: restored value")

    def _index(self) -> None:
        for token in islice(reversed(self._issued), len(self._issued) - self._indexed):
            if entity_type := self._type_by_prefix.get(prefix_of(token)):
                for value in {self._issued[token], as_written(token, self._issued[token])}:
                    if word := _WORD.search(value):
                        self._types[value] = entity_type
                        self._spans_by_word[word[0]].add((word.start(), len(value)))
        self._indexed = len(self._issued)
