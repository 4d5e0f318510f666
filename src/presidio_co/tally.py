"""What happened during one request, without its values."""

from collections import Counter
from typing import Final, NamedTuple

MOST_CANDIDATES: Final = 100


class Candidate(NamedTuple):
    """A finding near or under its threshold, for tuning."""

    entity_type: str
    rule: str
    score: float
    shape: str
    """The value with 9 for each digit and A or a for each letter."""
    masked: bool


class Tally:
    __slots__ = ("candidates", "counts", "decision", "failed", "figures_replaced", "redacted", "unknown_tokens")

    def __init__(self, failed: bool = False) -> None:
        self.counts: dict[str, int] = {}
        self.redacted = False
        self.decision = "allow"
        self.candidates: list[Candidate] = []
        self.figures_replaced = 0
        self.unknown_tokens = 0
        self.failed = failed

    def add(self, other: "Tally") -> None:
        self.counts = dict(Counter(self.counts) + Counter(other.counts))
        self.redacted |= other.redacted
        self.decision = max(self.decision, other.decision, key=["allow", "review", "block"].index)
        self.candidates = (self.candidates + other.candidates)[:MOST_CANDIDATES]
        self.figures_replaced += other.figures_replaced
        self.unknown_tokens += other.unknown_tokens
        self.failed |= other.failed
