"""Presidio's anonymizer routes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from presidio_anonymizer.entities import InvalidParamError
from presidio_anonymizer.operators import DeanonymizeKeep, Decrypt, Encrypt, Hash, Keep, Mask, Operator, Redact, Replace
from starlette.exceptions import HTTPException

from presidio_co.entities import type_of
from presidio_co.errors import InputError, suggestion
from presidio_co.masking.anonymized import items_of
from presidio_co.masking.edits import Edit, edited
from presidio_co.masking.field import Field
from presidio_co.masking.scope import Scope
from presidio_co.masking.treatment import Choice, Treatment
from presidio_co.operators import EllipsisOperator, TokenizeOperator
from presidio_co.policy.model import EntityPolicy
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.service.analyzing import CALLERS_OWN, merged
from presidio_co.service.presidio_shapes import AnonymizeRequest, DeanonymizeRequest, EngineResult, OperatorChoice, Span
from presidio_co.service.route import Access, Call, Route
from presidio_co.tally import Tally


def _by_name(*operators: Operator) -> dict[str, Operator]:
    return {operator.operator_name(): operator for operator in operators}


# `pseudonym` and `fake` are the policy's to choose: on request, they would tell any caller whose code is whose.
_ANONYMIZERS = _by_name(Replace(), Redact(), Mask(), Hash(), Encrypt(), Keep(), EllipsisOperator(), TokenizeOperator())
_DEANONYMIZERS = _by_name(Decrypt(), DeanonymizeKeep())
_ITEM_KEYS = ("start", "end", "entity_type", "text", "operator", "score")


def anonymize(call: Call, body: AnonymizeRequest) -> Any:
    """Replace the given spans or, given none, what the tenant's policy finds. A type that it blocks is masked.

    Tokens are numbered within the request and are not kept.
    """
    scope, texts = call.tenant.scope(), [body.text] if isinstance(body.text, str) else body.text
    choices = _choices(body.anonymizers, _ANONYMIZERS, "anonymizers")
    given = _given(body.text, body.analyzer_results, "analyzer_results")
    own, spans = scope.treatments, [span for each in given or () for span in each]
    names = {span.entity_type for span in spans}.union(own if choices else ())
    scope.treatments = {**own, **{name: _treatment(name, own.get(name), _chosen(choices, name)) for name in names}}
    scope.masks_blocked = True
    with call.tenant.audited("anonymize", scope.tally):
        for span in spans:
            name = span.entity_type
            scope.tally.count(name if name in own else CALLERS_OWN, scope.treatments[name].action)
        edits = scope.mask([Field(text) for text in texts]) if given is None else _replaced(scope, texts, given)
    return _results(body.text, edits)


def deanonymize(call: Call, body: DeanonymizeRequest) -> Any:
    """Undo `encrypt` with the caller's key. Tokens are restored by their conversation, not here."""
    scope, texts = call.tenant.scope(), [body.text] if isinstance(body.text, str) else body.text
    choices = _choices(body.deanonymizers, _DEANONYMIZERS, "deanonymizers")
    given = _given(body.text, body.anonymizer_results, "anonymizer_results") or [[] for _ in texts]
    with call.tenant.audited("deanonymize", Tally()):
        chosen = {span.entity_type: _chosen(choices, span.entity_type) for spans in given for span in spans}
        if not all(chosen.values()):
            raise InputError("deanonymizers: name one for each entity type, or a DEFAULT")
        scope.treatments = {name: _treatment(name, None, choice) for name, choice in chosen.items()}
        return _results(body.text, _replaced(scope, texts, given))


def anonymizers(call: Call, body: None) -> list[str]:
    """The operators that `/anonymize` takes."""
    return list(_ANONYMIZERS)


def deanonymizers(call: Call, body: None) -> list[str]:
    """The operators that `/deanonymize` takes."""
    return list(_DEANONYMIZERS)


def _treatment(name: str, own: Treatment | None, choice: Choice | None) -> Treatment:
    if own:
        return Treatment(name, own.policy, choice) if choice else own
    return Treatment(name, EntityPolicy(), choice or (Replace(), {}))


def _replaced(scope: Scope, texts: list[str], given: list[list[Finding]]) -> list[list[Edit]]:
    for text in texts:
        scope.reserve_typed(text)
    # A kept span must not carry out a hidden one that lies inside it.
    priorities = [{span: scope.treatments[span.entity_type].operator_name != "keep" for span in each} for each in given]
    return [scope.replace(text, merged(text, each)) for text, each in zip(texts, priorities, strict=True)]


def _results(text: str | list[str], edits: Iterable[Sequence[Edit]]) -> Any:
    """Presidio lists the last item first, and clients that splice by offset rely on it."""
    results = [
        {"text": edited(each, own), "items": [dict(zip(_ITEM_KEYS, item, strict=True)) for item in items_of(own)[::-1]]}
        for each, own in zip([text] if isinstance(text, str) else text, edits, strict=True)
    ]
    return results[0] if isinstance(text, str) else results


def _choices(
    written: Mapping[str, OperatorChoice] | None, operators: Mapping[str, Operator], field: str
) -> dict[str, Choice]:
    choices: dict[str, Choice] = {}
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
        choices[entity_type] = operators[choice.type], params
    return choices


def _chosen(choices: Mapping[str, Choice], entity_type: str) -> Choice | None:
    return choices.get(entity_type) or choices.get(type_of(entity_type).presidio_name) or choices.get("DEFAULT")


def _given(
    text: str | list[str], results: list[Span] | list[list[Span]] | None, field: str
) -> list[list[Finding]] | None:
    """The spans of each text, whether the request holds one text or a list."""
    texts = [text] if isinstance(text, str) else text
    if results is None:
        return None
    lists = [results] if isinstance(text, str) else results
    if len(lists) != len(texts) or not all(
        isinstance(spans, list) and all(isinstance(span, Span) for span in spans) for spans in lists
    ):
        raise InputError(f"{field}: one text takes a list of results, and a list of texts takes one such list for each")
    pairs = zip(texts, cast(list[list[Span]], lists), strict=True)
    return [[_finding(span, each, field) for span in spans] for each, spans in pairs]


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
