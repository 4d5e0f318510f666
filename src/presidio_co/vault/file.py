"""A token map in a file: SQLite, so that a job's memory does not grow with it. docs/batch.md describes the format."""

import json
import secrets
import sqlite3
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, Self

from presidio_co.errors import NotInVault, VaultError
from presidio_co.text.tokens import spell_token
from presidio_co.vault.cipher import Keyring, Naming, unknown_format

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"PrCo")

_TABLES = (
    "CREATE TABLE header (salt BLOB NOT NULL)",
    "CREATE TABLE identities (name BLOB PRIMARY KEY, prefix TEXT NOT NULL, number INTEGER NOT NULL) WITHOUT ROWID",
    "CREATE TABLE tokens (token TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID",
    "CREATE TABLE reserved (name BLOB PRIMARY KEY) WITHOUT ROWID",
    "CREATE TABLE counters (prefix TEXT PRIMARY KEY, number INTEGER NOT NULL) WITHOUT ROWID",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_ROTATED = b"\x02"
"""Starts the header of a vault whose key has changed. Releases that cannot read one ask for an upgrade."""
_ROWS_IN_A_PAGE = 100
_CACHE_KILOBYTES = 32 * 1024
_SECONDS_TO_WAIT_FOR_A_LOCK = 1
_PROBLEMS = {
    "SQLITE_BUSY": "another job is using this vault; wait for it, or share a Redis vault",
    "SQLITE_NOTADB": "not a presidio-co vault",
}


class FileVault:
    """One job at a time writes to it, and `commit` makes what it has issued last."""

    def __init__(self, path: Path | None, *, writable: bool = True, create: bool = True) -> None:
        """Without a path it is a scratch map under a key that is thrown away.

        Opened for writing under an old key, it is first re-encrypted under the current one.
        """
        self._keys = Keyring() if path else Keyring(secrets.token_hex(32), ())
        self.reencrypted = 0
        self._label = str(path or "the temporary token map")
        if path and path.is_dir():
            raise VaultError(f"{path}: a folder; a vault is a file")
        if path and writable and create:
            path.touch(mode=0o600)
        elif path and not path.is_file():
            raise NotInVault(f"{path}: no such vault")
        self._database = sqlite3.connect(path or "", timeout=_SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None)
        try:
            self._run(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
            # The lock then outlasts each commit, so the counters can live in memory.
            self._run("PRAGMA locking_mode = EXCLUSIVE" if writable else "PRAGMA query_only = ON")
            self._run("BEGIN EXCLUSIVE" if writable else "BEGIN")
            if writable and not self._run("SELECT 1 FROM sqlite_master"):
                self._create()
            self._salt, self._namings = self._read_header()
            self._counters: dict[str, int] = dict(self._run("SELECT prefix, number FROM counters"))
            self._uncommitted: set[str] = set()
            self._has_reserved = bool(self._run("SELECT 1 FROM reserved LIMIT 1"))
            if writable and self._namings[-1] is not self._keys.current.naming:
                self._reencrypt()
        except BaseException:
            self.close()
            raise

    def issue(self, prefix: str, identity: str, value: str) -> str:
        name = self._name("identity", identity)
        if known := self._run("SELECT prefix, number FROM identities WHERE name = ?", name):
            return spell_token(*known[0])
        number = self._counters.get(prefix, 0) + 1
        while self._is_reserved(token := spell_token(prefix, number)):
            number += 1
        self._counters[prefix] = number
        self._uncommitted.add(prefix)
        self._run("INSERT INTO identities VALUES (?, ?, ?)", name, prefix, number)
        sealed = self._keys.encrypt(json.dumps(value).encode(), self._salt + token)
        self._run("INSERT INTO tokens VALUES (?, ?)", token, sealed)
        return token

    def reserve(self, token: str) -> None:
        # A typed token can hold a value, as [TEL_3105550142] does.
        self._run("INSERT OR IGNORE INTO reserved VALUES (?)", self._name("token", token))
        self._has_reserved = True

    def lookup(self, token: str) -> str | None:
        found = self._run("SELECT value FROM tokens WHERE token = ?", token)
        return self._value(token, found[0][0]) if found else None

    def entries(self) -> Iterator[tuple[str, str]]:
        return ((token, self._value(token, sealed)) for token, sealed in self._sealed_entries())

    def forget(self, tokens: Collection[str]) -> None:
        """The counters keep them from being issued again."""
        self._run("PRAGMA secure_delete = ON")
        self._database.create_function("is_forgotten", 2, lambda prefix, number: spell_token(prefix, number) in tokens)
        self._run("DELETE FROM identities WHERE is_forgotten(prefix, number)")
        for token in tokens:
            self._run("DELETE FROM tokens WHERE token = ?", token)
        self._commit_and_scrub()

    def commit(self) -> None:
        while self._uncommitted:
            prefix = self._uncommitted.pop()
            self._run("INSERT OR REPLACE INTO counters VALUES (?, ?)", prefix, self._counters[prefix])
        self._run("COMMIT")
        self._run("BEGIN")

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return "FileVault()"

    def _create(self) -> None:
        for statement in _TABLES:
            self._run(statement)
        self._run("INSERT INTO header VALUES (?)", self._keys.encrypt(secrets.token_hex(16).encode(), "salt"))
        self._run("COMMIT")
        self._run("BEGIN")

    def _read_header(self) -> tuple[str, list[Naming]]:
        """The salt, which keeps two vaults from showing which values they share, and a naming for each key so far."""
        if self._run("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise VaultError(f"{self._label}: {_PROBLEMS['SQLITE_NOTADB']}")
        if self._run("PRAGMA user_version") != [(FORMAT_VERSION,)]:
            raise unknown_format()
        header = self._run("SELECT salt FROM header")[0][0]
        cipher, data = self._keys.opened(header.removeprefix(_ROTATED), "salt")
        salt, *earlier = data.decode().split()
        return salt, [*(Naming(bytes.fromhex(secret)) for secret in earlier), cipher.naming]

    def _reencrypt(self) -> None:
        """In one transaction. What a name stands for is not kept, so the new key hashes the old name."""
        naming = self._keys.current.naming
        self._run("PRAGMA secure_delete = ON")
        for token, sealed in self._sealed_entries():
            self._run(
                "UPDATE tokens SET value = ? WHERE token = ?", self._keys.resealed(sealed, self._salt + token), token
            )
            self.reencrypted += 1
        self._database.create_function("renamed", 1, lambda name: bytes.fromhex(naming.name(name.hex())))
        self._run("UPDATE identities SET name = renamed(name)")
        self._run("UPDATE reserved SET name = renamed(name)")
        header = " ".join([self._salt, *(earlier.secret.hex() for earlier in self._namings)])
        self._run("UPDATE header SET salt = ?", _ROTATED + self._keys.encrypt(header.encode(), "salt"))
        self._namings.append(naming)
        self._commit_and_scrub()

    def _commit_and_scrub(self) -> None:
        """Rewrites the file, since its pages can keep stale copies of rows that once moved."""
        self._run("COMMIT")
        self._run("VACUUM")
        self._run("BEGIN")

    def _sealed_entries(self) -> Iterator[tuple[str, bytes]]:
        last = ""
        while page := self._run("SELECT * FROM tokens WHERE token > ? ORDER BY token LIMIT ?", last, _ROWS_IN_A_PAGE):
            yield from page
            last = page[-1][0]

    def _value(self, token: str, sealed: bytes) -> str:
        return str(json.loads(self._keys.decrypt(sealed, self._salt + token)))

    def _is_reserved(self, token: str) -> bool:
        return self._has_reserved and bool(
            self._run("SELECT 1 FROM reserved WHERE name = ?", self._name("token", token))
        )

    def _name(self, kind: str, secret: str) -> bytes:
        name = self._namings[0].name(self._salt, kind, secret)
        for naming in self._namings[1:]:
            name = naming.name(name)
        return bytes.fromhex(name)

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            problem = _PROBLEMS.get(getattr(error, "sqlite_errorname", ""), f"the vault failed: {error}")
        raise VaultError(f"{self._label}: {problem}")
