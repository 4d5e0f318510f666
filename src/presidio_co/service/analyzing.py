"""Presidio's analyzer routes."""

from typing import Any

from presidio_analyzer import AnalysisExplanation

from presidio_co.masking.request import Request
from presidio_co.masking.tenant import Tenant
from presidio_co.recognizers.core.passage import NO_HINT, Finding, Hint
from presidio_co.service.caller_patterns import CallerPatterns
from presidio_co.service.entity_names import CALLERS_OWN, wanted_types
from presidio_co.service.presidio_shapes import AnalyzeRequest, AnalyzerResult
from presidio_co.service.route import Access, Call, Route
from presidio_co.service.spans import merged
from presidio_co.tally import Tally

_UNWANTED, _WANTED, _BLOCKED = range(3)


def analyze(call: Call, body: AnalyzeRequest) -> Any:
    """Find what the tenant's policy would hide. A type that it blocks is reported whatever the request's filters."""
    analysis = _Analysis(call.tenant, body)
    with call.tenant.audited("analyze", analysis.tally, body.correlation_id):
        if isinstance(body.text, str):
            return analysis.results_in(body.text)
        analysis.read_ahead(body.text)
        return [analysis.results_in(text) for text in body.text]


def recognizers(call: Call, body: None) -> list[str]:
    """The tenant's recognizers, in the order that they run."""
    return [rule.name for rule in call.tenant.masker().cascade.rules]


def supported_entities(call: Call, body: None) -> list[str]:
    """The entity types that a request to this tenant can name."""
    return sorted(call.tenant.masker().treatments)


class _Analysis:
    def __init__(self, tenant: Tenant, body: AnalyzeRequest) -> None:
        self._masker, self._body = tenant.masker(), body
        self._patterns = CallerPatterns(body)
        known = {*self._masker.treatments, *(each.entity for each in body.ad_hoc_recognizers or ())}
        self._wanted = wanted_types(body.entities, known) if body.entities else known
        # As a question, context can make a number personal but never spare one, which is how Presidio uses it.
        self._hint = Hint(previous=" ".join(body.context)) if body.context else NO_HINT
        self._request = Request(tenant.directories(None))
        self.tally: Tally = self._request.tally

    def read_ahead(self, texts: list[str]) -> None:
        self._request.model_names = self._masker.read_ahead(texts)

    def results_in(self, text: str) -> list[dict[str, Any]]:
        masker = self._masker
        decided = masker.decide(text, masker.scan(text, self._request, self._hint), self.tally)
        found = [finding for finding in decided if masker.treatments[finding.entity_type].policy.hides]
        if own := list(self._patterns.find(text)):
            self.tally.counts[CALLERS_OWN] = self.tally.counts.get(CALLERS_OWN, 0) + len(own)
        # A value that was not asked for still widens a caller's match inside it, which would otherwise cut it in two.
        priorities = {finding: self._priority(text, finding) for finding in (*found, *own)}
        return [self._result(union) for union in merged(text, priorities, least=_WANTED)]

    def _priority(self, text: str, finding: Finding) -> int:
        treatment = self._masker.treatments.get(finding.entity_type)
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
