"""The vault that several processes share. docs/conversations.md describes what it stores."""

import hashlib
import json
import secrets
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from presidio_co.errors import VaultError
from presidio_co.text.tokens import spell_token
from presidio_co.vault import redis_scripts
from presidio_co.vault.base import DEFAULT_TTL, Store, check_id, check_ttl, not_in_vault
from presidio_co.vault.cipher import KEY_VARIABLE, Cipher, unknown_format

FORMAT_VERSION = 1
TIMEOUT = 5


class RedisVault:
    """Values are encrypted with `key`, by default PRESIDIO_CO_VAULT_KEY. They expire `ttl` seconds after last use.

    It connects on first use. Options such as `?socket_timeout=2` go in the URL.
    """

    def __init__(self, url: str, *, ttl: float = DEFAULT_TTL, key: str | None = None) -> None:
        try:
            import redis
            from redis.backoff import NoBackoff
            from redis.retry import Retry
        except ImportError:
            raise VaultError("the Redis vault needs its extra: pip install 'presidio-co[redis]'") from None
        check_ttl(ttl)
        self._cipher = Cipher(key)
        self._milliseconds = max(1, round(ttl * 1000))
        self._key_check = self._cipher.name("key check")
        self._failures = (redis.RedisError, OSError)
        client = None
        with suppress(ValueError):  # Its message may quote the URL, password included.
            client = redis.Redis.from_url(
                url, socket_timeout=TIMEOUT, socket_connect_timeout=TIMEOUT, retry=Retry(NoBackoff(), 1)
            )
        if client is None:
            raise VaultError("the vault's URL is not valid; it looks like redis://localhost:6379/0")
        # A URL shared with other code may ask for text, and ciphertext is none.
        client.connection_pool.connection_kwargs["decode_responses"] = False
        self._scripts = {name: client.register_script(source) for name, source in redis_scripts.SCRIPTS.items()}

    def open(self, tenant: str, id: str, *, create: bool = True) -> Store:
        keys = self._keys(tenant, id)
        identity = self._run("open", keys, secrets.token_hex(8) if create else "")
        return _RedisStore(self, keys, identity)

    def delete(self, tenant: str, id: str) -> bool:
        return bool(self._run("delete", self._keys(tenant, id), ""))

    def __repr__(self) -> str:
        return "RedisVault()"

    def _keys(self, tenant: str, id: str) -> tuple[str, str]:
        """The header's name does not depend on the key, or a wrong key would look like an empty vault."""
        check_id(id)
        header = f"presidio-co:{{{hashlib.sha256(json.dumps(tenant).encode()).hexdigest()[:16]}}}"
        return header, f"{header}:{self._cipher.name('scope', tenant, id)}"

    def _run(self, script: str, keys: tuple[str, str], identity: str | bytes, *args: str | bytes | int) -> Any:
        common = (FORMAT_VERSION, self._key_check, self._milliseconds, identity)
        try:
            status, *result = self._scripts[script](keys, (*common, *args))
        except self._failures as error:
            # Redis only ever sees ciphertext, but some of its errors quote the arguments that names derive from.
            failure = VaultError(f"the Redis vault did not answer or refused ({type(error).__name__})")
        else:
            if status == b"ok":
                return result[0] if result else None
            failure = _refusal(status)
        raise failure


def _refusal(status: bytes) -> VaultError:
    if status == b"key":
        return VaultError(f"this tenant's data in the vault was written with another key; check {KEY_VARIABLE}")
    return not_in_vault() if status == b"gone" else unknown_format()


class _RedisStore:
    def __init__(self, vault: RedisVault, keys: tuple[str, str], identity: bytes) -> None:
        self._vault, self._keys, self._identity = vault, keys, identity
        self._cipher, self._place = vault._cipher, keys[1]
        self._token_secret = self._name("tokens")

    def issue(self, prefix: str, identity: str, value: str) -> str:
        head, _, tail = spell_token(prefix, 0).rpartition("0")
        fields = f"i:{self._name('identity', identity)}", f"c:{self._name('counter', prefix)}"
        entry = self._run("issue", *fields, self._token_secret + head, tail, self._seal([prefix, value]))
        return self._token_and_value(entry)[0]

    def reserve(self, token: str) -> None:
        self._run("reserve", self._token_field(token))

    def lookup(self, token: str) -> str | None:
        entry = self._run("get", self._token_field(token))
        return self._token_and_value(entry)[1] if entry else None

    def issued(self) -> dict[str, str]:
        return dict(self._token_and_value(entry) for entry in self._run("read", "t:") if entry)

    def add_notes(self, kind: str, notes: Collection[str], *, replace: bool = False) -> None:
        pairs = [part for note in notes for part in (self._name("note", note), self._seal(note))]
        self._run("write", f"n:{kind}:", int(replace), *pairs)

    def notes(self, kind: str) -> set[str]:
        return {self._unseal(sealed) for sealed in self._run("read", f"n:{kind}:")}

    def _run(self, script: str, *args: str | bytes | int) -> Any:
        return self._vault._run(script, self._keys, self._identity, *args)

    def _name(self, *parts: str) -> str:
        return self._cipher.name(self._place, *parts)

    def _token_field(self, token: str) -> str:
        """A typed token can hold a value, as `[TEL_3105550142]` does. SHA-1 is the one hash that a script has."""
        return f"t:{hashlib.sha1((self._token_secret + token).encode()).hexdigest()}"

    def _token_and_value(self, entry: bytes) -> tuple[str, str]:
        number, _, sealed = entry.partition(b":")
        prefix, value = self._unseal(sealed)
        return spell_token(prefix, int(number)), value

    def _seal(self, data: object) -> bytes:
        return self._cipher.encrypt(json.dumps(data).encode(), self._place)

    def _unseal(self, sealed: bytes) -> Any:
        return json.loads(self._cipher.decrypt(sealed, self._place))
