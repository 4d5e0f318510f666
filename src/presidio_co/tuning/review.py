"""Reads a file as `anonymize` does, and gathers its findings with the text around them, which no audit event holds."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from presidio_co.batch.document import Document
from presidio_co.batch.masking_editor import Engine, Scoped
from presidio_co.errors import InputError
from presidio_co.masking.edits import Edit
from presidio_co.masking.field import Field
from presidio_co.masking.treatment import NEAR_THRESHOLD
from presidio_co.policy.model import EntityPolicy
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.tuning.display import excerpt, one_line


class Seen(NamedTuple):
    """A finding, or a doubt, in its field."""

    place: str
    field: Field
    finding: Finding
    policy: EntityPolicy

    @property
    def is_a_doubt(self) -> bool:
        return self.finding.score < self.policy.threshold


class Look(NamedTuple):
    """At one chunk of a file."""

    fields: list[Field]
    seen: list[Seen]


class Kind(NamedTuple):
    """What a group of candidates has in common."""

    masked: bool
    entity_type: str
    rule: str
    threshold: float


class Sighting(NamedTuple):
    place: str
    score: float
    excerpt: tuple[str, str, str]


@dataclass(repr=False)
class Group:
    count: int = 0
    sightings: list[Sighting] = field(default_factory=list)


def look_through(document: Document, engine: Engine) -> Iterator[Look]:
    for chunk in document.chunks():
        looking = _Looking(engine)
        try:
            looking.run(chunk)
        except InputError as error:
            raise InputError(f"{looking.place}: {error}" if looking.place else str(error)) from None
        yield looking.look


def close_calls(everything: Iterable[Seen], most_sightings: int) -> list[tuple[Kind, Group]]:
    """What stayed in the text comes first, then the largest group."""
    groups: dict[Kind, Group] = {}
    for seen in everything:
        found, policy = seen.finding, seen.policy
        if policy.action != "off" and found.score < policy.threshold + NEAR_THRESHOLD:
            kind = Kind(policy.withholds and not seen.is_a_doubt, found.entity_type, found.rule, policy.threshold)
            group = groups.setdefault(kind, Group())
            group.count += 1
            if len(group.sightings) < most_sightings:
                group.sightings.append(Sighting(seen.place, found.score, excerpt(seen.field.text, *found[:2])))
    return sorted(groups.items(), key=lambda item: (item[0].masked, -item[1].count, item[0]))


class _Looking(Scoped):
    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.look = Look([], [])

    def edit(self, fields: Sequence[Field]) -> Sequence[Sequence[Edit]]:
        scope = self.scope()
        self.look.fields.extend(fields)
        for each, scan in zip(fields, scope.find(fields), strict=True):
            spans = sorted(scan.findings + scan.doubts)
            line_ends = [end.start() for end in re.finditer("\n", each.text)] if spans and each.line else []
            for found in spans:
                where = f"line {each.line + bisect_left(line_ends, found.start)}" if each.line else self.place
                place = ", ".join(filter(None, [where, "a key" if each.is_key else ".".join(each.path)]))
                self.look.seen.append(Seen(one_line(place), each, found, scope.treatments[found.entity_type].policy))
        return [()] * len(fields)
