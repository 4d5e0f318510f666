"""What happened during one request, without its values."""

from collections import Counter
from typing import Final, NamedTuple

MOST_CANDIDATES: Final = 100
_LONGEST_SHAPE: Final = 40


class Candidate(NamedTuple):
    """A finding near or under its threshold, for tuning."""

    entity_type: str
    rule: str
    score: float
    shape: str
    """The value with 9 for each digit and A or a for each letter."""
    masked: bool


class Tally:
    __slots__ = (
        "candidates",
        "counts",
        "decision",
        "deleted",
        "failed",
        "figure_counts",
        "figures_replaced",
        "redacted",
        "unknown_tokens",
    )

    def __init__(self, failed: bool = False) -> None:
        self.counts: dict[str, int] = {}
        self.redacted = False
        self.decision = "allow"
        self.candidates: list[Candidate] = []
        self.figures_replaced = 0
        self.figure_counts: dict[str, int] = {}
        self.unknown_tokens = 0
        self.deleted: int | None = None
        self.failed = failed

    def count(self, entity_type: str, action: str) -> None:
        self.counts[entity_type] = self.counts.get(entity_type, 0) + 1
        if action == "block" or (action == "review" and self.decision == "allow"):
            self.decision = action

    def add_candidate(self, entity_type: str, rule: str, score: float, value: str, masked: bool) -> None:
        if len(self.candidates) < MOST_CANDIDATES:
            shape = "".join([_shape_of(char) for char in value[:_LONGEST_SHAPE]])
            self.candidates.append(Candidate(entity_type, rule, score, shape, masked))

    def add(self, other: "Tally") -> None:
        self.counts = dict(Counter(self.counts) + Counter(other.counts))
        self.redacted |= other.redacted
        self.decision = max(self.decision, other.decision, key=["allow", "review", "block"].index)
        self.candidates = (self.candidates + other.candidates)[:MOST_CANDIDATES]
        self.figures_replaced += other.figures_replaced
        if other.figure_counts:
            self.figure_counts = dict(Counter(self.figure_counts) + Counter(other.figure_counts))
        self.unknown_tokens += other.unknown_tokens
        self.failed |= other.failed


def _shape_of(char: str) -> str:
    if char.isdigit():
        return "9"
    if char.isupper():
        return "A"
    return "a" if char.isalpha() else char if char in " .,-'" else "*"
