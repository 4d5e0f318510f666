"""One conversation's or job's hash in Redis."""

import hashlib
import json
from collections.abc import Collection, Iterator
from itertools import chain
from typing import Any

from presidio_co.text.tokens import spell_token
from presidio_co.vault.cipher import Naming
from presidio_co.vault.redis_database import Database
from presidio_co.vault.redis_scripts import Argument
from presidio_co.vault.witnesses import Revision, Witness

_CHANGING_TOKENS = ("issue", "reserve", "forget")


class RedisStore:
    def __init__(self, database: Database, header: str, place: str, naming: Naming, witness: Witness) -> None:
        self._database, self._header, self._place = database, header, place
        self._naming, self._witness = naming, witness
        self._token_secret = self._name("tokens")

    def issue(self, prefix: str, identity: str, value: str) -> str:
        head, _, tail = spell_token(prefix, 0).rpartition("0")
        fields = f"i:{self._name('identity', identity)}", f"c:{self._name('counter', prefix)}"
        # A job's records of its files reach no text, and are found by counting, so their numbers never skip.
        is_record = int(prefix.islower())
        entry = self._run("issue", *fields, self._token_secret + head, tail, self._seal([prefix, value]), is_record)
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

    def entries(self) -> Iterator[tuple[str, str]]:
        return (self._token_and_value(entry) for _, entry in self._scan("t:*") if entry)

    def forget(self, tokens: Collection[str]) -> None:
        fields = {self._token_field(token).encode() for token in tokens}
        self._run("forget", *fields, *(identity for identity, field in self._scan("i:*") if field in fields))

    def _scan(self, pattern: str) -> Iterator[tuple[bytes, bytes]]:
        return chain.from_iterable(self._database.scan(self._header, self._place, pattern))

    def _run(self, script: str, *args: Argument) -> Any:
        witness = self._witness
        result, latest = self._run_since(witness.seen, script, *args)
        if latest > witness.seen:
            if not self._database.link.replicas:
                witness.seen = latest
            elif script in _CHANGING_TOKENS:
                # Only what the replicas have is remembered: a token that they lack was never handed out.
                witness.seen = self._run_since(latest, "touch", on_replicas=True)[1]
        return result

    def _run_since(
        self, seen: Revision, script: str, *args: Argument, on_replicas: bool = False
    ) -> tuple[Any, Revision]:
        known = self._witness.identity, self._naming.check, seen.number, seen.mark
        result, *latest = self._database.run(
            script, (self._header, self._place), *known, *args, on_replicas=on_replicas
        )
        return result, Revision(*latest)

    def _name(self, *parts: str) -> str:
        return self._naming.name(self._place, *parts)

    def _token_field(self, token: str) -> str:
        """A typed token can hold a value, as `[TEL_3105550142]` does. SHA-1 is the one hash that a script has."""
        return f"t:{hashlib.sha1((self._token_secret + token).encode()).hexdigest()}"

    def _token_and_value(self, entry: bytes) -> tuple[str, str]:
        number, _, sealed = entry.partition(b":")
        prefix, value = self._unseal(sealed)
        return spell_token(prefix, int(number)), value

    def _seal(self, data: object) -> bytes:
        return self._database.keys.encrypt(json.dumps(data).encode(), self._place)

    def _unseal(self, sealed: bytes) -> Any:
        return json.loads(self._database.keys.decrypt(sealed, self._place))
