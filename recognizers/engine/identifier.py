"""An ordinary identifier is a declaration: its shapes, its check and the words that announce it."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import ClassVar, Final

from presidio_co.entities import ID_DOCUMENT
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import shapes

_AS_PATTERN: Final = {"9": r"\d", "a": "[a-z]"}
_WORDS_BEFORE: Final = 5


class Identifier(Rule):
    """A value of the right shape is taken if it passes the check, or if a cue announces it: people mistype."""

    ENTITIES: ClassVar[tuple[str, ...]] = (ID_DOCUMENT,)
    SHAPES: ClassVar[tuple[str, ...]]
    """With 9 for a digit and a for a letter. They need no cue, so none may be a price's or a phone's."""
    ANNOUNCED_SHAPES: ClassVar[tuple[str, ...]] = ()
    """Those that count only after a cue."""
    CHECK: ClassVar[Callable[[str], bool]]
    CUES: ClassVar[frozenset[str]]
    """Single words, in lower case and without accents."""

    def triggers(self) -> Iterable[str]:
        return [*shapes(*self.SHAPES), *self.CUES]

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        longest_first = sorted(self.SHAPES + self.ANNOUNCED_SHAPES, key=len, reverse=True)
        forms = ["".join([_AS_PATTERN.get(char) or re.escape(char) for char in shape]) for shape in longest_first]
        return re.compile(rf"(?<![a-z\d])(?<!\d[.,'-])(?:{'|'.join(forms)})(?![a-z\d]|[.,'-]\d)")

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        name = type(self).__module__.rpartition(".")[2]
        for found in self._pattern.finditer(folded.text):
            start, end = found.span()
            nearby = [*folded.words_before(start)[-_WORDS_BEFORE:], *folded.words_after(end)[:3], *folded.hint.words]
            checks = type(self).CHECK(found[0].upper())
            if not self.CUES.isdisjoint(nearby):
                yield Finding(start, end, self.ENTITIES[0], 1.0 if checks else 0.8, f"{name}: announced")
            elif checks and folded.shape[start:end] in self.SHAPES:
                yield Finding(start, end, self.ENTITIES[0], 0.9, f"{name}: checksum")
