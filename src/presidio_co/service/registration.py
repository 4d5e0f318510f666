"""Hands a route to FastAPI, which matches its URL and documents it. The dispatcher does the rest."""

import inspect
import re
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import FastAPI, Request, Response, Security
from fastapi.responses import JSONResponse, PlainTextResponse
from fastapi.routing import APIRoute
from fastapi.security import APIKeyHeader, HTTPBearer

from presidio_co.service.dispatch import Dispatcher
from presidio_co.service.failures import Failure
from presidio_co.service.json_lines import JSON_LINES
from presidio_co.service.route import Access, Route

TENANT_PREFIX = "/tenants/{tenant}"

_KEYS = [Security(HTTPBearer(auto_error=False)), Security(APIKeyHeader(name="X-API-Key", auto_error=False))]
_FAILURES: dict[int | str, dict[str, Any]] = {
    status: {"description": meaning, "content": {"application/json": {"schema": Failure.model_json_schema()}}}
    for status, meaning in {"4XX": "The request was refused", "5XX": "The server or its vault failed"}.items()
}


class _Lines(JSONResponse):
    """FastAPI documents a result's shape only under a class of this kind."""

    media_type = JSON_LINES


def register(app: FastAPI, dispatcher: Dispatcher, route: Route, prefix: str = "") -> None:
    label, name = f"{route.method} {route.path}", route.handler.__name__

    class Dispatched(APIRoute):
        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            return handle

    async def handle(request: Request) -> Response:
        request.scope["route_label"] = label
        return await dispatcher.respond(route, request)

    path = prefix + route.path
    parameters = [
        {"name": parameter, "in": "path", "required": True, "schema": {"type": "string"}}
        for parameter in re.findall(r"\{(\w+)\}", path)
    ]
    app.router.add_api_route(
        path,
        _signature_of(route),
        route_class_override=Dispatched,
        methods=[route.method],
        name=name,
        operation_id=f"tenant_{name}" if prefix else name,
        description=inspect.getdoc(route.handler),
        tags=["A tenant" if prefix else "The default policy"],
        dependencies=[] if route.access is Access.PUBLIC else _KEYS,
        response_model=route.result,
        response_class=_Lines if route.streams else PlainTextResponse if route.result is str else JSONResponse,
        status_code=204 if route.result is None else 200,
        responses=_FAILURES,
        openapi_extra={"parameters": parameters},
    )


def _signature_of(route: Route) -> Callable[..., None]:
    """FastAPI learns a body's shape from a function's signature. It never calls this one."""

    def takes(body: Any) -> None: ...

    takes.__annotations__["body"] = route.body
    return takes if route.body else lambda: None
