"""Presidio's anonymizer routes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, cast

from presidio_anonymizer.entities import InvalidParamError
from presidio_anonymizer.operators import DeanonymizeKeep, Decrypt, Encrypt, Hash, Keep, Mask, Operator, Redact, Replace
from starlette.exceptions import HTTPException

from presidio_co.errors import InputError, suggestion
from presidio_co.masking.masker import Masker
from presidio_co.masking.request import Request
from presidio_co.operators import EllipsisOperator, TokenizeOperator
from presidio_co.recognizers.core.passage import Finding
from presidio_co.service.entity_names import CALLERS_OWN, COVERED_BY
from presidio_co.service.presidio_shapes import AnonymizeRequest, DeanonymizeRequest, EngineResult, OperatorChoice, Span
from presidio_co.service.route import Access, Call, Route
from presidio_co.service.spans import merged, replaced
from presidio_co.tally import Tally
from presidio_co.text.tokens import TOKEN


def _by_name(*operators: Operator) -> dict[str, Operator]:
    return {operator.operator_name(): operator for operator in operators}


_ANONYMIZERS = _by_name(Replace(), Redact(), Mask(), Hash(), Encrypt(), Keep(), EllipsisOperator(), TokenizeOperator())
_DEANONYMIZERS = _by_name(Decrypt(), DeanonymizeKeep())


class _Choice(NamedTuple):
    name: str
    operator: Operator
    params: Mapping[str, Any]

    def operate(self, entity_type: str, value: str, **more: object) -> tuple[str, str]:
        # A wrong key fails with a message that holds bytes of the value.
        with suppress(ValueError, InvalidParamError):
            return self.name, self.operator.operate(value, {**self.params, **more, "entity_type": entity_type})
        raise InputError(f"{self.name} failed on a value; check its parameters, and the span's offsets")


_REPLACE_WITH_TYPE = _Choice("replace", Replace(), {})


def anonymize(call: Call, body: AnonymizeRequest) -> Any:
    """Replace the given spans or, given none, what the tenant's policy finds. A type that it blocks is masked.

    Tokens are numbered within the request and are not kept.
    """
    tenant = call.tenant
    request = Request(tenant.directories(None))
    choices = _choices(body.anonymizers, _ANONYMIZERS, "anonymizers")
    anonymizing = _Anonymizing(tenant.masker(), request, choices)
    pairs = _paired(body.text, body.analyzer_results, "analyzer_results")
    with tenant.audited("anonymize", request.tally):
        anonymizing.prepare(pairs)
        results = [anonymizing.result_of(text, spans) for text, spans in pairs]
    return results[0] if isinstance(body.text, str) else results


def deanonymize(call: Call, body: DeanonymizeRequest) -> Any:
    """Undo `encrypt` with the caller's key. Tokens are restored by their conversation, not here."""
    choices = _choices(body.deanonymizers, _DEANONYMIZERS, "deanonymizers")

    def operate(entity_type: str, value: str) -> tuple[str, str]:
        if not (choice := _chosen(choices, entity_type)):
            raise InputError("deanonymizers: name one for each entity type, or a DEFAULT")
        return choice.operate(entity_type, value)

    pairs = _paired(body.text, body.anonymizer_results, "anonymizer_results")
    with call.tenant.audited("deanonymize", Tally()):
        results = [replaced(text, merged(text, dict.fromkeys(spans or (), 0)), operate) for text, spans in pairs]
    return results[0] if isinstance(body.text, str) else results


def anonymizers(call: Call, body: None) -> list[str]:
    """The operators that `/anonymize` takes."""
    return list(_ANONYMIZERS)


def deanonymizers(call: Call, body: None) -> list[str]:
    """The operators that `/deanonymize` takes."""
    return list(_DEANONYMIZERS)


