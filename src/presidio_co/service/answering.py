"""From a request that may be served to its response, in a worker or in a side process."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Send

from presidio_co.policy.model import Policy
from presidio_co.service import request_ids
from presidio_co.service.failures import failure_response
from presidio_co.service.json_lines import JSON_LINES
from presidio_co.service.route import Access, Call, Route
from presidio_co.service.wire import SMALL_BODY_BYTES, Body, chunks_of, json_response, parse


async def answer(
    route: Route, call: Call, request: Request, aside: Callable[[bytes], ASGIApp] | None = None
) -> ASGIApp:
    """`aside` takes over the body if it proves slow, or if its tenant does while it waits its turn."""
    if route.streams:
        return _as_response(await route.handler(call, request))
    raw = b"".join([chunk async for chunk in chunks_of(request)]) if route.body else b""

    def read() -> Body | None:
        return parse(route.body, raw) if route.body else None

    def work(body: Body | None = None) -> ASGIApp:
        if route.body and aside and call.lanes.is_slow:
            return aside(raw)
        return _as_response(route.handler(call, body or read()))

    if aside and route.access is Access.RESTORING and call.lanes.may_restore_too_much(raw):
        return aside(raw)
    if len(raw) > SMALL_BODY_BYTES or route.access is Access.RESTORING:
        return await call.lanes.in_a_thread(len(raw), work)
    body = read()
    if body and aside and body.is_slow():
        return aside(raw)
    if body and (body.is_slow() or _is_slow(call.protector.policy)):
        return await call.lanes.in_a_thread(len(raw), work, body)
    # A thread would cost a short message more than masking it does. Tenants take turns instead.
    async with call.lanes.on_the_loop:
        await asyncio.sleep(0)
        return call.lanes.timed(work, body)


async def respond(route: Route, request: Request, send: Send, answering: Awaitable[ASGIApp]) -> int:
    """Sends the answer or, wherever it fails or the server stops, an error. Returns the status."""
    outlet = _Outlet(send)
    try:
        await (await answering)(request.scope, request.receive, outlet.send)
    except (Exception, asyncio.CancelledError) as raised:
        # Left to uvicorn, the error would be logged with its message.
        error = raised if isinstance(raised, Exception) else HTTPException(503, "the server is stopping; try again")
        await outlet.fail(route.failure(error, request) if route.failure else failure_response(error), request)
    return outlet.status


class _Outlet:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._headers: dict[bytes, bytes] = {}
        self._has_ended = False
        self.status = 0

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status, self._headers = message["status"], dict(message["headers"])
            if request_ids.HEADER not in self._headers:
                message["headers"] = [*message["headers"], request_ids.CURRENT.get().as_header()]
        else:
            self._has_ended = not message.get("more_body")
        await self._send(message)

    async def fail(self, failure: Response, request: Request) -> None:
        """A stream has sent its status, so the error becomes its last line or event. Any other body is left short."""
        kind, body = self._headers.get(b"content-type", b"").decode(), bytes(failure.body)
        if not self.status:
            await failure(request.scope, request.receive, self.send)
        elif not self._has_ended and kind.startswith((JSON_LINES, "text/event-stream")):
            last = body + b"\n" if kind == JSON_LINES else b"event: error\ndata: %s\n\n" % body
            await self.send({"type": "http.response.body", "body": last})


def _is_slow(policy: Policy) -> bool:
    """The model takes milliseconds on the shortest text, and a pattern can run until it times out."""
    return any(settings.use_model or settings.patterns for settings in (policy, *policy.contexts.values()))


def _as_response(result: Any) -> Response:
    return result if isinstance(result, Response) else json_response(result)
