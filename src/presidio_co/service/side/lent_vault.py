"""Lets a side process use the conversations in its worker's memory."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, cast

from presidio_co.errors import PresidioCoError, VaultError
from presidio_co.protector import Protector
from presidio_co.vault.base import Store
from presidio_co.vault.memory import MemoryStore


def lend(protectors: Mapping[str, Protector], pipe: Connection) -> None:
    """Answers until the side process is gone."""
    with pipe, suppress(EOFError, OSError):
        while True:
            tenant, handle, method, arguments, options = pipe.recv()
            vault: Any = protectors[tenant]._vault
            try:
                result = getattr(MemoryStore(vault, handle) if handle else vault, method)(*arguments, **options)
            except PresidioCoError as error:
                result = error
            pipe.send(result.handle if isinstance(result, MemoryStore) else result)


class LentVault:
    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._lock = pipe, threading.Lock()

    def open(self, tenant: str, id: str, *, create: bool = True, subject: str | None = None) -> Store:
        handle = self._call(tenant, None, "open", tenant, id, create=create, subject=subject)
        return cast(Store, _LentStore(partial(self._call, tenant, handle)))

    def delete(self, tenant: str, id: str) -> bool:
        return bool(self._call(tenant, None, "delete", tenant, id))

    def erase(self, tenant: str, subject: str) -> int:
        return int(self._call(tenant, None, "erase", tenant, subject))

    def _call(self, tenant: str, handle: object, method: str, /, *arguments: object, **options: object) -> Any:
        try:
            with self._lock:
                self._pipe.send((tenant, handle, method, arguments, options))
                result = self._pipe.recv()
        except (EOFError, OSError):
            raise VaultError("the worker that holds the conversations has stopped") from None
        if isinstance(result, PresidioCoError):
            raise result
        return result


class _LentStore:
    def __init__(self, call: Callable[..., Any]) -> None:
        self._call = call

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._call, method)
