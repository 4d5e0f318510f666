"""Whether this worker should be sent traffic."""

import asyncio
import secrets
import time
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response

from presidio_co.errors import VaultError
from presidio_co.protector import Protector
from presidio_co.service.failures import log
from presidio_co.service.route import Call
from presidio_co.service.tenants import Tenants
from presidio_co.service.wire import json_response

_SECONDS_TO_REMEMBER = 0.5


class Ready(BaseModel, use_attribute_docstrings=True):
    ready: bool
    vault: Literal["ok", "failing"]
    policies: Literal["ok", "stale", "failing"]
    """`stale`: a file is broken, and its last good version is in force."""


def check_vault(protectors: Iterable[Protector]) -> None:
    """Raises unless it takes writes under this key. Tenants differ in their keys in use, and in their shard."""
    for protector in protectors:
        vault, tenant, id = protector._vault, protector.policy.tenant, secrets.token_hex(16)
        vault.open(tenant, id)
        vault.delete(tenant, id)


class Readiness:
    """Anyone may ask, so askers share one check of the vault."""

    def __init__(self, tenants: Tenants) -> None:
        self._tenants = tenants
        self._vault_works, self._good_until = False, 0.0
        self._checking = asyncio.Lock()

    async def ready(self, call: Call, request: Request) -> Response:
        """503 unless the vault takes writes and every tenant has a policy in force."""
        tenants = self._tenants
        async with self._checking:
            if time.monotonic() >= self._good_until:
                self._vault_works = await asyncio.to_thread(_vault_works, tenants.served)
                self._good_until = time.monotonic() + _SECONDS_TO_REMEMBER
        state = Ready(
            ready=self._vault_works and tenants.are_all_served,
            vault="ok" if self._vault_works else "failing",
            policies="failing" if not tenants.are_all_served else "stale" if tenants.problems else "ok",
        )
        return json_response(state.model_dump(), 200 if state.ready else 503)


def _vault_works(protectors: list[Protector]) -> bool:
    try:
        check_vault(protectors)
    except VaultError as error:
        log.error("not ready: %s", error)
        return False
    return True
