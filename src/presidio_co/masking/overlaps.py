"""Joins findings that overlap."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from presidio_co.recognizers.core.passage import Finding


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
