"""Spans from several sources, made disjoint and then replaced in one pass."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from presidio_co.masking.overlaps import unions
from presidio_co.recognizers.core.passage import Finding

# LiteLLM joins a tool's arguments with this character, and splits the masked text on it again.
_SEPARATOR = "\ue000"
_BETWEEN_SEPARATORS = re.compile(f"[^{_SEPARATOR}]+")


def merged(text: str, priorities: Mapping[Finding, int], least: int = 0) -> list[Finding]:
    """Overlapping spans become their union, typed by the one of highest priority, then length, then score.

    A union in which no span reaches the `least` priority is dropped.
    """

    def rank(finding: Finding) -> tuple[int, int, float]:
        return priorities[finding], finding.end - finding.start, finding.score

    return [
        Finding(piece.start(), piece.end(), *best[2:])
        for start, end, best in unions(sorted(priorities), rank)
        if priorities[best] >= least
        for piece in _BETWEEN_SEPARATORS.finditer(text, start, end)
    ]


def replaced(text: str, findings: Iterable[Finding], operate: Callable[[str, str], tuple[str, str]]) -> dict[str, Any]:
    """Presidio's `{text, items}`. `operate` turns a type and a value into an operator's name and the new text.

    Presidio's engines copy the whole text for every value.
    """
    pieces: list[str] = []
    items, position, length = [], 0, 0
    for start, end, entity_type, score, _ in findings:
        operator, new = operate(entity_type, text[start:end])
        pieces += text[position:start], new
        at = length + start - position
        position, length = end, at + len(new)
        items.append(
            {"start": at, "end": length, "entity_type": entity_type, "text": new, "operator": operator, "score": score}
        )
    # Presidio lists the last item first, and clients that splice by offset rely on it.
    return {"text": "".join(pieces) + text[position:], "items": items[::-1]}
