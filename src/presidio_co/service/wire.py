"""JSON in and out, within limits. FastAPI's own parsing would run on the event loop, and its errors echo the input."""

from collections.abc import AsyncIterator
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails
from starlette.requests import Request
from starlette.responses import Response

from presidio_co.errors import InputError, LimitError, suggestion
from presidio_co.service import request_ids
from presidio_co.text.json_bytes import from_json, to_json

MAX_BODY_BYTES = 10 * 1024 * 1024
MAX_BATCH_ITEMS = 10_000
SMALL_BODY_BYTES = 1024
"""Up to this size the work is done on the event loop, where it delays others by a few milliseconds at most."""

Item = TypeVar("Item")
Many = Annotated[list[Item], Field(fail_fast=True)]
"""A list whose first bad item ends the check, where a million errors would take seconds."""


class Body(BaseModel):
    """A request or a response. A misspelt field is refused: ignoring `contacts` would let names through."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _stop_at_unknown_field(cls, data: Any) -> Any:
        """Pydantic would build an error for each one, and there can be a million."""
        if isinstance(data, dict) and cls.model_config["extra"] == "forbid":
            for name in data:
                if name not in cls.model_fields:
                    raise ValueError(f"unknown field; {suggestion(name[:40], cls.model_fields)}")
        return data

    def is_slow(self) -> bool:
        """Whether the work can take long however short the body is."""
        return False


Shape = TypeVar("Shape", bound=Body)


def declared_length(request: Request) -> int:
    return int(request.headers.get("content-length", 0))


async def chunks_of(request: Request) -> AsyncIterator[bytes]:
    """A declared length past the limit is refused before any of the body is read."""
    _check_size(declared_length(request))
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        _check_size(size)
        yield chunk


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise LimitError(f"the body is over the limit of 10 MB ({MAX_BODY_BYTES:,} bytes); split it")


def parse(shape: type[Shape], raw: bytes) -> Shape:
    data = from_json(raw)
    if "request_id" in shape.model_fields:
        request_ids.CURRENT.get().read_body(data)
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        # Of a union's branches, the one that got deepest is the one that the caller meant.
        details = max(error.errors(include_url=False, include_input=False), key=_relevance)
    problem = _describe(shape, details)
    raise LimitError(problem) if details["type"].endswith("too_long") else InputError(problem)


def json_response(content: Any, status: int = 200) -> Response:
    return Response(to_json(content), status, media_type="application/json")


def _relevance(details: ErrorDetails) -> tuple[bool, int]:
    return details["type"].endswith("too_long"), len(details["loc"])


def _describe(shape: type[Body], details: ErrorDetails) -> str:
    """Names only the fields that the service defines, since a caller's own keys can be values too."""
    steps, known = details["loc"], _field_names(shape)
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" if step in known else "" for step in steps)
    problem = "must be an object" if details["type"] == "model_type" else details["msg"].removeprefix("Value error, ")
    return f"{path.lstrip('.') or 'the body'}: {problem}"


@cache
def _field_names(shape: type[Body]) -> frozenset[str]:
    schema = shape.model_json_schema()
    return frozenset(
        name for part in (schema, *schema.get("$defs", {}).values()) for name in part.get("properties", ())
    )
