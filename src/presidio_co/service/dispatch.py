"""A request's way: find the tenant, check the key, answer where it stalls no one else, count and log."""

import os
import sys
import time
from collections import defaultdict
from functools import lru_cache, partial
from urllib.parse import unquote_to_bytes

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from presidio_co.service import metrics, request_ids
from presidio_co.service.access import Gate
from presidio_co.service.answering import answer, respond
from presidio_co.service.lanes import LARGE_BODY_BYTES, Lanes
from presidio_co.service.route import ANY_METHOD, Access, Call, Route
from presidio_co.service.side.pool import SideProcesses
from presidio_co.service.tenants import DEFAULT, Tenants
from presidio_co.service.wire import MAX_BODY_BYTES, SMALL_BODY_BYTES, declared_length


class Endpoint:
    """A route as the ASGI application that Starlette's router calls."""

    def __init__(self, route: Route, dispatcher: "Dispatcher") -> None:
        self._route, self._dispatcher = route, dispatcher

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._dispatcher.serve(self._route, Request(scope, receive), send)


class Dispatcher:
    def __init__(self, tenants: Tenants, gate: Gate, sides: SideProcesses, *, access_log: bool) -> None:
        self._tenants, self._gate, self._sides, self._access_log = tenants, gate, sides, access_log
        self._lanes: defaultdict[str, Lanes] = defaultdict(Lanes)

    async def serve(self, route: Route, request: Request, send: Send) -> None:
        started, tenant = time.perf_counter(), "-"
        request_ids.CURRENT.set(request_id := request_ids.RequestId())

        async def admitted() -> ASGIApp:
            nonlocal tenant
            request_id.read_head(request)
            _check_url(request.scope)
            protector = self._tenants.get(request.path_params.get("tenant", DEFAULT))
            tenant = protector.policy.tenant
            if route.method not in (request.method, ANY_METHOD) and (request.method, route.method) != ("HEAD", "GET"):
                raise HTTPException(405, f"use {route.method}", headers={"Allow": route.method})
            self._gate.check(request, route.access, protector.policy.service)
            call = Call(protector, request.path_params, self._lanes[tenant])
            if route.access is Access.RESTORING and not route.is_duplex:
                is_chunked = "transfer-encoding" in request.headers
                call.lanes.note_body(MAX_BODY_BYTES if is_chunked else declared_length(request))
            aside = partial(self._sides.forward, route, call)
            if _would_stall_others(route, call, request):
                return aside
            return await answer(route, call, request, lambda raw: partial(aside, body=raw))

        status = await respond(route, request, send, admitted())
        # The route's template and never the URL, since a conversation's id is often a phone number.
        label, seconds = f"{route.method} {route.path}", time.perf_counter() - started
        metrics.count_request(tenant, label, status, seconds)
        if self._access_log:
            # Through `logging`, this line would be a tenth of a short request's cost.
            sys.stderr.write(f"{_log_prefix(int(time.time()))} {tenant} {label} {status} {seconds * 1000:.1f} ms\n")


def _would_stall_others(route: Route, call: Call, request: Request) -> bool:
    if route.access is Access.PUBLIC or not (route.body or route.streams):
        return False
    if route.is_duplex or call.lanes.is_slow or "transfer-encoding" in request.headers:
        return True
    # A chat's history is longer than a message, and ordinary.
    return declared_length(request) > (SMALL_BODY_BYTES if route.access is Access.STATELESS else LARGE_BODY_BYTES)


def _check_url(scope: Scope) -> None:
    """The server reads every bad byte as the same character, which would make two ids one conversation."""
    if "\ufffd" in scope["path"]:
        try:
            unquote_to_bytes(scope["raw_path"]).decode()
        except UnicodeDecodeError:
            raise HTTPException(400, "the URL is not UTF-8") from None


@lru_cache(maxsize=1)
def _log_prefix(second: int) -> str:
    return f"{time.strftime('%Y-%m-%d %H:%M:%S', time.localtime(second))} {os.getpid()} INFO"
