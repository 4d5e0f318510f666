"""The result of masking one text."""

from collections.abc import Sequence
from functools import cached_property

from presidio_anonymizer.entities import EngineResult, OperatorResult

from presidio_co.tally import Candidate

Replacement = tuple[int, int, str, str, str, float]
"""The arguments of an `OperatorResult`."""


class Anonymized(EngineResult):
    """Presidio's result, with `items` in reading order, and the `candidates` near or under a threshold."""

    def __init__(self, text: str, replacements: Sequence[Replacement], candidates: list[Candidate]) -> None:
        self.text, self._replacements, self.candidates = text, replacements, candidates

    @cached_property
    def items(self) -> list[OperatorResult]:  # type: ignore[override]
        """Built on demand, since Presidio's checks on each cost as much as finding it."""
        return [OperatorResult(*replacement) for replacement in self._replacements]

    def to_json(self) -> str:
        return EngineResult(self.text, self.items).to_json()

    def __repr__(self) -> str:
        # Under `monitor` or `keep` the text still holds values.
        return f"Anonymized({len(self.text)} characters, {len(self.items)} items)"
