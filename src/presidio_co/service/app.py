"""One worker's application."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from starlette import routing
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from presidio_co.protector import Protector
from presidio_co.service import metrics
from presidio_co.service.access import Gate
from presidio_co.service.dispatch import Dispatcher, Endpoint
from presidio_co.service.failures import log
from presidio_co.service.gateway import Gateway
from presidio_co.service.openapi import docs_app
from presidio_co.service.readiness import Readiness, Ready
from presidio_co.service.route import Access, Call, Route
from presidio_co.service.runtime import ROUTES, audit_sink, redis_vault, warm_up
from presidio_co.service.settings import VARIABLE, Settings
from presidio_co.service.side.pool import SideProcesses
from presidio_co.service.tenants import Tenants
from presidio_co.vault.base import Vault
from presidio_co.vault.memory import MemoryVault

POLL_SECONDS = 0.25
_SECONDS_TO_WIND_UP = 1


def load_tenants(settings: Settings) -> Tenants:
    audit, redis = audit_sink(settings, metrics.count_event), redis_vault(settings)

    @cache
    def vault_of(tenant: str) -> Vault:
        """It outlives a reload. In memory each tenant has its own, so a busy one cannot evict another's tokens."""
        return redis or MemoryVault(ttl=settings.ttl)

    return Tenants(settings.policies, lambda policy: Protector(policy, audit=audit, vault=vault_of(policy.tenant)))


def create_app(settings: Settings, tenants: Tenants) -> ASGIApp:
    sides, gateway = SideProcesses(settings), Gateway()
    dispatcher = Dispatcher(tenants, Gate(settings), sides, access_log=settings.access_log)

    @asynccontextmanager
    async def lifespan(app: object) -> AsyncIterator[None]:
        await asyncio.gather(sides.start(), asyncio.to_thread(warm_up))
        watching = asyncio.create_task(_watch(tenants))
        yield
        watching.cancel()
        await _wind_up()
        await sides.close()
        await gateway.close()

    def health(call: Call, body: None) -> Response:
        """Whether the service is up, and how many policy files do not load."""
        broken = len(tenants.problems)
        warning = f"; broken policy files: {broken}, see the server's log" if broken else ""
        return PlainTextResponse(f"presidio-co service is up{warning}")

    def counters(call: Call, body: None) -> Response:
        """Prometheus counters for every tenant and worker. It takes the default policy's key."""
        metrics.BROKEN_POLICIES.set(len(tenants.problems))
        return metrics.exposition()

    routes = _under_each_tenant([*ROUTES, Route("GET", "/health", health, Access.PUBLIC, None, str)])
    routes.append(
        ("/ready", Route("GET", "/ready", Readiness(tenants).ready, Access.PUBLIC, None, Ready, streams=True))
    )
    routes.append(("/metrics", Route("GET", "/metrics", counters, Access.STATELESS, None, str)))
    # The providers document their own routes.
    served = routes + _under_each_tenant(gateway.routes)
    endpoints = [routing.Route(path, Endpoint(route, dispatcher)) for path, route in served]
    # FastAPI serves only the docs. Its middleware would cost a short message more than masking it does.
    router = routing.Router(endpoints, redirect_slashes=False, default=docs_app(routes), lifespan=lifespan)
    return _behind(settings.root_path, router) if settings.root_path else router


def worker_app() -> ASGIApp:
    """A worker that replaces another must start even if a policy has broken since, or every tenant would go down."""
    settings = Settings.model_validate_json(os.environ[VARIABLE])
    tenants = load_tenants(settings)
    for problem in tenants.problems:
        log.error("%s; this worker does not serve the tenant", problem)
    return create_app(settings, tenants)


def _under_each_tenant(routes: list[Route]) -> list[tuple[str, Route]]:
    return [(prefix + route.path, route) for route in routes for prefix in ("", "/tenants/{tenant}")]


def _behind(prefix: str, app: ASGIApp) -> ASGIApp:
    """Some proxies take the prefix off and some do not. uvicorn's own option serves only the first kind."""

    async def prefixed(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            path = scope["path"]
            scope.update(root_path=prefix, path=path if path.startswith(f"{prefix}/") else prefix + path)
        await app(scope, receive, send)

    return prefixed


async def _wind_up() -> None:
    """Requests that outlasted the drain have just been cancelled, and still have an error and an event to write."""
    if cancelled := [task for task in asyncio.all_tasks() if task.cancelling()]:
        await asyncio.wait(cancelled, timeout=_SECONDS_TO_WIND_UP)


async def _watch(tenants: Tenants) -> None:
    """Polls, since file events miss network mounts and the files that a policy names outside the folder."""
    failure = None
    while True:
        await asyncio.sleep(POLL_SECONDS)
        known_failure, failure = failure, None
        try:
            await asyncio.to_thread(tenants.refresh)
        except Exception as error:
            failure = type(error).__name__
        if failure and failure != known_failure:
            log.error("the policies cannot be read (%s); the last good ones stay in force", failure)
