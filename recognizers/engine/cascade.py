"""Runs rules in order. What one claims, the later ones no longer see."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence

from presidio_co.entities import CREDENTIAL
from presidio_co.errors import PresidioCoError, ScanError
from presidio_co.limits import check_text
from presidio_co.recognizers.engine.findings import DEFAULT_THRESHOLD, Finding, Scan, apart_from, unions
from presidio_co.recognizers.engine.folded import NO_HINT, FoldedText, Hint
from presidio_co.recognizers.engine.triggers import shared_triggers
from presidio_co.recognizers.engine.windows import STEP, scan_in_windows
from presidio_co.recognizers.names.directory import Directory
from presidio_co.recognizers.tagger.edges import OF_WORDS, with_parts_joined
from presidio_co.recognizers.tagger.opinion import Opinion
from presidio_co.recognizers.tagger.step import Step, TaggerStep, with_tagger
from presidio_co.text.markup import Rendered, may_hide_values
from presidio_co.text.tokens import STAND_IN


class Cascade:
    def __init__(
        self,
        rules: Sequence[Step],
        thresholds: Mapping[str, float] | None = None,
        is_allowed: Callable[[str, Finding], bool] | None = None,
        tagger: bool = False,
    ) -> None:
        self.rules = tuple(rules)
        self._steps: Sequence[Step | TaggerStep] = with_tagger(rules) if tagger else self.rules
        self._tagger = tagger
        self._thresholds = dict(thresholds or {})
        self._is_allowed = is_allowed
        self._triggers = shared_triggers(tuple([frozenset(rule.triggers()) for rule in self._steps]))

    def __reduce__(self) -> tuple[object, ...]:
        """Spark pickles a team's engines, and a compiled class has no state that pickle can read."""
        return Cascade, (self.rules, self._thresholds, self._is_allowed, self._tagger)

    def scan(
        self,
        text: str,
        directories: Sequence[Directory] = (),
        hint: Hint = NO_HINT,
        model_names: Sequence[tuple[int, int]] | None = None,
        is_prose: bool = True,
    ) -> Scan:
        """The tagger adds spans only to prose. It would take a key for a name, and markup for a password."""
        has_a_sign = "&" in text or "<" in text or "\\" in text or "%" in text or "+" in text or "\n" in text
        if has_a_sign and may_hide_values(text):
            rendered = Rendered(check_text(text))
            if rendered.text != text:
                of_rendered = self._scan(rendered.text, directories, hint, None, is_prose)
                return _joined(
                    text, rendered, of_rendered, self._scan(text, directories, hint, model_names, is_prose=False)
                )
        return self._scan(text, directories, hint, model_names, is_prose)

    def _scan(
        self,
        text: str,
        directories: Sequence[Directory],
        hint: Hint,
        model_names: Sequence[tuple[int, int]] | None,
        is_prose: bool,
    ) -> Scan:
        if len(text) <= STEP:
            return self._run(FoldedText(text, directories, hint, model_names), is_prose)
        check_text(text)

        def scan_between(start: int, end: int) -> Scan:
            names = model_names and model_names[bisect_left(model_names, (start,)) : bisect_left(model_names, (end,))]
            moved = names and [(first - start, min(last, end) - start) for first, last in names]
            return self._run(FoldedText(text[start:end], directories, hint, moved), is_prose)

        return scan_in_windows(len(text), scan_between)

    def _run(self, folded: FoldedText, is_prose: bool) -> Scan:
        opinion = Opinion(folded, is_prose) if self._tagger else None
        if "«" in folded.cased or "[" in folded.cased:
            _skip_stand_ins(folded)
        findings: list[Finding] = []
        doubts: list[Finding] = []
        by_words, by_numbers = self._triggers.of_text(folded)
        pending = by_words | by_numbers
        while pending:
            bit = pending & -pending
            pending ^= bit
            step = self._steps[bit.bit_length() - 1]
            try:
                found = _found_by(step, folded, opinion, doubts)
            except PresidioCoError:
                raise
            except Exception as error:
                failure = type(error).__name__
                break
            if found:
                findings += self._claim(folded, found, doubts)
                if by_numbers:  # The numbers that are left may need fewer of the later rules.
                    pending = (by_words | self._triggers.of_numbers(folded)) & -(bit << 1)
        else:
            needs_no_tidying = len(findings) < 2 and not doubts and not folded.offsets
            return Scan(findings, doubts) if needs_no_tidying else _finish(folded, findings, doubts)
        # Raised out here so that the original error, which may quote the text, is not chained to it.
        raise ScanError(f"{step.name} failed with {failure}; the text was not scanned")

    def _claim(self, folded: FoldedText, found: list[Finding], doubts: list[Finding]) -> list[Finding]:
        if len(found) > 1:
            found.sort(key=_longest_first)
        claimed: list[Finding] = []
        for finding in found:
            if finding.score < self._thresholds.get(finding.entity_type, DEFAULT_THRESHOLD):
                doubts.append(finding)
            elif not claimed or finding.start >= claimed[-1].end:
                claimed.append(finding)
            elif finding.end > claimed[-1].end:
                claimed[-1] = claimed[-1]._replace(end=finding.end)
        kept = claimed
        if self._is_allowed:
            kept = [finding for finding in claimed if not self._is_allowed(folded.cased, finding)]
        if claimed:
            folded.blank(claimed)
        return kept


