"""One worker's application."""

import asyncio
import gc
import json
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from starlette import routing
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp

from presidio_co.audit import Event, Sink, sink_for
from presidio_co.protector import Protector
from presidio_co.service import analyzing, anonymizing, conversations, metrics, stateless
from presidio_co.service.access import Gate
from presidio_co.service.dispatch import Dispatcher, Endpoint
from presidio_co.service.failures import log
from presidio_co.service.gateway import Gateway
from presidio_co.service.openapi import docs_app
from presidio_co.service.route import Access, Call, Route
from presidio_co.service.settings import VARIABLE, Settings
from presidio_co.service.tenants import Tenants
from presidio_co.vault.base import Vault
from presidio_co.vault.memory import MemoryVault
from presidio_co.vault.redis import RedisVault

POLL_SECONDS = 0.25


def load_tenants(settings: Settings) -> Tenants:
    audit = _audit_sink(settings)
    redis = RedisVault(settings.redis_url, ttl=settings.ttl) if settings.redis_url else None

    @cache
    def vault_of(tenant: str) -> Vault:
        """It outlives a reload. In memory each tenant has its own, so a busy one cannot evict another's tokens."""
        return redis or MemoryVault(ttl=settings.ttl)

    return Tenants(settings.policies, lambda policy: Protector(policy, audit=audit, vault=vault_of(policy.tenant)))


def create_app(settings: Settings, tenants: Tenants) -> ASGIApp:
    dispatcher = Dispatcher(tenants, Gate(settings), access_log=settings.access_log)
    gateway = Gateway(dispatcher.lane_for)

    @asynccontextmanager
    async def lifespan(app: object) -> AsyncIterator[None]:
        # Python's 5 ms would be added to a short request several times over while a long one runs in a thread.
        sys.setswitchinterval(0.001)
        _warm_up()
        # A full collection stops every thread, and most of it would go over what was imported.
        gc.freeze()
        watching = asyncio.create_task(_watch(tenants))
        yield
        watching.cancel()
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

    shared = [*anonymizing.ROUTES, *analyzing.ROUTES, *stateless.ROUTES, *conversations.ROUTES]
    shared.append(Route("GET", "/health", health, Access.PUBLIC, None, str))
    routes = _under_each_tenant(shared)
    routes.append(("/metrics", Route("GET", "/metrics", counters, Access.STATELESS, None, str)))
    # The providers document their own routes.
    served = routes + _under_each_tenant(gateway.routes)
    endpoints = [routing.Route(path, Endpoint(route, dispatcher)) for path, route in served]
    # FastAPI serves only the docs. Its middleware would cost a short message more than masking it does.
    return routing.Router(endpoints, redirect_slashes=False, default=docs_app(routes), lifespan=lifespan)


def _under_each_tenant(routes: list[Route]) -> list[tuple[str, Route]]:
    return [(prefix + route.path, route) for route in routes for prefix in ("", "/tenants/{tenant}")]


def worker_app() -> ASGIApp:
    """A worker that replaces another must start even if a policy has broken since, or every tenant would go down."""
    settings = Settings.model_validate_json(os.environ[VARIABLE])
    tenants = load_tenants(settings)
    for problem in tenants.problems:
        log.error("%s; this worker does not serve the tenant", problem)
    return create_app(settings, tenants)


def _warm_up() -> None:
    """Word lists and patterns load on first use. Left to the first requests, each of their threads would load them."""
    with Protector("assistant").conversation() as chat:
        chat.reply(chat.protect("Soy Ana Ruiz, CC 79.456.123, cel 310 555 0142, calle 5 # 3-20. Debo 1.500.000"))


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


def _audit_sink(settings: Settings) -> Sink:
    write = sink_for(settings.audit) if settings.audit else _log_if_flagged

    def audit(event: Event) -> None:
        write(event)
        metrics.count_event(event)

    return audit


def _log_if_flagged(event: Event) -> None:
    """Presidio's routes answer 200 to blocked data, so without an audit file this is the only trace of it."""
    if event["policy_decision"] != "allow":
        log.warning("audit %s", json.dumps(event))
