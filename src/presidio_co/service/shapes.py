"""The bodies of the pack's own routes."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from presidio_co.service.wire import MAX_BATCH_ITEMS, Body, Many


class ContactRecord(Body):
    model_config = ConfigDict(extra="ignore")

    name: str
    id: str | int | None = None
    role: Literal["contact", "team"] = "contact"


class InContext(Body):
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
    skip: FieldNames = []
    """Fields to leave as they are."""


class BatchResult(Body):
    items: list[Any]


class ReplyRequest(InContext):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"text": "Son 800.000 entre 3", "tool_results": [{"total": 812400, "n": 3}]}]}
    )

    text: str
    """What the model wrote."""
    tool_inputs: list[Any] = []
    tool_results: list[Any] = []
    language: Annotated[str, Field(pattern=r"^(es|en|da|de|ES|EN|DA|DE)([-_][A-Za-z0-9]{2,3})?$")] | None = None
    """By default, the policy's."""


class VerifyResult(Body):
    text: str
    replaced: int
    """How many figures were removed."""
