"""How the service was started. Workers are new processes, and read this from the environment."""

import ipaddress
from pathlib import Path

from pydantic import BaseModel, Field

VARIABLE = "PRESIDIO_CO_WORKER_SETTINGS"


class Settings(BaseModel, frozen=True):
    host: str
    port: int
    policies: Path | None
    workers: int
    redis_url: str | None = Field(repr=False)
    ttl: int
    audit: Path | None
    allow_no_keys: bool
    access_log: bool
    side_processes: int
    drain_seconds: int
    root_path: str


def is_loopback(host: str) -> bool:
    """No name is looked up: any other than `localhost` counts as beyond loopback."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
