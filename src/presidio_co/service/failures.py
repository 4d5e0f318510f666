"""The status and the words of each failure. No message quotes the request."""

import logging
import traceback
from typing import Any

from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from presidio_co.errors import (
    Blocked,
    InputError,
    LimitError,
    NotInVault,
    PolicyError,
    PresidioCoError,
    ProviderError,
    VaultError,
)
from presidio_co.service.wire import json_response
from presidio_co.text.json_bytes import NotJson

log = logging.getLogger("presidio_co.service")

# A subclass stands above its base.
_STATUSES = {
    Blocked: 403,
    NotJson: 400,
    LimitError: 413,
    InputError: 422,
    PolicyError: 422,
    NotInVault: 404,
    VaultError: 503,
    ProviderError: 502,
}


class Failure(BaseModel):
    error: str
    entity_types: list[str] | None = None
    """With 403, the types that the policy blocks."""
    position: int | None = None
    """In a batch, the item that failed, counted from zero."""


def failure_response(error: Exception) -> Response:
    status, body = describe(error)
    response = json_response(body, status)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def describe(error: Exception) -> tuple[int, dict[str, Any]]:
    """The status and the body that report an error. The server's own faults are logged as well."""
    if isinstance(error, HTTPException):
        return error.status_code, {"error": error.detail}
    if isinstance(error, ClientDisconnect):
        return 400, {"error": "the connection closed before the body ended"}
    if not isinstance(error, PresidioCoError):
        # Another library's message may quote the text. Where it was raised cannot.
        log.error("%s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)).rstrip())
        return 500, {"error": "internal error; the text was not processed"}
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 500)
    if status >= 500:
        log.error("%s", error)
    blocked = list(error.entity_types) if isinstance(error, Blocked) else None
    return status, Failure(error=str(error), entity_types=blocked, position=error.position).model_dump(
        exclude_none=True
    )
