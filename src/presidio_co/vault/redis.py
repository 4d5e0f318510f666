"""The vault that several processes share. docs/vaults.md describes what it stores."""

import hashlib
import json
import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from presidio_co.vault.base import DEFAULT_TTL, check_id, check_subject
from presidio_co.vault.cipher import Naming
from presidio_co.vault.redis_database import PREFIX, Database, KeyLacking
from presidio_co.vault.redis_store import RedisStore
from presidio_co.vault.witnesses import Witnesses

if TYPE_CHECKING:
    from redis import Redis, RedisCluster

Result = TypeVar("Result")


class RedisVault:
    """Values are encrypted with `key`, by default PRESIDIO_CO_VAULT_KEY. They expire `ttl` seconds after last use.

    `url` is a URL, with options such as `?socket_timeout=2`, or your own client. It connects on first use.
    `old_keys`, by default PRESIDIO_CO_VAULT_OLD_KEYS, still open what they wrote. With `wait_for_replicas`, no token
    is returned until that many replicas have it.
    """

    def __init__(
        self,
        url: "str | Redis | RedisCluster",
        *,
        ttl: float = DEFAULT_TTL,
        key: str | None = None,
        old_keys: Iterable[str] | None = None,
        wait_for_replicas: int | None = None,
    ) -> None:
        self._database = Database(url, ttl, key, old_keys, wait_for_replicas)
        keys = self._database.keys
        self._namings = {cipher.naming.check: cipher.naming for cipher in (keys.current, *keys.old)}
        self._witnesses = Witnesses()

    def open(self, tenant: str, id: str, *, create: bool = True, subject: str | None = None) -> RedisStore:
        check_id(id)
        if subject is not None:
            check_subject(subject)

        def open_among(header: str, namings: Sequence[Naming]) -> RedisStore:
            stores = _stores(header, namings, tenant, id)
            subjects = [] if subject is None else _subjects(header, namings, tenant, subject)
            position, identity = self._database.run(
                "open",
                (header, *stores),
                secrets.token_hex(8) if create else "",
                self._witnesses.last_server(stores),
                int(subject is not None),
                *subjects,
                *_checks(namings),
            )
            witness = self._witnesses.of(stores[position], identity)
            return RedisStore(self._database, header, stores[position], namings[position], witness)

        return self._with_every_naming(tenant, open_among)

    def delete(self, tenant: str, id: str) -> bool:
        check_id(id)

        def delete_among(header: str, namings: Sequence[Naming]) -> bool:
            stores = _stores(header, namings, tenant, id)
            (deleted,) = self._database.run("delete", (header, *stores), *_checks(namings))
            self._settle_deletion(header, stores)
            return bool(deleted)

        return self._with_every_naming(tenant, delete_among)

    def erase(self, tenant: str, subject: str) -> int:
        check_subject(subject)

        def erase_among(header: str, namings: Sequence[Naming]) -> int:
            subjects = _subjects(header, namings, tenant, subject)
            (stores,) = self._database.run("erase", (header, *subjects), *_checks(namings))
            self._settle_deletion(header, [store.decode() for store in stores])
            return len(stores)

        return self._with_every_naming(tenant, erase_among)

    def __repr__(self) -> str:
        return "RedisVault()"

    def _with_every_naming(self, tenant: str, call: Callable[[str, Sequence[Naming]], Result]) -> Result:
        """A store keeps the name that its first key gave it. Once that key is retired, the header holds its naming."""
        # The header's name does not depend on the key, or a wrong key would look like an empty vault.
        header = f"{PREFIX}{{{hashlib.sha256(json.dumps(tenant).encode()).hexdigest()[:16]}}}"
        while True:
            namings = self._namings
            try:
                return call(header, list(namings.values()))
            except KeyLacking as lacking:
                if lacking.sealed_naming is None:
                    raise
                naming = self._database.unseal_naming(lacking.sealed_naming, header)
                if naming.check in namings:
                    raise
                self._namings = self._namings | {naming.check: naming}

    def _settle_deletion(self, header: str, stores: list[str]) -> None:
        self._witnesses.forget(stores)
        if self._database.link.replicas:
            self._database.run("touch header", [header], on_replicas=True)


def _stores(header: str, namings: Sequence[Naming], tenant: str, id: str) -> list[str]:
    return [f"{header}:{naming.name('scope', tenant, id)}" for naming in namings]


def _subjects(header: str, namings: Sequence[Naming], tenant: str, subject: str) -> list[str]:
    return [f"{header}:subject:{naming.name('subject', tenant, subject)}" for naming in namings]


def _checks(namings: Sequence[Naming]) -> list[str]:
    return [naming.check for naming in namings]
