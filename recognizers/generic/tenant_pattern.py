"""A pattern from a tenant's policy. Unlike Presidio's `PatternRecognizer`, it raises when it times out."""

from collections.abc import Iterable, Iterator, Sequence

import regex as regex_module

from presidio_co.errors import ScanError
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import ALWAYS
from presidio_co.text.folding import fold, words_of

_SECONDS = 1.0
_SECONDS_PER_CHARACTER = 2e-6


class TenantPatternRecognizer(Rule):
    def __init__(self, entity: str, regex: str, score: float = 0.85, context: Sequence[str] = ()) -> None:
        self._entity, self._score = entity, score
        # The text is folded, so the pattern's own accents must be too.
        folded = "".join(fold(char) if char.isalpha() and not char.isascii() else char for char in regex)
        self._pattern = regex_module.compile(folded, regex_module.IGNORECASE | regex_module.MULTILINE)
        self._cues = [words for cue in context if (words := words_of(fold(cue)))]
        super().__init__(name=f"pattern {entity}")

    def entity_types(self) -> list[str]:
        return [self._entity]

    def triggers(self) -> Iterable[str]:
        return [words[0] for words in self._cues] or [ALWAYS]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        if self._cues and not any(map(folded.hint.words.union(folded.words).issuperset, self._cues)):
            return
        text = folded.text
        group = "value" if "value" in self._pattern.groupindex else 0
        reached = 0
        try:
            for found in self._pattern.finditer(text, timeout=_SECONDS + _SECONDS_PER_CHARACTER * len(text)):
                start, end = found.span(group)
                if start < end and end > reached:
                    start, reached = _whole_number(text, start, end, reached)
                    yield Finding(start, reached, self._entity, self._score, self.name)
        except TimeoutError:
            raise ScanError(f"the {self.name} timed out; simplify its regex") from None


def _whole_number(text: str, start: int, end: int, floor: int) -> tuple[int, int]:
    """A pattern that matches part of a number takes all of it."""
    while start > floor and text[start].isdigit() and text[start - 1].isdigit():
        start -= 1
    while end < len(text) and text[end - 1].isdigit() and text[end].isdigit():
        end += 1
    return start, end
