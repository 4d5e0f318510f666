"""The bodies of Presidio's own routes."""

from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from presidio_co.service.request_ids import RequestIdField
from presidio_co.service.wire import MAX_BATCH_ITEMS, Body, Many

MAX_PATTERNS = 50
MAX_PATTERN_LENGTH = 1000

Name = Annotated[str, Field(min_length=1, max_length=100)]
Score = Annotated[float, Field(ge=0, le=1)]
Offset = Annotated[int, Field(ge=0)]
Texts = str | Annotated[Many[str], Field(max_length=MAX_BATCH_ITEMS)]

_EXAMPLE = "Mi cédula es 79.456.123 y pago 1.500.000"


class PresidioBody(Body):
    """Presidio ignores the fields that it does not know, and its clients send some."""

    model_config = ConfigDict(extra="ignore")


class PresidioRequest(PresidioBody):
    request_id: RequestIdField = None


class Pattern(PresidioBody):
    name: Name = "pattern"
    regex: Annotated[str, Field(max_length=MAX_PATTERN_LENGTH)]
    score: Score


class AdHocRecognizer(PresidioBody):
    """It runs whatever its `supported_language`."""

    supported_entity: Name | None = None
    supported_entities: Many[Name] | None = None
    patterns: Annotated[Many[Pattern], Field(max_length=MAX_PATTERNS)] | None = None
    deny_list: Many[str] | None = None
    deny_list_score: Score = 1.0

    @property
    def entity(self) -> str:
        return self.supported_entity or next(iter(self.supported_entities or ()), "")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not self.entity or not (self.patterns or self.deny_list):
            raise ValueError("a recognizer needs a supported_entity, and patterns or a deny_list")
        return self


class AnalyzeRequest(PresidioRequest):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": _EXAMPLE, "language": "es"}]})

    text: Texts
    language: str | None = None
    """The text is scanned whatever this says."""
    entities: Annotated[Many[Name], Field(max_length=1000)] | None = None
    """Filters the results. Every rule still runs, so no part of a number is left behind."""
    score_threshold: Score | None = None
    """Raises the policy's thresholds."""
    context: Many[str] | None = None
    """Words that stood near the text, such as its field's name."""
    allow_list: Many[str] | None = None
    allow_list_match: Literal["exact", "regex"] | None = None
    regex_flags: int | None = None
    """IGNORECASE (2), MULTILINE (8) and DOTALL (16) count. By default, all three."""
    ad_hoc_recognizers: Annotated[Many[AdHocRecognizer], Field(max_length=MAX_PATTERNS)] | None = None
    correlation_id: Annotated[str, Field(max_length=200)] | None = None
    """Presidio's name for `request_id`."""
    return_decision_process: bool | None = None

    def is_slow(self) -> bool:
        return bool(self.ad_hoc_recognizers) or self.allow_list_match == "regex"


class Span(PresidioBody):
    entity_type: Name
    start: Offset
    end: Offset
    score: float | None = None


class AnalyzerResult(Span):
    analysis_explanation: dict[str, Any] | None


class OperatorChoice(PresidioBody):
    type: Name
    new_value: Annotated[str, Field(max_length=200)] | None = None
    masking_char: str | None = None
    chars_to_mask: int | None = None
    from_end: bool | None = None
    hash_type: Literal["sha256", "sha512"] | None = None
    salt: Annotated[str, Field(min_length=16, max_length=1000)] | None = None
    key: str | None = None


Spans = Annotated[Many[Span] | Many[Many[Span]], Field(union_mode="left_to_right")]
OperatorChoices = Annotated[dict[str, OperatorChoice], Field(max_length=1000)]


class AnonymizeRequest(PresidioRequest):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": _EXAMPLE}]})

    text: Texts
    analyzer_results: Spans | None = None
    """One list for each text. Without it, the service scans the text itself."""
    anonymizers: OperatorChoices | None = None
    """By entity type, or `DEFAULT`. Other types get the tenant's operators."""


class DeanonymizeRequest(PresidioRequest):
    text: Texts
    anonymizer_results: Spans | None = None
    deanonymizers: OperatorChoices | None = None


class OperatorResult(Span):
    """Its offsets are in the new text."""

    text: str
    operator: str


class EngineResult(PresidioBody):
    text: str
    items: list[OperatorResult]
