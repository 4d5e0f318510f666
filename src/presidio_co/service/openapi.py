"""The OpenAPI document and its page. The page's scripts come with the server, so it needs no CDN."""

import inspect
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Security
from fastapi.openapi.utils import get_openapi
from fastapi.responses import JSONResponse, PlainTextResponse
from fastapi.routing import APIRoute
from fastapi.security import APIKeyHeader, HTTPBearer
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.routing import compile_path

from presidio_co.service.failures import Failure, failure_response
from presidio_co.service.json_lines import JSON_LINES
from presidio_co.service.route import Access, Route

_KEYS = [Security(HTTPBearer(auto_error=False)), Security(APIKeyHeader(name="X-API-Key", auto_error=False))]
_FAILURES: dict[int | str, dict[str, Any]] = {
    status: {"description": meaning, "content": {"application/json": {"schema": Failure.model_json_schema()}}}
    for status, meaning in {"4XX": "The request was refused", "5XX": "The server or its vault failed"}.items()
}
# FastAPI's own telemetry would export URLs wherever OpenTelemetry is set up.
_NO_TELEMETRY = dict.fromkeys(["tracing", "metrics", "logs", "auto_configure"], False)


class _Lines(JSONResponse):
    """FastAPI documents a result's shape only under a class of this kind."""

    media_type = JSON_LINES


def docs_app(routes: list[tuple[str, Route]]) -> FastAPI:
    @cache
    def document() -> dict[str, Any]:
        return get_openapi(
            title=app.title,
            summary="Hides personal data in Colombian chat and keeps the prices.",
            version=version("presidio-co"),
            routes=[_described(path, route) for path, route in routes],
        )

    app = FastAPIOffline(
        title="presidio-co",
        redoc_url=None,
        redirect_slashes=False,
        swagger_ui_parameters={"validatorUrl": None},
        telemetry=_NO_TELEMETRY,
        exception_handlers={HTTPException: lambda request, error: failure_response(error)},
    )
    app.openapi = document  # type: ignore[method-assign]
    return app


def _described(path: str, route: Route) -> APIRoute:
    name, parameters = route.handler.__name__, compile_path(path)[2]
    return APIRoute(
        path,
        _signature_of(route),
        methods=[route.method],
        name=name,
        operation_id=f"tenant_{name}" if "tenant" in parameters else name,
        description=inspect.getdoc(route.handler),
        tags=["A tenant" if "tenant" in parameters else "The default policy"],
        dependencies=[] if route.access is Access.PUBLIC else _KEYS,
        status_code=204 if route.result is None else 200,
        response_model=route.result,
        response_class=_Lines if route.is_duplex else PlainTextResponse if route.result is str else JSONResponse,
        responses=_FAILURES,
        openapi_extra={
            "parameters": [
                {"name": each, "in": "path", "required": True, "schema": {"type": "string"}} for each in parameters
            ]
        },
    )


def _signature_of(route: Route) -> Callable[..., None]:
    """FastAPI learns a body's shape from a function's signature. It never calls this one."""

    def takes(body: Any) -> None: ...

    takes.__annotations__["body"] = route.body
    return takes if route.body else lambda: None
