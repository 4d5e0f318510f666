"""A policy, ready to run: rules in order, then actions, then operators."""

from collections.abc import Iterable, Sequence
from typing import Final

from mypy_extensions import mypyc_attr

from presidio_co.entities import STAND_INS
from presidio_co.errors import Blocked, PolicyError, suggestion
from presidio_co.masking.allow_list import AllowList
from presidio_co.masking.anonymized import Anonymized
from presidio_co.masking.request import Request
from presidio_co.masking.treatment import Treatment
from presidio_co.policy.model import Settings
from presidio_co.recognizers.core.cascade import Cascade
from presidio_co.recognizers.core.passage import NO_HINT, Finding, Hint, Scan
from presidio_co.recognizers.directory import Directory
from presidio_co.recognizers.model import ModelNameRecognizer
from presidio_co.recognizers.order import build_rules
from presidio_co.recognizers.tenant_pattern import TenantPatternRecognizer
from presidio_co.tally import MOST_CANDIDATES, Candidate, Tally
from presidio_co.text.tokens import TOKEN

_LONGEST_SHAPE: Final = 40


@mypyc_attr(allow_interpreted_subclasses=True)
class Masker:
    """Holds nothing of any request, so threads can share it."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        entity_types = [*STAND_INS, *(pattern.entity for pattern in settings.patterns)]
        self.treatments = {name: Treatment(name, settings.for_entity(name)) for name in entity_types}
        self.model = ModelNameRecognizer() if settings.use_model else None
        patterns = [TenantPatternRecognizer(**pattern.model_dump()) for pattern in settings.patterns]
        self.cascade = Cascade(
            build_rules(settings.recognizers, patterns, self.model, spare_money=settings.spare_money),
            {name: treatment.policy.threshold for name, treatment in self.treatments.items()},
            AllowList(settings.allow) if settings.allow else None,
        )

    def check_entity_types(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.treatments:
                raise PolicyError(f"unknown entity type {name}; {suggestion(name, self.treatments)}")

    def hidden(self, text: str, directories: Sequence[Directory] = (), hint: Hint = NO_HINT) -> list[Finding]:
        """What the policy would hide."""
        findings = self.cascade.scan(text, directories, hint).findings
        return [finding for finding in findings if self.treatments[finding.entity_type].policy.hides]

    def read_ahead(self, texts: Iterable[str]) -> dict[str, list[tuple[int, int]]]:
        """The model is much faster on many texts at once. Put the result in `Request.model_names`."""
        return self.model.read(texts) if self.model else {}

    def scan(self, text: str, request: Request, hint: Hint = NO_HINT) -> Scan:
        model_names = request.model_names.get(text) if request.model_names else None
        return self.cascade.scan(text, request.directories, hint, model_names)

    def mask(self, text: str, request: Request, hint: Hint = NO_HINT) -> Anonymized:
        return self.apply(text, self.scan(text, request, hint), request)

    def mask_alone(self, text: str, directories: Sequence[Directory]) -> Anonymized:
        """`mask` for a text that is a whole request and is not audited. Half of all chat needs no more than a scan."""
        scan = self.cascade.scan(text, directories)
        return (
            self.apply(text, scan, Request(directories)) if scan.findings or scan.doubts else Anonymized(text, (), [])
        )

    def apply(self, text: str, scan: Scan, request: Request) -> Anonymized:
        """Joins the pieces once. Presidio's engine copies the whole text for every value."""
        tally = request.tally
        findings = self.decide(text, scan, tally) if scan.findings or scan.doubts else []
        if "C-" in text or "[" in text:
            for typed in TOKEN.findall(text):
                request.tokens.reserve(typed)
        if not findings:
            return Anonymized(text, [], tally.candidates)
        if tally.decision == "block" and not request.mask_blocked:
            raise Blocked([name for name in tally.counts if self.treatments[name].action == "block"])
        pieces: list[str] = []
        items, position, length = [], 0, 0
        for start, end, entity_type, score, _ in findings:
            treatment = self.treatments[entity_type]
            new = treatment.label or treatment.operate(text[start:end], request)
            tally.redacted |= treatment.operator_name != "keep"
            length += start - position
            items.append((length, length + len(new), entity_type, new, treatment.operator_name, score))
            pieces.append(text[position:start])
            pieces.append(new)
            position, length = end, length + len(new)
        pieces.append(text[position:])
        return Anonymized("".join(pieces), items, tally.candidates)

    def decide(self, text: str, scan: Scan, tally: Tally) -> list[Finding]:
        """Records each finding's action, and returns those to hide."""
        hidden, counts = [], tally.counts
        for finding in scan.findings:
            entity_type = finding.entity_type
            treatment = self.treatments[entity_type]
            action = treatment.action
            if action == "off":
                continue
            counts[entity_type] = counts.get(entity_type, 0) + 1
            if action == "block" or (action == "review" and tally.decision == "allow"):
                tally.decision = action
            if action != "monitor":
                hidden.append(finding)
            if finding.score < treatment.near_threshold:
                _report(tally, text, finding, masked=action != "monitor")
        for doubt in scan.doubts:
            if self.treatments[doubt.entity_type].action != "off":
                _report(tally, text, doubt, masked=False)
        return hidden


def _report(tally: Tally, text: str, finding: Finding, masked: bool) -> None:
    if len(tally.candidates) < MOST_CANDIDATES:
        shape = "".join([_shape_of(char) for char in text[finding.start : finding.end][:_LONGEST_SHAPE]])
        tally.candidates.append(Candidate(finding.entity_type, finding.rule, finding.score, shape, masked))


def _shape_of(char: str) -> str:
    if char.isdigit():
        return "9"
    if char.isupper():
        return "A"
    return "a" if char.isalpha() else char if char in " .,-'" else "*"
