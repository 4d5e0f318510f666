"""An ordinary identifier is a declaration: its shapes, its check and the words that announce it."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import ClassVar, Final

from presidio_co.entities import ID_DOCUMENT
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import shapes

_AS_PATTERN: Final = {"9": r"\d", "a": "[a-z]", "x": r"[a-z\d]"}
_WORDS_BEFORE: Final = 5


class Identifier(Rule):
    """A value of the right shape is taken if it passes the check, or if a cue announces it: people mistype."""

    ENTITIES: ClassVar[tuple[str, ...]] = (ID_DOCUMENT,)
    SHAPES: ClassVar[tuple[str, ...]] = ()
    """9 is a digit, a is a letter, x is either (at the end only), and a capital is that letter.

    They need no cue, so none may be a price's or a phone's.
    """
    ANNOUNCED_SHAPES: ClassVar[tuple[str, ...]] = ()
    """Those that count only after a cue."""
    CHECK: ClassVar[Callable[[str], bool]]
    CUES: ClassVar[frozenset[str]]
    """Single words, in lower case and without accents."""

    def triggers(self) -> Iterable[str]:
        """Bare digits are everywhere, so they wait for a cue. Any other shape is rarer than a cue such as `cédula`."""
        marked = [shape for shape in self.SHAPES + self.ANNOUNCED_SHAPES if not shape.isdigit()]
        cues = self.CUES if any(shape.isdigit() for shape in self.ANNOUNCED_SHAPES) else frozenset()
        return [*shapes(*[re.sub("[A-Z]", "a", shape).rstrip("x") for shape in marked]), *cues]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        name = type(self).__module__.rpartition(".")[2]
        for found in folded.near_digits(_pattern_for(self.SHAPES, self.ANNOUNCED_SHAPES)):
            start, end = found.span()
            before = folded.words_before(start)[-_WORDS_BEFORE:]
            is_announced = not self.CUES.isdisjoint([*before, *folded.words_after(end)[:3], *folded.hint.words])
            if not (is_announced or found["needs_no_cue"]):
                continue
            if self.CUES.isdisjoint(before[-1:]) and _is_called_otherwise(folded, start, end):
                continue
            checks = type(self).CHECK(found[0].upper())
            if is_announced:
                yield Finding(start, end, self.ENTITIES[0], 1.0 if checks else 0.8, f"{name}: announced")
            elif checks:
                yield Finding(start, end, self.ENTITIES[0], 0.9, f"{name}: checksum")


@cache
def _pattern_for(plain: tuple[str, ...], announced: tuple[str, ...]) -> re.Pattern[str]:
    """It opens with its first characters as a set, which `re` skips to far faster than it tries a lookbehind."""
    firsts = "".join(sorted({_pattern_of(shape[0]).strip("[]") for shape in plain + announced}))
    forms = f"(?P<needs_no_cue>{_any_of(plain)})|{_any_of(announced)}"
    return re.compile(rf"[{firsts}](?<![a-z\d].)(?<!\d[.,'-].)(?:{forms})(?![a-z\d]|[.,'-]\d)")


def _any_of(written: tuple[str, ...]) -> str:
    longest_first = sorted(written, key=len, reverse=True)
    return "|".join([f"(?<={_pattern_of(shape[0])}){_pattern_of(shape[1:])}" for shape in longest_first]) or "(?!)"


def _pattern_of(shape: str) -> str:
    return "".join([_AS_PATTERN.get(char) or re.escape(char.lower()) for char in shape])


def _is_called_otherwise(folded: FoldedText, start: int, end: int) -> bool:
    """In `RUC 20100070970, cuenta 19100447182` the cue is the first number's alone."""
    kind, direct = folded.label_at(start, end)
    return direct and kind not in labels.DOCUMENTS and "a" not in folded.shape[start:end]
