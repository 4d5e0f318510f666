"""Counts and logs every request, and turns every failure into a response."""

import time

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from presidio_co.service import metrics
from presidio_co.service.failures import describe, log
from presidio_co.service.wire import json_response


class Observer:
    """It reports a route's template, never the URL: a conversation's id is often a phone number."""

    def __init__(self, app: ASGIApp, *, access_log: bool) -> None:
        self._app, self._access_log = app, access_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, status = time.perf_counter(), 0

        async def noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, noting_status)
        except Exception as error:
            # Left to uvicorn, the error would be logged with its message.
            response = await failure_response(Request(scope), error)
            if not status:
                await response(scope, receive, noting_status)
        seconds = time.perf_counter() - started
        tenant, route = scope.get("tenant", "-"), scope.get("route_label", "other")
        metrics.count_request(tenant, route, status, seconds)
        if self._access_log:
            log.info("%s %s %d %.1f ms", tenant, route, status, seconds * 1000)


async def failure_response(request: Request, error: Exception) -> Response:
    status, body = describe(error)
    response = json_response(body, status)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response
