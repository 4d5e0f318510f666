"""Verifies a whole reply."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from presidio_co.errors import Blocked
from presidio_co.numeric_guard.sources import Passage, tool_passages
from presidio_co.numeric_guard.stream import ENTITY, Options, StreamVerifier
from presidio_co.numeric_guard.verdicts import CheckedFigure
from presidio_co.tally import Tally


@dataclass(frozen=True, slots=True)
class Verified:
    """A reply with `…` for each ungrounded figure, how many there were, and what was found of every figure."""

    text: str = field(repr=False)
    replaced: int
    figures: tuple[CheckedFigure, ...] = field(default=(), repr=False, compare=False)


def verify(
    text: str,
    *,
    tool_inputs: Iterable[object] = (),
    tool_results: Iterable[object] = (),
    language: str = "es",
    percent_from_fraction: bool = False,
    arithmetic: bool = False,
) -> Verified:
    """Replace each figure that no tool input or result of this turn holds.

    >>> verify("Son 800.000 DKK entre 3 usuarios", tool_results=[{"total": 812400, "usuarios": 3}]).text
    'Son … DKK entre 3 usuarios'

    `language` is the reply's: es, en, da or de, with or without a region. With `percent_from_fraction`, 0.19 also
    grounds `19 %`. With `arithmetic`, figures are read by kind and a right calculation passes.
    """
    options = Options(language, percent_from_fraction, arithmetic=arithmetic)
    return verify_against(text, tool_passages(tool_inputs, tool_results), options)


def verify_against(text: str, passages: list[Passage], options: Options, tally: Tally | None = None) -> Verified:
    """`verify` with evidence from any source, and all of a policy's options."""
    verifier = StreamVerifier(passages, options)
    verified = verifier.feed(text, last=True)
    if tally:
        count_figures(verifier, tally)
    if verifier.blocks:
        raise Blocked([ENTITY])
    return Verified(verified, verifier.replaced, tuple(verifier.figures))


def as_json(verified: Verified) -> dict[str, Any]:
    figures = [figure._asdict() for figure in verified.figures]
    return {"text": verified.text, "replaced": verified.replaced, "figures": figures}


def count_figures(verifier: StreamVerifier, tally: Tally) -> None:
    tally.figures_replaced = verifier.replaced
    tally.figure_counts = dict(Counter[str](figure.status for figure in verifier.figures))
    if verifier.blocks:
        tally.decision = "block"
