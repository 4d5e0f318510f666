"""`presidio-co serve`: the HTTP service."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from presidio_co.errors import InputError, PresidioCoError
from presidio_co.vault.base import DEFAULT_TTL

_EXTRA = ("fastapi", "fastapi_offline", "httpx2", "prometheus_client", "uvicorn")


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 3000,
    host: Annotated[str, typer.Option(help="Beyond loopback, every tenant needs an API key.")] = "127.0.0.1",
    policies: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="A folder with one YAML file for each tenant.")
    ] = None,
    workers: Annotated[int, typer.Option(min=1, help="Processes. More than one needs --redis.")] = 1,
    redis: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="PRESIDIO_CO_REDIS_URL",
            help="Keep conversations in Redis, encrypted with PRESIDIO_CO_VAULT_KEY.",
        ),
    ] = None,
    ttl: Annotated[int, typer.Option(min=1, help="Seconds that an idle conversation is kept.")] = DEFAULT_TTL,
    audit: Annotated[Path | None, typer.Option(dir_okay=False, help="Append audit events to this file.")] = None,
    allow_no_keys: Annotated[
        bool,
        typer.Option("--allow-no-keys", help="Beyond loopback, open the stateless routes of tenants without keys."),
    ] = False,
    access_log: Annotated[bool, typer.Option(help="Log a line for each request.")] = True,
    side_processes: Annotated[
        int, typer.Option(min=1, max=64, help="The most that a worker starts for large or slow requests.")
    ] = 4,
    drain_seconds: Annotated[int, typer.Option(min=0, help="How long open requests may go on after SIGTERM.")] = 25,
    root_path: Annotated[
        str, typer.Option(metavar="/PREFIX", help="The path prefix that a proxy serves it under.")
    ] = "",
) -> None:
    """Serve Presidio's REST routes, batches and conversations, for the default policy and each tenant."""
    if not all(map(find_spec, _EXTRA)):
        raise PresidioCoError("the service needs its extra: pip install 'presidio-co[server]'")
    if workers > 1 and not redis:
        raise InputError("several workers share conversations through Redis; pass --redis URL")
    prefix = root_path.strip("/")
    if not re.fullmatch(r"[\w.~/-]*", prefix, re.ASCII):
        raise InputError("--root-path takes a path such as /privacy")

    from presidio_co.service.server import run
    from presidio_co.service.settings import Settings

    run(
        Settings(
            host=host,
            port=port,
            policies=policies,
            workers=workers,
            redis_url=redis or None,
            ttl=ttl,
            audit=audit,
            allow_no_keys=allow_no_keys,
            access_log=access_log,
            side_processes=side_processes,
            drain_seconds=drain_seconds,
            root_path=prefix and f"/{prefix}",
        )
    )
