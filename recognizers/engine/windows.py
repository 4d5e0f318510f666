"""Scans a long text in overlapping windows.

Each window runs only the rules that it needs and fits the processor's cache, so time stays in step with length.
"""

from collections.abc import Callable
from typing import Final

from presidio_co.recognizers.engine.findings import Finding, Scan

STEP: Final = 64 * 1024
_OVERLAP: Final = 4 * 1024
"""Longer than any cue's reach, and than a private key."""
_MARGIN: Final = 256


def scan_in_windows(length: int, scan_between: Callable[[int, int], Scan]) -> Scan:
    """`scan_between` gives offsets from the start of its window."""
    findings: list[Finding] = []
    doubts: list[Finding] = []
    done = 0
    while done < length:
        start, stop = max(0, done - _OVERLAP), min(length, done + STEP)
        end = min(length, stop + _OVERLAP)
        scan = scan_between(start, end)
        if end < length and any(
            start + found.start < stop and start + found.end > end - _MARGIN for found in scan.findings
        ):
            # A value runs on past the window, and only the whole rest shows where it ends.
            stop, scan = length, scan_between(start, length)
        floor = findings[-1].end if findings else 0
        ours = [span for span in scan.findings if start + span.start < stop and start + span.end > max(done, floor)]
        findings += [span.at(max(start + span.start, floor), start + span.end) for span in ours]
        doubts += [
            span.at(start + span.start, start + span.end) for span in scan.doubts if done <= start + span.start < stop
        ]
        done = stop
    return Scan(findings, doubts)
