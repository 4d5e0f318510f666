"""Verifies a whole reply."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from presidio_co.numeric_guard.evidence import Evidence
from presidio_co.numeric_guard.stream import StreamVerifier


@dataclass(frozen=True, slots=True)
class Verified:
    """A reply with `…` for each ungrounded figure, and how many there were."""

    text: str = field(repr=False)
    replaced: int


def verify(
    text: str,
    *,
    tool_inputs: Iterable[object] = (),
    tool_results: Iterable[object] = (),
    language: str = "es",
    percent_from_fraction: bool = False,
) -> Verified:
    """Replace each figure that no tool input or result of this turn holds.

    >>> verify("Son 800.000 DKK entre 3 usuarios", tool_results=[{"total": 812400, "usuarios": 3}]).text
    'Son … DKK entre 3 usuarios'

    `language` is the reply's: es, en, da or de, with or without a region. With `percent_from_fraction`, 0.19 also
    grounds `19 %`.
    """
    evidence = Evidence.of_turn(tool_inputs, tool_results, language)
    return verify_against(text, evidence, percent_from_fraction=percent_from_fraction)


def verify_against(text: str, evidence: Evidence, *, percent_from_fraction: bool = False) -> Verified:
    """`verify` with evidence that is already gathered, in the evidence's language."""
    verifier = StreamVerifier(evidence, percent_from_fraction=percent_from_fraction)
    verified = verifier.feed(text) + verifier.close()
    return Verified(verified, verifier.replaced)
