"""What a wire format tells of itself."""

from collections.abc import Callable
from typing import Any, NamedTuple

from presidio_co.conversation.answer import Answer

Json = dict[str, Any]


class Events:
    """Rewrites the events of one streamed reply, in place."""

    def __init__(self, answer: Answer) -> None:
        self._answer = answer
        self.has_ended = False
        """Whether the provider said that the reply is over. If the connection closes before that, it was cut."""

    def rewrite(self, event: Json) -> list[Json]:
        raise NotImplementedError

    def rest(self) -> list[Json]:
        """What is still held back when the provider says `[DONE]`."""
        return []

    def failure(self, error: Json) -> Json:
        """The event that makes the provider's SDK raise."""
        return error


class Provider(NamedTuple):
    name: str
    """Its key under `service.gateway`."""
    prefix: str
    """What its SDK puts between a base URL and a route."""
    key_headers: dict[str, str]
    """Each with what stands before the key."""
    error: Callable[[int, str], Json]
    """An error's body, from its status and message."""


def _openai_error(status: int, message: str) -> Json:
    kinds = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}
    kind = kinds.get(status, "invalid_request_error" if status < 500 else "server_error")
    return {"error": {"message": message, "type": kind, "param": None, "code": None}}


def _anthropic_error(status: int, message: str) -> Json:
    kinds = {401: "authentication_error", 403: "permission_error", 404: "not_found_error", 429: "rate_limit_error"}
    kind = kinds.get(status, "invalid_request_error" if status < 500 else "api_error")
    return {"type": "error", "error": {"type": kind, "message": message}}


OPENAI = Provider("openai", "", {"authorization": "Bearer "}, _openai_error)
# Its SDK has used each header in turn, and a compatible server may know only one.
ANTHROPIC = Provider("anthropic", "/v1", {"authorization": "Bearer ", "x-api-key": ""}, _anthropic_error)


class Api(NamedTuple):
    """One of a provider's routes."""

    method: str
    path: str
    """After `/v1`."""
    providers: tuple[Provider, ...]
    check: Callable[[Json], None] | None = None
    """Refuses a request that could not be protected."""
    restore: Callable[[Json, Answer], None] | None = None
    """Rewrites a whole reply in place. Without it, the reply holds no text."""
    events: type[Events] | None = None
