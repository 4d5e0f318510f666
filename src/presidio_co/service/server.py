"""Checks that it is safe to start, and runs the workers."""

import os
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn

from presidio_co.errors import InputError, PolicyError
from presidio_co.service.app import create_app, load_tenants
from presidio_co.service.readiness import check_vault
from presidio_co.service.runtime import LOGGING
from presidio_co.service.settings import VARIABLE, Settings, is_loopback
from presidio_co.service.tenants import Tenants

# uvicorn's access log and its WebSocket log would both print URLs.
_OPTIONS = {"log_config": LOGGING, "access_log": False, "ws": "none", "proxy_headers": False, "server_header": False}


def run(settings: Settings) -> None:
    tenants = load_tenants(settings)
    if tenants.problems:
        raise PolicyError("\n".join(tenants.problems))
    _check_keys(settings, tenants)
    # A Redis that is down or a wrong key stops the start, and not the first customer.
    check_vault(tenants.served)
    options: dict[str, Any] = {"host": settings.host, "port": settings.port, **_OPTIONS}
    options["timeout_graceful_shutdown"] = settings.drain_seconds
    if settings.workers == 1:
        uvicorn.run(create_app(settings, tenants), workers=1, **options)
        return
    del tenants
    with TemporaryDirectory(prefix="presidio-co-metrics-") as counters:
        os.environ.update({VARIABLE: settings.model_dump_json(), "PROMETHEUS_MULTIPROC_DIR": counters})
        uvicorn.run(
            "presidio_co.service.app:worker_app",
            factory=True,
            workers=settings.workers,
            # Long enough for a worker that is loading large policies. A dead one can take as long to be replaced.
            timeout_worker_healthcheck=10,
            **options,
        )


def _check_keys(settings: Settings, tenants: Tenants) -> None:
    if is_loopback(settings.host) or settings.allow_no_keys:
        return
    keyless = [policy.tenant for policy in tenants.policies if not policy.service.api_keys]
    if keyless or not tenants.policies:
        raise InputError(
            f"listening beyond loopback needs API keys, and there are none for {', '.join(keyless) or 'default'}; "
            "see `presidio-co key --help`, or pass --allow-no-keys"
        )
