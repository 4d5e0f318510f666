"""Gathers the findings near or under a threshold with the text around them, which audit events never hold."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from presidio_co.batch.document import Document, Editor
from presidio_co.errors import InputError
from presidio_co.masking.edits import Edit, Path
from presidio_co.masking.masker import Masker
from presidio_co.masking.records import RecordMasker
from presidio_co.masking.request import Request
from presidio_co.masking.treatment import NEAR_THRESHOLD
from presidio_co.policy.model import Settings
from presidio_co.recognizers.core.passage import Finding, Hint, Scan
from presidio_co.recognizers.directory import Directory
from presidio_co.tally import Tally
from presidio_co.tuning.display import excerpt, one_line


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


def review(
    document: Document, settings: Settings, directories: Sequence[Directory], most_sightings: int
) -> list[tuple[Kind, Group]]:
    """What stayed in the text comes first, then the largest group."""
    notes = _NoteTaker(settings, most_sightings)
    for chunk in document.chunks():
        try:
            chunk.rewritten(_Reading(notes, directories))
        except InputError as error:
            raise InputError(f"{notes.place}: {error}" if notes.place else str(error)) from None
    return sorted(notes.groups.items(), key=lambda item: (item[0].masked, -item[1].count, item[0]))


class _NoteTaker(Masker):
    """A masker that changes nothing, so a review reads each field exactly as masking does."""

    def __init__(self, settings: Settings, most_sightings: int) -> None:
        super().__init__(settings)
        self._most_sightings = most_sightings
        self.groups: dict[Kind, Group] = {}
        self.place = self.field = ""

    def decide(self, text: str, scan: Scan, tally: Tally) -> list[Finding]:
        for finding in sorted(scan.findings + scan.doubts):
            self.note(text, finding, f"{self.place}, {self.field}" if self.field else self.place)
        return []

    def note(self, text: str, finding: Finding, place: str) -> None:
        policy = self.treatments[finding.entity_type].policy
        if policy.action == "off" or finding.score >= policy.threshold + NEAR_THRESHOLD:
            return
        masked = policy.withholds and finding.score >= policy.threshold
        group = self.groups.setdefault(Kind(masked, finding.entity_type, finding.rule, policy.threshold), Group())
        group.count += 1
        if len(group.sightings) < self._most_sightings:
            group.sightings.append(Sighting(one_line(place), finding.score, excerpt(text, finding.start, finding.end)))


class _Reading(Editor):
    def __init__(self, notes: _NoteTaker, directories: Sequence[Directory]) -> None:
        self._notes, self._records, self._request = notes, RecordMasker(notes), Request(directories)

    def start(self, place: str) -> None:
        self._notes.place = place

    def value(self, text: str, path: Path = (), key: str | None = None, previous: str = "") -> Sequence[Edit]:
        self._notes.field = ".".join(path)
        self._records.value_edits(self._request, text, path, Hint(key or "", previous) if key or previous else None)
        return ()

    def key(self, text: str, path: Path) -> Sequence[Edit]:
        self._notes.field = "a key"
        self._records.key_edits(self._request, text, path)
        return ()

    def prose(self, text: str, start: int, end: int, line: int) -> Sequence[Edit]:
        scan = self._notes.scan(text, self._request)
        line_ends = [position for position in range(start, end) if text[position] == "\n"]
        for finding in sorted(scan.findings + scan.doubts):
            if start <= finding.start < end:
                self._notes.note(text, finding, f"line {line + bisect_left(line_ends, finding.start)}")
        return ()

    def add_contacts(self, names: tuple[str, ...]) -> None:
        self._request.directories = (*self._request.directories, Directory(names))

    def contact(self, name: str) -> Sequence[Edit]:
        return ()
