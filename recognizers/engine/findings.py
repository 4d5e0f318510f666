"""What the rules find, and how spans from several sources are joined."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Final, NamedTuple

DEFAULT_THRESHOLD: Final = 0.4
TAGGER: Final = "tagger"
"""Stands as the rule of what the tagger adds."""
SEPARATOR: Final = "\ue000"
"""LiteLLM joins a tool's arguments with this character, and splits the masked text on it again."""
_BETWEEN_SEPARATORS: Final = re.compile(f"[^{SEPARATOR}]+")


class Finding(NamedTuple):
    start: int
    end: int
    entity_type: str
    score: float
    rule: str

    def at(self, start: int, end: int) -> "Finding":
        return Finding(start, end, self.entity_type, self.score, self.rule)


class Scan:
    __slots__ = ("doubts", "findings", "holds_amounts", "learned")

    def __init__(self, findings: list[Finding], doubts: list[Finding]) -> None:
        self.findings = findings
        """Sorted and disjoint, with offsets into the original text."""
        self.doubts = doubts
        """What scored under its threshold and stayed in the text."""
        self.holds_amounts = False
        """Whether the text stands under a key such as `total`, where a known number is equal by chance."""
        self.learned = 0
        """How many of the known values came from this text."""

    def with_more(self, hidden: list[Finding], more: list[Finding]) -> "Scan":
        """`more` joins the hidden findings that it overlaps, and displaces the others. A rule's wins a tie."""
        joined = unions(hidden + more, lambda found: (-found.start, found.end, found.rule != TAGGER))
        findings = [first.at(start, end) for start, end, first in joined]
        return Scan(sorted(findings + apart_from(findings, self.findings)), apart_from(findings, self.doubts))

    def within(self, start: int, end: int) -> "Scan":
        return Scan(_cut_to(start, end, self.findings), _cut_to(start, end, self.doubts))


def _cut_to(start: int, end: int, spans: list[Finding]) -> list[Finding]:
    return [
        span.at(max(span.start, start), min(span.end, end)) for span in spans if span.start < end and span.end > start
    ]


def apart_from(taken: list[Finding], spans: list[Finding]) -> list[Finding]:
    """The spans that overlap none of `taken`, which are sorted and disjoint."""
    ends = [span.end for span in taken]
    return [
        span for span in spans if (at := bisect_right(ends, span.start)) == len(ends) or taken[at].start >= span.end
    ]


def unions(findings: Iterable[Finding], rank: Callable[[Finding], tuple[float, ...]]) -> list[tuple[int, int, Finding]]:
    """Each union's start, end and finding of highest rank. Of equals that start together, the first listed wins."""
    joined: list[tuple[int, int, Finding]] = []
    for finding in sorted(findings, key=attrgetter("start")):
        if joined and finding.start < joined[-1][1]:
            start, end, best = joined[-1]
            joined[-1] = start, max(end, finding.end), max(best, finding, key=rank)
        else:
            joined.append((finding.start, finding.end, finding))
    return joined


def between_separators(text: str, findings: Iterable[Finding]) -> list[Finding]:
    return [found.at(*piece.span()) for found in findings for piece in _BETWEEN_SEPARATORS.finditer(text, *found[:2])]
