"""Opens the vault that a job names: a file, or a Redis URL."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from presidio_co.errors import NotInVault
from presidio_co.vault.base import DEFAULT_TTL, JobStore
from presidio_co.vault.file import FileVault
from presidio_co.vault.redis import RedisVault
from presidio_co.vault.redis_store import RedisStore
from presidio_co.vault.token_map import Tokens

DEFAULT_ID = "batch"
DEFAULT_DAYS = 90

_SECONDS_IN_A_DAY = 24 * 60 * 60


def file_of(vault: str | None) -> Path | None:
    return None if vault is None or "://" in vault else Path(vault)


def open_vault(vault: str, tenant: str, id: str, days: float, *, create: bool = True) -> AbstractContextManager[Tokens]:
    """A file is one token map. Redis holds many, by tenant and id, each for `days` after its last use."""
    if path := file_of(vault):
        return FileVault(path, writable=create)
    return nullcontext(_open_in_redis(vault, tenant, id, days * _SECONDS_IN_A_DAY, create=create))


def open_to_erase(vault: str, tenant: str, id: str) -> AbstractContextManager[JobStore]:
    if path := file_of(vault):
        return FileVault(path, create=False)
    return nullcontext(_open_in_redis(vault, tenant, id, DEFAULT_TTL, create=False))


def _open_in_redis(url: str, tenant: str, id: str, ttl: float, *, create: bool) -> RedisStore:
    try:
        return RedisVault(url, ttl=ttl).open(tenant, id, create=create)
    except NotInVault:
        raise NotInVault(
            f"the vault has no such job of tenant {tenant}: it expired, or was run with another --policy or --vault-id"
        ) from None
