"""A Redis database and the keys to what it holds."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from presidio_co.errors import VaultError
from presidio_co.vault.base import DEFAULT_TTL, check_ttl, not_in_vault, too_many_subjects
from presidio_co.vault.cipher import KEY_VARIABLE, OLD_KEYS_VARIABLE, Keyring, Naming, unknown_format
from presidio_co.vault.redis_scripts import Argument

FORMAT_VERSION = 1
PREFIX = "presidio-co:"


class KeyLacking(VaultError):
    def __init__(self, sealed_naming: bytes | None = None) -> None:
        super().__init__(
            f"this tenant's data in the vault was written with another key; check {KEY_VARIABLE}, "
            f"and list earlier keys in {OLD_KEYS_VARIABLE}"
        )
        self.sealed_naming = sealed_naming
        """What is left of that key, if a rotation has retired it."""


class Database:
    def __init__(
        self,
        url_or_client: object,
        ttl: float = DEFAULT_TTL,
        key: str | None = None,
        old_keys: Iterable[str] | None = None,
        wait_for_replicas: int | None = None,
    ) -> None:
        try:
            import redis  # noqa: F401
        except ImportError:
            raise VaultError("the Redis vault needs its extra: pip install 'presidio-co[redis]'") from None
        from presidio_co.vault.redis_link import Link

        check_ttl(ttl)
        self.link = Link(url_or_client, wait_for_replicas)
        self.keys = keys = Keyring(key, old_keys)
        self._common = FORMAT_VERSION, keys.current.naming.check, max(1, round(ttl * 1000))

    def run(self, script: str, keys: Sequence[str], *args: Argument, on_replicas: bool = False) -> list[Any]:
        run = self.link.run_on_replicas if on_replicas else self.link.run
        answer: list[Any] = run(script, keys, (*self._common, *args))
        status, *results = answer
        if status != b"ok":
            raise _refusal(status, *results)
        return results

    def scan(self, header: str, store: str, pattern: str) -> Iterator[list[tuple[bytes, bytes]]]:
        """A store's fields and values, a page at a time, since a job's store can hold millions."""
        cursor = b"0"
        while True:
            cursor, flat = self.run("scan", (header, store), cursor, pattern)
            yield list(zip(flat[::2], flat[1::2], strict=True))
            if cursor == b"0":
                return

    def seal_naming(self, naming: Naming, header: str) -> bytes:
        return self.keys.encrypt(naming.secret, header)

    def unseal_naming(self, sealed: bytes, header: str) -> Naming:
        try:
            return Naming(self.keys.decrypt(sealed, header))
        except VaultError:
            raise KeyLacking from None


def _refusal(status: bytes, sealed_naming: bytes | None = None) -> Exception:
    match status:
        case b"gone":
            return not_in_vault()
        case b"key":
            return KeyLacking(sealed_naming)
        case b"retired":
            return VaultError(f"a rotation has replaced this key with another key; put the new one in {KEY_VARIABLE}")
        case b"subjects":
            return too_many_subjects()
        case b"lost":
            return VaultError(
                "Redis lost recent writes of this conversation or job, so some of its tokens have no value; "
                "delete the conversation and drop its protected history, or run the job again"
            )
    return unknown_format()
