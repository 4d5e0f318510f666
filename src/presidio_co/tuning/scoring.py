"""Compares what a masker hides with the labels. It knows no policy, so it can score any masker."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from presidio_co.entities import ADDRESS, type_of
from presidio_co.tuning.labelled import Example, Span

_PARTICLES = frozenset({"de", "del", "la", "las", "los", "el", "y", "e", "en"})
_WORD = re.compile(r"[^\W_]+")
_NUMBER = re.compile(r"\d+")


class Found(Protocol):
    """Presidio's `RecognizerResult` is one."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def entity_type(self) -> str: ...


Mask = Callable[[str, Sequence[str]], Iterable[Found]]
"""From a text and its contacts to the spans that would be hidden."""


class Rate(NamedTuple):
    passed: int = 0
    total: int = 0

    @property
    def percent(self) -> float | None:
        return 100 * self.passed / self.total if self.total else None

    @property
    def failed(self) -> int:
        return self.total - self.passed

    def __str__(self) -> str:
        # One leak in 5,000 must not read as 100.0%.
        return "–" if self.percent is None else f"{min(self.percent, 99.9 if self.failed else 100):.1f}%"


class Outcome(NamedTuple):
    """What became of one message. A mask's label is its entity type."""

    example: Example
    right: list[Span]
    """Masks that cover some personal data."""
    false_alarms: list[Span]
    """Masks that cover none, and reach outside what is labelled `either`."""
    missed: list[Span]
    lost: list[Span]
    """Business content that a mask touched."""


def judge(example: Example, found: Iterable[Found]) -> Outcome:
    masks = [Span(span.start, span.end, span.entity_type) for span in found]
    masked, personal, either = _positions(masks), _positions(example.pii), _positions(example.either)
    return Outcome(
        example,
        right=[mask for mask in masks if _touches(mask, personal)],
        false_alarms=[mask for mask in masks if not _touches(mask, personal) and not _positions([mask]) <= either],
        missed=[span for span in example.pii if not _is_hidden(example.text, span, masked)],
        lost=[span for span in example.keep if _touches(span, masked)],
    )


def _positions(spans: Iterable[Span]) -> set[int]:
    return {position for span in spans for position in range(span.start, span.end)}


def _touches(span: Span, positions: set[int]) -> bool:
    return not positions.isdisjoint(range(span.start, span.end))


def _is_hidden(text: str, span: Span, masked: set[int]) -> bool:
    """Every word must go, but for a name's particles. An address that has numbers is hidden once they are."""
    pieces = _NUMBER if span.label == ADDRESS and _NUMBER.search(text, span.start, span.end) else _WORD
    return all(
        masked.issuperset(range(*piece.span()))
        for piece in pieces.finditer(text, span.start, span.end)
        if piece[0].lower() not in _PARTICLES
    )


class Scores:
    """The rates over a set of messages, overall and by label."""

    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        self.outcomes = outcomes
        personal = _by_label(outcome.example.pii for outcome in outcomes)
        business = _by_label(outcome.example.keep for outcome in outcomes)
        false_alarms = _by_label(outcome.false_alarms for outcome in outcomes)
        masks = _by_label(outcome.right for outcome in outcomes) + false_alarms
        clean = [outcome for outcome in outcomes if not outcome.example.pii]

        self.recall_of = _rates(personal, _by_label(outcome.missed for outcome in outcomes))
        self.kept_of = _rates(business, _by_label(outcome.lost for outcome in outcomes))
        self.precision_of_type = _rates(masks, false_alarms)
        self.recall = _sum(self.recall_of.values())
        self.kept = _sum(self.kept_of.values())
        self.precision = _sum(self.precision_of_type.values())
        self.untouched = Rate(sum(not outcome.false_alarms for outcome in clean), len(clean))

    def label_of(self, entity_type: str) -> str:
        """The label that this set of messages uses for a type."""
        return entity_type if entity_type in self.recall_of else type_of(entity_type).short_name or entity_type

    def overall(self) -> dict[str, Rate]:
        return {
            "Recall": self.recall,
            "Precision": self.precision,
            "Business content kept": self.kept,
            "Clean messages untouched": self.untouched,
        }

    def by_entity(self) -> dict[str, tuple[Rate, Rate]]:
        """Each label's recall, and the precision of the types that it stands for."""
        labels = sorted({*self.recall_of, *map(self.label_of, self.precision_of_type)})
        return {
            label: (
                self.recall_of.get(label, Rate()),
                _sum(rate for name, rate in self.precision_of_type.items() if self.label_of(name) == label),
            )
            for label in labels
        }


def score(mask: Mask, examples: Iterable[Example]) -> Scores:
    return Scores([judge(example, mask(example.text, example.contacts)) for example in examples])


def _by_label(groups: Iterable[Iterable[Span]]) -> Counter[str]:
    return Counter(span.label for spans in groups for span in spans)


def _rates(totals: Counter[str], failures: Counter[str]) -> dict[str, Rate]:
    return {label: Rate(total - failures[label], total) for label, total in sorted(totals.items())}


def _sum(rates: Iterable[Rate]) -> Rate:
    return Rate(*map(sum, zip(*rates, strict=True)))
