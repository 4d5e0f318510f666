"""One worker's application."""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, Response

from presidio_co.audit import Event, Sink, sink_for
from presidio_co.protector import Protector
from presidio_co.service import analyzing, anonymizing, conversations, metrics, stateless
from presidio_co.service.access import Gate
from presidio_co.service.dispatch import Dispatcher
from presidio_co.service.failures import log
from presidio_co.service.observer import Observer, failure_response
from presidio_co.service.registration import TENANT_PREFIX, register
from presidio_co.service.route import Access, Call, Route
from presidio_co.service.settings import VARIABLE, Settings
from presidio_co.service.tenants import Tenants
from presidio_co.vault.base import Vault
from presidio_co.vault.memory import MemoryVault
from presidio_co.vault.redis import RedisVault

POLL_SECONDS = 0.25

# FastAPI's own telemetry would export URLs and exception messages wherever OpenTelemetry is set up.
_NO_TELEMETRY = dict.fromkeys(["tracing", "metrics", "logs", "auto_configure"], False)


def load_tenants(settings: Settings) -> Tenants:
    audit = _audit_sink(settings)
    redis = RedisVault(settings.redis_url, ttl=settings.ttl) if settings.redis_url else None

    @cache
    def vault_of(tenant: str) -> Vault:
        """It outlives a reload. In memory each tenant has its own, so a busy one cannot evict another's tokens."""
        return redis or MemoryVault(ttl=settings.ttl)

    return Tenants(settings.policies, lambda policy: Protector(policy, audit=audit, vault=vault_of(policy.tenant)))


def create_app(settings: Settings, tenants: Tenants) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        # Python's 5 ms would be added to a short request several times over while a long one runs in a thread.
        sys.setswitchinterval(0.0005)
        watching = asyncio.create_task(_watch(tenants))
        yield
        watching.cancel()

    def health(call: Call, body: None) -> Response:
        """Whether the service is up, and how many policy files do not load."""
        broken = len(tenants.problems)
        warning = f"; broken policy files: {broken}, see the server's log" if broken else ""
        return PlainTextResponse(f"presidio-co service is up{warning}")

    def counters(call: Call, body: None) -> Response:
        """Prometheus counters for every tenant and worker. It takes the default policy's key."""
        metrics.BROKEN_POLICIES.set(len(tenants.problems))
        return metrics.exposition()

    app = FastAPIOffline(
        title="presidio-co",
        summary="Hides personal data in Colombian chat and keeps the prices.",
        version=version("presidio-co"),
        redoc_url=None,
        redirect_slashes=False,
        swagger_ui_parameters={"validatorUrl": None},
        telemetry=_NO_TELEMETRY,
        lifespan=lifespan,
        exception_handlers={HTTPException: failure_response},
    )
    app.add_middleware(Observer, access_log=settings.access_log)
    dispatcher = Dispatcher(tenants, Gate(settings))
    routes = [*anonymizing.ROUTES, *analyzing.ROUTES, *stateless.ROUTES, *conversations.ROUTES]
    for route in [*routes, Route("GET", "/health", health, Access.PUBLIC, None, str)]:
        register(app, dispatcher, route)
        register(app, dispatcher, route, TENANT_PREFIX)
    register(app, dispatcher, Route("GET", "/metrics", counters, Access.STATELESS, None, str))
    return app


def worker_app() -> FastAPI:
    """A worker that replaces another must start even if a policy has broken since, or every tenant would go down."""
    settings = Settings.model_validate_json(os.environ[VARIABLE])
    tenants = load_tenants(settings)
    for problem in tenants.problems:
        log.error("%s; this worker does not serve the tenant", problem)
    return create_app(settings, tenants)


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
