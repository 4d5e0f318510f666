"""A request's way: find the tenant, check the key, read the body, work where it stalls no one else, count and log."""

import os
import sys
import time
from functools import lru_cache
from typing import Any

from anyio import CapacityLimiter, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from presidio_co.policy.model import Policy
from presidio_co.service import metrics
from presidio_co.service.access import Gate
from presidio_co.service.failures import failure_response
from presidio_co.service.route import ANY_METHOD, Access, Call, Route
from presidio_co.service.tenants import DEFAULT, Tenants
from presidio_co.service.wire import SMALL_BODY_BYTES, chunks_of, json_response, parse

LARGE_BODY_BYTES = 32 * 1024
HUGE_BODY_BYTES = 512 * 1024


class Endpoint:
    """A route as the ASGI application that Starlette's router calls."""

    def __init__(self, route: Route, dispatcher: "Dispatcher") -> None:
        self._route, self._dispatcher = route, dispatcher

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._dispatcher.serve(self._route, Request(scope, receive), send)


class Dispatcher:
    def __init__(self, tenants: Tenants, gate: Gate, *, access_log: bool) -> None:
        self._tenants, self._gate, self._access_log = tenants, gate, access_log
        # Threads share one interpreter, so more of them only slow each other. Each kind of work queues on its own.
        self._huge_lane = CapacityLimiter(1)
        self._large_lane = CapacityLimiter(2)
        self._medium_lane = CapacityLimiter(2)
        self._slow_lane = CapacityLimiter(4)
        self._vault_lane = CapacityLimiter(4)

    async def serve(self, route: Route, request: Request, send: Send) -> None:
        started, tenant = time.perf_counter(), "-"
        try:
            protector = self._tenants.get(request.path_params.get("tenant", DEFAULT))
            tenant = protector.policy.tenant
            if route.method not in (request.method, ANY_METHOD) and (request.method, route.method) != ("HEAD", "GET"):
                raise HTTPException(405, f"use {route.method}", headers={"Allow": route.method})
            response = await self._respond(route, Call(protector, request.path_params), request)
        except Exception as error:
            # Left to uvicorn, the error would be logged with its message.
            response = route.failure(error, request) if route.failure else failure_response(error)
        await response(request.scope, request.receive, send)
        # The route's template and never the URL, since a conversation's id is often a phone number.
        label, seconds = f"{route.method} {route.path}", time.perf_counter() - started
        metrics.count_request(tenant, label, response.status_code, seconds)
        if self._access_log:
            # Through `logging`, this line would be a tenth of a short request's cost.
            outcome = f"{tenant} {label} {response.status_code} {seconds * 1000:.1f} ms"
            sys.stderr.write(f"{_log_prefix(int(time.time()))} {outcome}\n")

    def lane_for(self, size: int) -> CapacityLimiter:
        """Where work on so many bytes waits, if it is large or may reach the vault."""
        if size > LARGE_BODY_BYTES:
            return self._huge_lane if size > HUGE_BODY_BYTES else self._large_lane
        return self._vault_lane

    async def _respond(self, route: Route, call: Call, request: Request) -> Response:
        policy = call.protector.policy
        self._gate.check(request, route.access, policy.service)
        if route.streams:
            return _as_response(await route.handler(call, request))
        raw = b"".join([chunk async for chunk in chunks_of(request)])

        def read() -> Any:
            return parse(route.body, raw) if route.body else None

        if len(raw) > LARGE_BODY_BYTES or route.access is Access.RESTORING:
            lane = self.lane_for(len(raw))
        elif len(raw) > SMALL_BODY_BYTES:
            lane = self._medium_lane
        elif (body := read()) and (body.is_slow() or _is_slow(policy)):
            lane = self._slow_lane
        else:
            return _as_response(route.handler(call, body))
        return await to_thread.run_sync(lambda: _as_response(route.handler(call, read())), limiter=lane)


def _is_slow(policy: Policy) -> bool:
    """The model takes milliseconds on the shortest text, and a pattern can run until it times out."""
    return any(settings.use_model or settings.patterns for settings in (policy, *policy.contexts.values()))


@lru_cache(maxsize=1)
def _log_prefix(second: int) -> str:
    return f"{time.strftime('%Y-%m-%d %H:%M:%S', time.localtime(second))} {os.getpid()} INFO"


def _as_response(result: Any) -> Response:
    return result if isinstance(result, Response) else json_response(result)
