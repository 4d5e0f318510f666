"""The id that joins a request to its audit events. It follows the request into its tasks and threads."""

import string
import uuid
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import quote

from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.requests import Request

HEADER = b"x-request-id"
LONGEST = 200

RequestIdField = Annotated[
    str | None,
    Field(max_length=LONGEST, description="Goes in the audit event, and comes back as `X-Request-Id`. Not personal."),
]


@dataclass(slots=True)
class RequestId:
    value: str = field(default_factory=lambda: str(uuid.uuid4()))
    is_given: bool = False

    def read_head(self, request: Request) -> None:
        in_query = request.scope["query_string"] and request.query_params.get("request_id")
        given = in_query or request.headers.get(HEADER.decode())
        if given and len(given) > LONGEST:
            raise HTTPException(400, f"a request id has up to {LONGEST} characters")
        self._take(given)

    def read_body(self, data: object) -> None:
        """Before the body is checked, so that a refusal has the id too. Presidio calls it `correlation_id`."""
        if isinstance(data, dict):
            self._take(data.get("request_id") or data.get("correlation_id"))

    def as_header(self) -> tuple[bytes, bytes]:
        return HEADER, quote(self.value, f"{string.punctuation} ", errors="replace").strip().encode()

    def _take(self, given: object) -> None:
        if isinstance(given, str) and 0 < len(given) <= LONGEST:
            self.value, self.is_given = given, True


CURRENT: ContextVar[RequestId] = ContextVar("request id")
