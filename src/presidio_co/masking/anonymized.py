"""The result of masking one text."""

from collections.abc import Sequence
from functools import cached_property

from presidio_anonymizer.entities import EngineResult, OperatorResult

from presidio_co.masking.edits import Edit, edited
from presidio_co.tally import Candidate


class Anonymized(EngineResult):
    """Presidio's result, with `items` in reading order, and the `candidates` near or under a threshold."""

    def __init__(self, text: str, edits: Sequence[Edit], candidates: list[Candidate]) -> None:
        self.text, self._edits, self.candidates = edited(text, edits) if edits else text, edits, candidates

    @cached_property
    def items(self) -> list[OperatorResult]:  # type: ignore[override]
        """Built on demand, since Presidio's checks on each cost as much as finding it."""
        return [OperatorResult(*item) for item in items_of(self._edits)]

    def to_json(self) -> str:
        return EngineResult(self.text, self.items).to_json()

    def __repr__(self) -> str:
        # Under `monitor` or `keep` the text still holds values.
        return f"Anonymized({len(self.text)} characters, {len(self.items)} items)"


def items_of(edits: Sequence[Edit]) -> list[tuple[int, int, str, str, str, float]]:
    """The arguments of an `OperatorResult` for each value, with offsets into the new text."""
    items, shift = [], 0
    for start, end, new, finding, operator in edits:
        if finding:
            items.append((start + shift, start + shift + len(new), finding.entity_type, new, operator, finding.score))
        shift += len(new) - (end - start)
    return items
