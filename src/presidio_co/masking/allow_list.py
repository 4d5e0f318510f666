"""The values that a tenant never masks, such as its own phone or a product named like a person."""

import re
from collections.abc import Sequence

from presidio_co.operators.identity import identity_of
from presidio_co.recognizers.core.passage import Finding, Passage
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

    def __call__(self, passage: Passage, finding: Finding) -> bool:
        start, end, entity_type = finding[:3]
        if entity_type not in self._identities:
            self._identities[entity_type] = frozenset(identity_of(entity_type, value) for value in self._values)
        return identity_of(entity_type, passage.cased[start:end]) in self._identities[entity_type] or any(
            found.start() <= start and end <= found.end()
            for word in words_of(passage.text[start:end])[:1]
            for phrase in self._phrases.get(word, ())
            for found in phrase.finditer(passage.text, max(0, start - _REACH), end + _REACH)
        )
