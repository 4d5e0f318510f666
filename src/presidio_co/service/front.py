"""Where every request arrives: it finds the route, turns failures into responses, counts and logs.

FastAPI serves only the docs. Its routing and middleware would cost a short message more than masking it does.
"""

import os
import sys
import time
from functools import lru_cache

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send

from presidio_co.service import metrics
from presidio_co.service.dispatch import Dispatcher
from presidio_co.service.failures import failure_response
from presidio_co.service.route import Call, Route
from presidio_co.service.tenants import DEFAULT, Tenants


class Front:
    def __init__(
        self,
        routes: list[tuple[str, Route]],
        tenants: Tenants,
        dispatcher: Dispatcher,
        docs: ASGIApp,
        *,
        access_log: bool,
    ) -> None:
        self._routes = [(compile_path(path)[0], route) for path, route in routes]
        self._tenants, self._dispatcher, self._docs, self._access_log = tenants, dispatcher, docs, access_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            for pattern, route in self._routes:
                if found := pattern.match(scope["path"]):
                    await self._serve(route, found.groupdict(), Request(scope, receive), send)
                    return
        await self._docs(scope, receive, send)

    async def _serve(self, route: Route, path: dict[str, str], request: Request, send: Send) -> None:
        started, tenant = time.perf_counter(), "-"
        try:
            protector = self._tenants.get(path.get("tenant", DEFAULT))
            tenant = protector.policy.tenant
            if request.method != route.method and (request.method, route.method) != ("HEAD", "GET"):
                raise HTTPException(405, f"use {route.method}", headers={"Allow": route.method})
            response = await self._dispatcher.respond(route, Call(protector, path), request)
        except Exception as error:
            # Left to uvicorn, the error would be logged with its message.
            response = failure_response(error)
        await response(request.scope, request.receive, send)
        # The route's template and never the URL, since a conversation's id is often a phone number.
        label, seconds = f"{route.method} {route.path}", time.perf_counter() - started
        metrics.count_request(tenant, label, response.status_code, seconds)
        if self._access_log:
            # Through `logging`, this line would be a tenth of a short request's cost.
            outcome = f"{tenant} {label} {response.status_code} {seconds * 1000:.1f} ms"
            sys.stderr.write(f"{_log_prefix(int(time.time()))} {outcome}\n")


@lru_cache(maxsize=1)
def _log_prefix(second: int) -> str:
    return f"{time.strftime('%Y-%m-%d %H:%M:%S', time.localtime(second))} {os.getpid()} INFO"