def _found_by(
    step: Step | TaggerStep, folded: FoldedText, opinion: Opinion | None, doubts: list[Finding]
) -> list[Finding]:
    if isinstance(step, TaggerStep):
        added = opinion.findings(step.entity_types) if opinion else []
        # A number that a rule has weighed is left to that rule's threshold.
        return (
            apart_from(sorted([each for each in doubts if each.entity_type not in OF_WORDS]), added) if added else added
        )
    found = list(step.find(folded))
    return opinion.reviewed(found) if opinion and found else found


def _joined(text: str, rendered: Rendered, of_rendered: Scan, of_written: Scan) -> Scan:
    """`C&eacute;dula` is a cue only as rendered, but a password may hold `&lt;`.

    Where the two scans overlap the rendered one wins, since it leaves the tags around a value alone. But a plus
    sign in a password or a key is no space, so that value goes whole.
    """
    findings, doubts = (
        [span.at(rendered.to_written(span.start), rendered.to_written(span.end)) for span in spans]
        for spans in (of_rendered.findings, of_rendered.doubts)
    )
    others = [span for span in of_written.findings if not rendered.is_markup(span.start, span.end)]
    if with_a_plus := [
        span for span in others if span.entity_type == CREDENTIAL and "+" in text[span.start : span.end]
    ]:
        joined = unions(with_a_plus + findings, lambda span: (span.entity_type == CREDENTIAL,))
        findings = [first.at(start, end) for start, end, first in joined]
    findings = sorted(findings + apart_from(findings, others))
    return Scan(findings, apart_from(findings, doubts))


def _longest_first(finding: Finding) -> tuple[int, int, float]:
    return finding.start, -finding.end, -finding.score


def _skip_stand_ins(folded: FoldedText) -> None:
    """Labels and tokens of an earlier pass are no cues and no data. A long number in their shape still is."""
    spans = [found.span() for found in STAND_IN.finditer(folded.cased) if sum(map(str.isdigit, found[0])) < 7]
    folded.blank([Finding(start, end, "", 1.0, "") for start, end in spans])


def _finish(folded: FoldedText, findings: list[Finding], doubts: list[Finding]) -> Scan:
    if len(findings) > 1:
        findings = with_parts_joined(folded.cased, _disjoint(findings))
    if doubts:
        best = {doubt[:2]: doubt for doubt in sorted(doubts, key=lambda doubt: doubt.score)}
        doubts = sorted(doubt for doubt in best.values() if folded.is_unclaimed(doubt.start, doubt.end))
    if offsets := folded.offsets:
        findings = [span.at(*offsets.to_original(span.start, span.end)) for span in findings]
        doubts = [span.at(*offsets.to_original(span.start, span.end)) for span in doubts]
    return Scan(findings, doubts)


def _disjoint(findings: list[Finding]) -> list[Finding]:
    """A later rule's span can reach over blanks. It then keeps only the pieces around the earlier claims."""
    in_order = sorted(findings)
    position = 0
    for finding in in_order:
        if finding.start < position:
            break
        position = finding.end
    else:
        return in_order
    taken = bytearray(max(finding.end for finding in findings))
    pieces = []
    for finding in findings:
        free = re.compile(b"\0+").finditer(bytes(taken[finding.start : finding.end]))
        pieces += [finding._replace(start=finding.start + gap.start(), end=finding.start + gap.end()) for gap in free]
        taken[finding.start : finding.end] = b"\1" * (finding.end - finding.start)
    return sorted(pieces)
