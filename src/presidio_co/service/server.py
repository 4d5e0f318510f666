"""Checks that it is safe to start, and runs the workers."""

import os
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn

from presidio_co.errors import InputError, PolicyError
from presidio_co.service.app import create_app, load_tenants
from presidio_co.service.settings import VARIABLE, Settings, is_loopback
from presidio_co.service.tenants import DEFAULT, Tenants

_LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "%(asctime)s %(process)d %(levelname)s %(message)s", "datefmt": "%Y-%m-%d %H:%M:%S"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "loggers": {
        name: {"handlers": ["stderr"], "level": "INFO", "propagate": False} for name in ("uvicorn", "presidio_co")
    },
}
# uvicorn's access log and its WebSocket log would both print URLs.
_OPTIONS = {"log_config": _LOGGING, "access_log": False, "ws": "none", "proxy_headers": False, "server_header": False}


def run(settings: Settings) -> None:
    tenants = load_tenants(settings)
    if tenants.problems:
        raise PolicyError("\n".join(tenants.problems))
    _check_keys(settings, tenants)
    _check_vault(tenants)
    options: dict[str, Any] = {"host": settings.host, "port": settings.port, **_OPTIONS}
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
            # Long enough for a worker that is busy with 10 MB. A dead one can take as long to be replaced.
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


def _check_vault(tenants: Tenants) -> None:
    """A Redis that is down or a wrong key stops the start, and not the first customer."""
    for name in {DEFAULT, *(policy.tenant for policy in tenants.policies)}:
        tenants.get(name).conversation().close()
