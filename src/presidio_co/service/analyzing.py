"""Presidio's analyzer routes."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from presidio_analyzer import AnalysisExplanation

from presidio_co.entities import with_narrower_types
from presidio_co.errors import InputError, suggestion
from presidio_co.masking.field import Field
from presidio_co.masking.tenant import Tenant
from presidio_co.recognizers.engine.findings import Finding, between_separators, unions
from presidio_co.service.caller_patterns import CallerPatterns
from presidio_co.service.presidio_shapes import AnalyzeRequest, AnalyzerResult
from presidio_co.service.route import Access, Call, Route

CALLERS_OWN = "CUSTOM"
"""How audit events and metrics name a type that a request made up, since its name could be anything."""

_UNWANTED, _WANTED, _BLOCKED = range(3)
# Presidio adds countries with most releases, so any prefix but Colombia's and Spain's passes for one of its types.
_STOCK = re.compile(
    r"""
    (?! CO_ | ES_ | ID_ ) [A-Z]{2} _ [A-Z0-9_]+
    | ABA_ROUTING_NUMBER | AGE | CRYPTO | DATE_TIME | ES_PASSPORT | ID | LOCATION | MAC_ADDRESS | MEDICAL_[A-Z_]+
    | NRP | ORGANIZATION | URL | UUID
    """,
    re.VERBOSE,
)


def analyze(call: Call, body: AnalyzeRequest) -> Any:
    """Find what the tenant's policy would hide. A type that it blocks is reported whatever the request's filters."""
    analysis = _Analysis(call.tenant, body)
    with call.tenant.audited("analyze", analysis.scope.tally):
        results = analysis.results_in([body.text] if isinstance(body.text, str) else body.text)
    return results[0] if isinstance(body.text, str) else results


def recognizers(call: Call, body: None) -> list[str]:
    """The tenant's recognizers, in the order that they run."""
    return [rule.name for rule in call.tenant.profile().detector.cascade.rules]


def supported_entities(call: Call, body: None) -> list[str]:
    """The entity types that a request to this tenant can name."""
    return sorted(call.tenant.profile().treatments)


def merged(text: str, priorities: Mapping[Finding, int], least: int = 0) -> list[Finding]:
    """Overlapping spans become their union, typed by the one of highest priority, then length, then score.

    A union in which no span reaches the `least` priority is dropped.
    """
    joined = unions(sorted(priorities), lambda found: (priorities[found], found.end - found.start, found.score))
    return between_separators(text, (best.at(start, end) for start, end, best in joined if priorities[best] >= least))


def _wanted_types(names: Iterable[str], known: Collection[str]) -> set[str]:
    """A stock type that the pack does not look for matches nothing. Any other unknown name is a mistake."""
    wanted = set()
    for position, name in enumerate(names):
        name = name if name in known else name.strip().upper()
        if name not in known and not _STOCK.fullmatch(name):
            raise InputError(f"entities[{position}]: unknown entity type; {suggestion(name, known)}")
        wanted.add(name)
    return with_narrower_types(wanted)


class _Analysis:
    def __init__(self, tenant: Tenant, body: AnalyzeRequest) -> None:
        self.scope, self._body = tenant.scope(), body
        self._patterns = CallerPatterns(body)
        known = {*self.scope.treatments, *(each.entity for each in body.ad_hoc_recognizers or ())}
        self._wanted = _wanted_types(body.entities, known) if body.entities else known

    def results_in(self, texts: list[str]) -> list[list[dict[str, Any]]]:
        # As a question, context can make a number personal but never spare one, which is how Presidio uses it.
        question = " ".join(self._body.context or ())
        return list(map(self._with_own, texts, self.scope.hidden([Field(text, question=question) for text in texts])))

    def _with_own(self, text: str, found: list[Finding]) -> list[dict[str, Any]]:
        own = list(self._patterns.find(text))
        for _ in own:
            self.scope.tally.count(CALLERS_OWN, "redact")
        # A value that was not asked for still widens a caller's match inside it, which would otherwise cut it in two.
        priorities = {finding: self._priority(text, finding) for finding in (*found, *own)}
        return [self._result(union) for union in merged(text, priorities, least=_WANTED)]

    def _priority(self, text: str, finding: Finding) -> int:
        treatment = self.scope.treatments.get(finding.entity_type)
        if treatment and treatment.policy.action == "block":
            return _BLOCKED
        if finding.entity_type not in self._wanted or finding.score < (self._body.score_threshold or 0):
            return _UNWANTED
        return _UNWANTED if self._patterns.allows(text[finding.start : finding.end]) else _WANTED

    def _result(self, finding: Finding) -> dict[str, Any]:
        start, end, entity_type, score, rule = finding
        explanation = None
        if self._body.return_decision_process:
            explanation = AnalysisExplanation("presidio-co", score, rule).to_dict()
        span = {"entity_type": entity_type, "start": start, "end": end, "score": score}
        return span | {"analysis_explanation": explanation}


_Results = list[AnalyzerResult]
ROUTES = [
    Route("POST", "/analyze", analyze, Access.STATELESS, AnalyzeRequest, _Results | list[_Results]),
    Route("GET", "/recognizers", recognizers, Access.STATELESS, None, list[str]),
    Route("GET", "/supportedentities", supported_entities, Access.STATELESS, None, list[str]),
]