class _Anonymizing:
    def __init__(self, masker: Masker, request: Request, choices: Mapping[str, _Choice]) -> None:
        self._masker, self._request, self._choices = masker, request, choices

    def prepare(self, pairs: Sequence[tuple[str, list[Finding] | None]]) -> None:
        self._request.model_names = self._masker.read_ahead(text for text, spans in pairs if spans is None)
        for text, _ in pairs:
            for typed in TOKEN.findall(text):
                self._request.tokens.reserve(typed)

    def result_of(self, text: str, spans: list[Finding] | None) -> dict[str, Any]:
        if spans is None:
            spans = self._masker.decide(text, self._masker.scan(text, self._request), self._request.tally)
        else:
            self._count(spans)
        if not spans:
            return {"text": text, "items": []}
        # A kept span must not carry out a hidden one that lies inside it.
        priorities = {span: self._choice(span.entity_type).name != "keep" for span in spans}
        return replaced(text, merged(text, priorities), self._operate)

    def _count(self, spans: list[Finding]) -> None:
        tally = self._request.tally
        for span in spans:
            treatment = self._masker.treatments.get(span.entity_type)
            name = span.entity_type if treatment else CALLERS_OWN
            tally.counts[name] = tally.counts.get(name, 0) + 1
            if treatment and treatment.policy.action in ("review", "block") and tally.decision != "block":
                tally.decision = treatment.policy.action

    def _choice(self, entity_type: str) -> _Choice:
        chosen = _chosen(self._choices, entity_type)
        if not (treatment := self._masker.treatments.get(entity_type)):
            return chosen or _REPLACE_WITH_TYPE
        if chosen and treatment.policy.action != "block":
            return chosen
        return _Choice(treatment.policy.operator, treatment.operator, treatment.params)

    def _operate(self, entity_type: str, value: str) -> tuple[str, str]:
        choice, request = self._choice(entity_type), self._request
        request.tally.redacted |= choice.name != "keep"
        return choice.operate(entity_type, value, token_map=request.tokens, directories=request.directories)


def _choices(
    written: Mapping[str, OperatorChoice] | None, operators: Mapping[str, Operator], field: str
) -> dict[str, _Choice]:
    choices = {}
    for entity_type, choice in (written or {}).items():
        if choice.type == "custom":
            raise HTTPException(400, f"{field}: the custom operator runs code, and is not supported")
        if choice.type not in operators:
            raise InputError(f"{field}: unknown operator; {suggestion(choice.type, operators)}")
        params = choice.model_dump(exclude={"type"}, exclude_none=True)
        try:
            operators[choice.type].validate(params)
        except InvalidParamError as error:
            raise InputError(f"{field}: {error.err_msg}") from None
        except UnicodeError:
            raise InputError(f"{field}: the key is not valid text") from None
        choices[entity_type] = _Choice(choice.type, operators[choice.type], params)
    return choices


def _chosen(choices: Mapping[str, _Choice], entity_type: str) -> _Choice | None:
    return choices.get(entity_type) or choices.get(COVERED_BY.get(entity_type, "DEFAULT")) or choices.get("DEFAULT")


def _paired(
    text: str | list[str], results: list[Span] | list[list[Span]] | None, field: str
) -> list[tuple[str, list[Finding] | None]]:
    """Each text with its spans, whether the request holds one text or a list."""
    texts = [text] if isinstance(text, str) else text
    if results is None:
        return [(each, None) for each in texts]
    lists = [results] if isinstance(text, str) else results
    if len(lists) != len(texts) or not all(
        isinstance(spans, list) and all(isinstance(span, Span) for span in spans) for spans in lists
    ):
        raise InputError(f"{field}: one text takes a list of results, and a list of texts takes one such list for each")
    pairs = zip(texts, cast(list[list[Span]], lists), strict=True)
    return [(each, [_finding(span, each, field) for span in spans]) for each, spans in pairs]


def _finding(span: Span, text: str, field: str) -> Finding:
    # Offsets that do not fit were made for another text, so the rest of them would mask the wrong characters.
    if not span.start <= span.end <= len(text):
        raise InputError(f"{field}: a span ends before its start or past the text's {len(text)} characters")
    return Finding(span.start, span.end, span.entity_type, 1.0 if span.score is None else span.score, "")


_Results = EngineResult | list[EngineResult]
ROUTES = [
    Route("POST", "/anonymize", anonymize, Access.STATELESS, AnonymizeRequest, _Results),
    Route("POST", "/deanonymize", deanonymize, Access.RESTORING, DeanonymizeRequest, _Results),
    Route("GET", "/anonymizers", anonymizers, Access.STATELESS, None, list[str]),
    Route("GET", "/deanonymizers", deanonymizers, Access.STATELESS, None, list[str]),
]
