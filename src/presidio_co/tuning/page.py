"""An evaluation as one HTML page. It has no script and loads nothing, and the template escapes every value."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from presidio_co.tuning.display import printable
from presidio_co.tuning.evaluation import Curve, Evaluation
from presidio_co.tuning.scoring import Outcome

MOST_MESSAGES = 500


class Piece(NamedTuple):
    """A stretch of a message that is highlighted in one way."""

    text: str
    kind: str
    tag: str


def render(evaluation: Evaluation, *, source: str, policy: str) -> str:
    environment = Environment(
        loader=PackageLoader("presidio_co.tuning", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    outcomes = evaluation.scores.outcomes
    return environment.get_template("page.html").render(
        **evaluation._asdict(),
        source=printable(source),
        policy=printable(policy),
        leaks=[outcome for outcome in outcomes if outcome.missed],
        overreach=[outcome for outcome in outcomes if outcome.false_alarms or outcome.lost],
        most_messages=MOST_MESSAGES,
        pieces=_pieces,
        lines=_lines,
    )


def _pieces(outcome: Outcome) -> Iterator[Piece]:
    """Later layers paint over earlier ones, so the masked half of a half-missed value shows as masked."""
    text = printable(outcome.example.text)
    paint = [("", "")] * len(text)
    layers = {"missed": outcome.missed, "masked": outcome.right, "alarm": outcome.false_alarms}
    for kind, spans in layers.items():
        for start, end, label in spans:
            paint[start:end] = [(kind, label)] * (end - start)
    for start, end, label in outcome.lost:
        paint[start:end] = [("alarm", f"{label} lost")] * (end - start)
    position = 0
    for (kind, tag), run in groupby(paint):
        start, position = position, position + len(list(run))
        yield Piece(text[start:position], kind if text[start:position].strip() else "", tag)


def _lines(curve: Curve, measure: str) -> list[tuple[float, float, float, float]]:
    """The strokes of a curve as (threshold, percent, threshold, percent). It breaks where nothing is measured."""
    values = [(point.threshold, getattr(point, measure).percent) for point in curve.points]
    return [(*left, *right) for left, right in pairwise(values) if left[1] is not None and right[1] is not None]
