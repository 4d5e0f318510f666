"""The bodies of the pack's own routes."""

from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from presidio_co.numeric_guard.sources import Source
from presidio_co.numeric_guard.verdicts import Status
from presidio_co.service.request_ids import RequestIdField
from presidio_co.service.wire import MAX_BATCH_ITEMS, Body, Many


class ContactRecord(Body):
    model_config = ConfigDict(extra="ignore")

    name: str
    id: str | int | None = None
    role: Literal["contact", "team"] = "contact"


class RequestBody(Body):
    request_id: RequestIdField = None


class InContext(RequestBody):
    context: Annotated[str, Field(max_length=100)] | None = None
    """One of the policy's contexts."""


class WithContacts(InContext):
    contacts: Many[str | ContactRecord] | None = None
    """Names to mask, besides the tenant's."""

    @property
    def names(self) -> list[str]:
        return [contact if isinstance(contact, str) else contact.name for contact in self.contacts or ()]


FieldNames = Annotated[Many[Annotated[str, Field(max_length=200)]], Field(max_length=100)]


class BatchRequest(WithContacts):
    model_config = ConfigDict(json_schema_extra={"examples": [{"items": ["cel 310 555 0142", {"nit": "800197268-4"}]}]})

    items: Annotated[list[Any], Field(max_length=MAX_BATCH_ITEMS)]
    """Strings or records."""
    include: FieldNames | None = None
    """The only fields to mask."""
    skip: FieldNames | None = None
    """Fields to leave as they are."""


class BatchResult(Body):
    items: list[Any]


class ReplyRequest(InContext):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"text": "Son 800.000 entre 3", "tool_results": [{"total": 812400, "n": 3}]}]}
    )

    text: str
    """What the model wrote."""
    tool_inputs: list[Any] = Field([])
    tool_results: list[Any] = Field([])
    language: Annotated[str, Field(pattern=r"^(es|en|da|de|ES|EN|DA|DE)([-_][A-Za-z0-9]{2,3})?$")] | None = None
    """By default, the policy's."""


class Figure(Body):
    text: str
    """As the model wrote it."""
    start: int
    end: int
    """Its place, or that of its `…`, in the response's text."""
    status: Status
    source: Source | None
    """Who gave a quoted figure."""
    calculation: str | None
    """What gives a derived one."""


class VerifyResult(Body):
    text: str
    replaced: int
    """How many figures were removed or, under `monitor`, would have been."""
    figures: list[Figure]


class Content(Body):
    """One of these fields. The response has the same one."""

    text: str | None = None
    messages: Annotated[Many[dict[str, Any]], Field(max_length=MAX_BATCH_ITEMS)] | None = None
    """In OpenAI's or Anthropic's form."""
    data: Any = None
    """Any JSON, such as a tool's result or its arguments."""

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name in Content.model_fields if (value := getattr(self, name)) is not None}

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if len(self.given) != 1:
            raise ValueError("give one of text, messages and data")
        return self


class ProtectRequest(Content, WithContacts):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "Soy Ana Ruiz", "contacts": ["Ana Ruiz"]}]})

    create: bool = True
    """If false, an id that is not live is a 404, and does not start a conversation with new token numbers."""
    subject: str | None = None
    """Whose conversation it is, for `/erase`. It is stored only as a keyed hash."""


class RestoreRequest(Content, RequestBody):
    pass


class EraseRequest(RequestBody):
    subject: str
    """As `protect` was given it."""


class EraseResult(Body):
    deleted: int
    """How many conversations."""


class ReplyResult(VerifyResult):
    """`text` is for people, with the values restored."""

    history: str
    """For the model: it keeps its tokens."""
    unknown_tokens: int
    """How many tokens stayed because the conversation never issued them."""


class Chunk(Body):
    text: str | None
    """Null, as models send it between pieces of text, is skipped."""


class StreamEnd(ReplyResult):
    """The last line. Its `text` is empty, so that the text of all lines, joined, is the reply."""

    done: Literal[True]
