"""Scores a policy, then moves each type's threshold to see what another would do."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from presidio_co.masking.batch import Batch
from presidio_co.masking.field import Field
from presidio_co.masking.tenant import Profile, Tenant
from presidio_co.policy.model import Settings
from presidio_co.recognizers.engine.findings import Scan
from presidio_co.recognizers.names.directory import Directory
from presidio_co.tuning.labelled import Example
from presidio_co.tuning.scoring import Outcome, Rate, Scores, judge

THRESHOLDS = [step / 20 for step in range(1, 21)]
LEAK_WEIGHT = 4
"""How many false alarms are worth one leak."""
EVIDENCE_TO_RAISE = 10
"""With fewer right masks of a type than this, a file cannot show that a higher threshold is safe."""


class Point(NamedTuple):
    """The result with one type's threshold moved and the others as they are."""

    threshold: float
    recall: Rate
    precision: Rate
    leaks: int
    """In the whole file, like `false_alarms`: what one rule lets go, a later one may take."""
    false_alarms: int


class Curve(NamedTuple):
    entity_type: str
    label: str | None
    """Whose recall the points give. For a type that nothing is labelled as, such as LONG_NUMBER, it is overall."""
    points: list[Point]
    current: Point

    @property
    def suggested(self) -> Point:
        """The fewest weighted mistakes with no new leak. Of equals, the nearest to the current threshold."""
        now = self.current
        return min(
            (
                point
                for point in self.points
                if point.leaks <= now.leaks
                and (point.threshold <= now.threshold or point.precision.passed >= EVIDENCE_TO_RAISE)
            ),
            key=lambda point: (LEAK_WEIGHT * point.leaks + point.false_alarms, abs(point.threshold - now.threshold)),
        )


class Evaluation(NamedTuple):
    scores: Scores
    curves: list[Curve]
    suggestions: dict[str, float]
    scores_if_followed: Scores


def evaluate(tenant: Tenant, examples: Sequence[Example], contacts: Directory | None = None) -> Evaluation:
    trial = _Trial(tenant, examples, contacts)
    curves = [trial.curve(entity_type) for entity_type in sorted(trial.seen)]
    suggestions = {curve.entity_type: curve.suggested.threshold for curve in curves if curve.suggested != curve.current}
    return Evaluation(trial.scores, curves, suggestions, trial.scores_with(suggestions))


class _Trial:
    """Runs the real rules again for each threshold, on the messages where it can make a difference."""

    def __init__(self, tenant: Tenant, examples: Sequence[Example], contacts: Directory | None) -> None:
        self._profile = profile = tenant.profile()
        self._examples = examples
        self._shared_directories = tenant.directories(contacts)
        self._directory_of = lru_cache(maxsize=64)(Directory)
        self._batch = Batch()
        profile.detector.read_ahead((example.text for example in examples), self._batch)
        eager = Profile(_with_thresholds(profile.settings, dict.fromkeys(profile.treatments, 0.0)))
        self.seen: dict[str, set[tuple[float, int]]] = {}
        """For each type that the policy hides, the scores that its findings get and in which message."""
        outcomes = []
        for position, example in enumerate(examples):
            scan = self._scan(profile, example)
            outcomes.append(self._judge(example, scan))
            for finding in (*scan.findings, *scan.doubts, *self._scan(eager, example).findings):
                if profile.treatments[finding.entity_type].policy.withholds:
                    self.seen.setdefault(finding.entity_type, set()).add((finding.score, position))
        self.scores = Scores(outcomes)

    def curve(self, entity_type: str) -> Curve:
        current, label = self._threshold(entity_type), self.scores.label_of(entity_type)
        levels = {score for score, _ in self.seen[entity_type]}
        scores_by_step: dict[int, Scores] = {}
        points = {}
        for threshold in sorted({*THRESHOLDS, current}):
            # Thresholds between the same two scores give the same result.
            step = sum(level < threshold for level in levels)
            if step not in scores_by_step:
                scores_by_step[step] = self.scores_with({entity_type: threshold})
            scores = scores_by_step[step]
            recall, precision = (
                scores.recall_of.get(label, scores.recall),
                scores.precision_of_type.get(entity_type, Rate()),
            )
            points[threshold] = Point(threshold, recall, precision, scores.recall.failed, scores.precision.failed)
        return Curve(
            entity_type, label if label in self.scores.recall_of else None, list(points.values()), points[current]
        )

    def scores_with(self, thresholds: Mapping[str, float]) -> Scores:
        changed = {
            position
            for entity_type, threshold in thresholds.items()
            for score, position in self.seen[entity_type]
            if (score < threshold) != (score < self._threshold(entity_type))
        }
        if not changed:
            return self.scores
        profile, outcomes = Profile(_with_thresholds(self._profile.settings, thresholds)), list(self.scores.outcomes)
        for position in changed:
            outcomes[position] = self._judge(self._examples[position], self._scan(profile, self._examples[position]))
        return Scores(outcomes)

    def _threshold(self, entity_type: str) -> float:
        return self._profile.treatments[entity_type].policy.threshold

    def _scan(self, profile: Profile, example: Example) -> Scan:
        own = [self._directory_of(example.contacts)] if example.contacts else []
        return profile.scope([*own, *self._shared_directories], batch=self._batch).find([Field(example.text)])[0]

    def _judge(self, example: Example, scan: Scan) -> Outcome:
        treatments = self._profile.treatments
        return judge(
            example, [finding for finding in scan.findings if treatments[finding.entity_type].policy.withholds]
        )


def _with_thresholds(settings: Settings, thresholds: Mapping[str, float]) -> Settings:
    moved = {name: settings.for_entity(name).model_copy(update={"threshold": new}) for name, new in thresholds.items()}
    return settings.model_copy(update={"entities": settings.entities | moved})
