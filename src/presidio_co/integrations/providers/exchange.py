"""One HTTP call to a provider, from bytes to bytes. The gateway and `wrap` only carry them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from httpx2 import EventSource, Response, ServerSentEvent

from presidio_co.conversation.answer import Answer
from presidio_co.errors import InputError, PresidioCoError, ProviderError
from presidio_co.integrations.providers.format import Api, Events, Json, Provider
from presidio_co.integrations.turn import Turn
from presidio_co.protector import Protector
from presidio_co.text.json_bytes import from_json, to_json

CONVERSATION_HEADER = "X-Conversation-Id"
SUBJECT_HEADER = "X-Subject"
MAX_REPLY_BYTES = 64 * 1024 * 1024
_STARTS_STATE = ("conversation", "thread")
_DONE = "[DONE]"


class Exchange:
    """Once `request` has returned, `end` must be called. Only those two reach the vault."""

    def __init__(self, protector: Protector, api: Api, provider: Provider, request_id: str | None = None) -> None:
        self._turn, self._api, self._provider = Turn(protector, request_id), api, provider
        self._answer: Answer
        self._events: Events | None = None
        self._size = 0
        self._has_succeeded = self._has_ended = False

    def request(self, raw: bytes, headers: Sequence[tuple[bytes, bytes]]) -> bytes:
        try:
            conversation, subject = (_header(headers, name) for name in (CONVERSATION_HEADER, SUBJECT_HEADER))
            body = {} if self._api.method == "GET" else self._read(raw, conversation)
        except PresidioCoError:
            self._turn.refused()
            raise
        # Under an id that has expired, numbering would start again and the provider's tokens mean other people.
        masked = self._turn.protect(body, conversation, create=not _continues_state(body), subject=subject)
        self._answer = self._turn.answer()
        return b"" if self._api.method == "GET" else to_json(masked)

    def is_streamed(self, response: Response) -> bool:
        is_events = response.headers.get("content-type", "").lower().startswith("text/event-stream")
        if is_events and response.is_success and self._api.events:
            self._events = self._api.events(self._answer)
        return self._events is not None

    def events_of(self, response: Response) -> EventSource:
        return EventSource(response, max_event_size=MAX_REPLY_BYTES)

    def counted(self, chunk: bytes) -> bytes:
        self._count(len(chunk))
        return chunk

    def reply(self, raw: bytes) -> bytes:
        """The body of a success that came whole."""
        if self._api.restore:
            with _understood():
                if not (reply := from_json(raw)).get("error") or "output" in reply:
                    self._api.restore(reply, self._answer)
                raw = to_json(reply)
        self._has_succeeded = True
        return raw

    def event(self, event: ServerSentEvent) -> bytes:
        assert self._events
        self._count(len(event.data))
        if not event.data:
            return b""
        with _understood():
            if event.data.strip() != _DONE:
                return b"".join(map(self._encoded, self._events.rewrite(from_json(event.data))))
            self._events.has_ended = True
            return b"".join([*map(self._encoded, self._events.rest()), f"data: {_DONE}\n\n".encode()])

    def close_stream(self) -> None:
        assert self._events
        if not self._events.has_ended:
            raise ProviderError("the provider's stream was cut before the reply ended")

    def failure_event(self, status: int, message: str) -> bytes:
        assert self._events
        self._events.has_ended = False
        return self._encoded(self._events.failure(self._provider.error(status, message)))

    def end(self, *, abandoned: bool = False) -> None:
        """Audits the way back. It is no failure that the reader lost interest."""
        if not self._has_ended:
            self._has_ended = True
            is_whole = self._events.has_ended if self._events else self._has_succeeded
            self._answer.end(failed=not (is_whole or abandoned))

    def _read(self, raw: bytes, conversation: str | None) -> Json:
        if not isinstance(body := from_json(raw), dict):
            raise InputError("the body must be a JSON object")
        if self._api.check:
            self._api.check(body)
        if conversation is None and (_continues_state(body) or any(map(body.get, _STARTS_STATE))):
            raise InputError(
                "the provider keeps part of this conversation, so its tokens must be kept too: "
                f"send the header {CONVERSATION_HEADER} with every call, from the first"
            )
        return body

    def _count(self, size: int) -> None:
        self._size += size
        if self._size > MAX_REPLY_BYTES:
            raise ProviderError(f"the provider's reply is over the limit of 64 MB ({MAX_REPLY_BYTES:,} bytes)")

    def _encoded(self, event: Json) -> bytes:
        name = event.get("type")
        return (f"event: {name}\n".encode() if name else b"") + b"data: " + to_json(event) + b"\n\n"


def _header(headers: Sequence[tuple[bytes, bytes]], name: str) -> str | None:
    """As UTF-8, so that it names what the same text names in a URL or a body."""
    try:
        return next((value.decode() for key, value in headers if key.lower() == name.lower().encode()), None)
    except UnicodeDecodeError:
        raise InputError(f"the header {name} is not UTF-8") from None


def _continues_state(body: Json) -> bool:
    """A compaction stands for messages that are no longer sent."""
    history = body.get("input") or body.get("messages")
    items = [item for item in history if isinstance(item, dict)] if isinstance(history, list) else []
    items += [part for item in items if isinstance(item.get("content"), list) for part in item["content"]]
    is_compacted = any(isinstance(item, dict) and item.get("type") == "compaction" for item in items)
    is_threaded = isinstance(thread := body.get("thread"), dict) and "previous_message_id" in thread
    return is_compacted or is_threaded or bool(body.get("previous_response_id"))


@contextmanager
def _understood() -> Iterator[None]:
    """A reply of another shape could hold text that nothing verified."""
    try:
        yield
    except (InputError, LookupError, TypeError, AttributeError):
        raise ProviderError("the provider's reply is not in its API's format, or is past a limit") from None
