"""The values that a tenant never masks, such as its own phone or a product named like a person."""

import re
from bisect import bisect_left
from collections.abc import Sequence

import regex

from presidio_co.entities import type_of
from presidio_co.errors import ScanError
from presidio_co.policy.allowed import AllowedSource
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.text.folding import WORD, fold

_REACH = 80
_SECONDS = 1.0
_SPACES = re.compile(r"\s+")
_PHRASE_START = re.compile(r"(?<![^\W_])\S")
_PHRASE_END = re.compile(r"(?<=\S)(?![^\W_])")


class AllowList:
    """A look-up costs the same for ten values as for a catalogue."""

    def __init__(self, entries: Sequence[str | AllowedSource]) -> None:
        sources = [entry for entry in entries if isinstance(entry, AllowedSource)]
        self._values = [entry for entry in entries if isinstance(entry, str)]
        self._values += [value for source in sources for value in source.values]
        self._patterns = [_compiled(source.regex) for source in sources if source.regex]
        self._identities: dict[str, frozenset[str]] = {}
        self._phrases = sorted({" ".join(folded.split()) for folded in map(fold, self._values) if WORD.search(folded)})

    def __call__(self, text: str, finding: Finding) -> bool:
        start, end, name = finding[:3]
        kind = type_of(name)
        identity = kind.identity_of(text[start:end])
        family = identity.partition(":")[0]
        if family not in self._identities:
            self._identities[family] = frozenset(map(kind.identity_of, self._values))
        if identity in self._identities[family]:
            return True
        around = fold(text[max(0, start - _REACH) : start]), fold(text[start:end]), fold(text[end : end + _REACH])
        return self._is_in_a_match(*around) or self._is_in_a_phrase(*(_SPACES.sub(" ", part) for part in around))

    def _is_in_a_match(self, before: str, value: str, after: str) -> bool:
        try:
            return any(
                found.start() <= len(before) and len(before) + len(value) <= found.end()
                for pattern in self._patterns
                for found in pattern.finditer(before + value + after, timeout=_SECONDS)
            )
        except TimeoutError:
            raise ScanError("a pattern in `allow` timed out; simplify its regex") from None

    def _is_in_a_phrase(self, before: str, value: str, after: str) -> bool:
        text, phrases = before + value + after, self._phrases
        for start in _PHRASE_START.finditer(text, 0, len(before) + 1) if phrases else ():
            for end in _PHRASE_END.finditer(text, len(before) + len(value)):
                stretch = text[start.start() : end.end()]
                at = bisect_left(phrases, stretch)
                if at == len(phrases) or not phrases[at].startswith(stretch):
                    break
                if phrases[at] == stretch:
                    return True
        return False


def _compiled(pattern: str) -> regex.Pattern[str]:
    """The text is folded, so the pattern's own accents must be too."""
    return regex.compile(WORD.sub(lambda word: word[0] if word[0].isascii() else fold(word[0]), pattern), regex.I)
