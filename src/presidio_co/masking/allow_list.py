"""The values that a tenant never masks, such as its own phone or a product named like a person."""

import re
from collections.abc import Sequence

from presidio_co.entities import type_of
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.text.folding import fold, words_of

_REACH = 80


class AllowList:
    def __init__(self, values: Sequence[str]) -> None:
        self._values = values
        self._identities: dict[str, frozenset[str]] = {}
        self._phrases: dict[str, list[re.Pattern[str]]] = {}
        for value in values:
            if words := words_of(fold(value)):
                phrase = re.compile(r"(?<![^\W_])" + r"\s+".join(map(re.escape, fold(value).split())) + r"(?![^\W_])")
                for word in set(words):
                    self._phrases.setdefault(word, []).append(phrase)

    def __call__(self, text: str, finding: Finding) -> bool:
        start, end, name = finding[:3]
        identity_of = type_of(name).identity_of
        if name not in self._identities:
            self._identities[name] = frozenset(map(identity_of, self._values))
        if identity_of(text[start:end]) in self._identities[name]:
            return True
        before, value = fold(text[max(0, start - _REACH) : start]), fold(text[start:end])
        return any(
            found.start() <= len(before) and len(before + value) <= found.end()
            for word in words_of(value)[:1]
            for phrase in self._phrases.get(word, ())
            for found in phrase.finditer(before + value + fold(text[end : end + _REACH]))
        )
