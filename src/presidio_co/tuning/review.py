"""Gathers the findings near or under a threshold with the text around them, which audit events never hold."""

from dataclasses import dataclass, field
from typing import NamedTuple

from presidio_co.audit import Tally
from presidio_co.masking.masker import NEAR_THRESHOLD, Masker
from presidio_co.policy.model import Settings
from presidio_co.recognizers.cascade import Scan
from presidio_co.recognizers.passage import Finding
from presidio_co.tuning.display import excerpt


class Kind(NamedTuple):
    """What a group of candidates has in common. What stayed in the text sorts first."""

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


class Reviewer(Masker):
    """A masker that takes notes and changes nothing, so whatever feeds a masker can feed a review."""

    def __init__(self, settings: Settings, most_sightings: int | None = None) -> None:
        super().__init__(settings)
        self._most_sightings = most_sightings
        self.groups: dict[Kind, Group] = {}
        self.place = ""
        """Where in its file the text being masked stands."""

    def decide(self, text: str, scan: Scan, tally: Tally) -> list[Finding]:
        for finding in sorted(scan.findings + scan.doubts):
            policy = self.treatments[finding.entity_type].policy
            if policy.action == "off" or finding.score >= policy.threshold + NEAR_THRESHOLD:
                continue
            masked = policy.hides and finding.score >= policy.threshold
            group = self.groups.setdefault(Kind(masked, finding.entity_type, finding.rule, policy.threshold), Group())
            group.count += 1
            if self._most_sightings is None or len(group.sightings) < self._most_sightings:
                group.sightings.append(Sighting(self.place, finding.score, excerpt(text, finding.start, finding.end)))
        return []
