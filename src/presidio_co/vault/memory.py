"""The default vault: one process's memory."""

import itertools
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from presidio_co.errors import InputError, VaultError
from presidio_co.vault.base import (
    DEFAULT_TTL,
    MOST_SUBJECTS,
    Store,
    check_id,
    check_subject,
    check_ttl,
    not_in_vault,
    too_many_subjects,
)
from presidio_co.vault.cipher import Naming
from presidio_co.vault.token_map import TokenMap

_ENTRY_OVERHEAD = 200
"""Roughly the bytes that Python spends on an entry besides its characters."""

_Key = tuple[str, str]


@dataclass(slots=True, repr=False, eq=False)
class _Contents:
    expires: float
    size: int = 0
    tokens: TokenMap = field(default_factory=TokenMap)
    notes: dict[str, set[str]] = field(default_factory=dict)
    subjects: set[str] = field(default_factory=set)
    identity: int = field(default_factory=itertools.count().__next__)


class MemoryVault:
    """A conversation expires `ttl` seconds after its last use. Past either bound, the longest idle one goes early."""

    def __init__(
        self, *, ttl: float = DEFAULT_TTL, max_conversations: int = 50_000, max_bytes: int = 256 * 1024 * 1024
    ) -> None:
        check_ttl(ttl)
        if max_conversations < 1 or max_bytes < 1:
            raise InputError("max_conversations and max_bytes must be positive")
        self._ttl, self._max_conversations, self._max_bytes = ttl, max_conversations, max_bytes
        self._longest_idle_first: OrderedDict[_Key, _Contents] = OrderedDict()
        self._by_subject: dict[str, set[_Key]] = {}
        self._naming = Naming(secrets.token_bytes(32))
        self._size = 0
        self._lock = threading.Lock()

    def open(self, tenant: str, id: str, *, create: bool = True, subject: str | None = None) -> Store:
        check_id(id)
        name = None if subject is None else self._name_of(tenant, subject)
        with self._lock:
            contents = self._renewed((tenant, id))
            if contents is None:
                if not create:
                    raise not_in_vault()
                contents = self._longest_idle_first[tenant, id] = _Contents(time.monotonic() + self._ttl)
            if name and name not in contents.subjects:
                self._add_subject((tenant, id), contents, name)
            self._evict()
            return MemoryStore(self, ((tenant, id), contents.identity))

    def delete(self, tenant: str, id: str) -> bool:
        check_id(id)
        with self._lock:
            if contents := self._renewed((tenant, id)):
                self._drop((tenant, id))
            return contents is not None

    def erase(self, tenant: str, subject: str) -> int:
        name = self._name_of(tenant, subject)
        with self._lock:
            self._evict()
            keys = list(self._by_subject.get(name, ()))
            for key in keys:
                self._drop(key)
            return len(keys)

    def __repr__(self) -> str:
        return f"MemoryVault({len(self._longest_idle_first)} conversations)"

    @contextmanager
    def _using(self, key: _Key, identity: int, room: int = 0) -> Iterator[_Contents]:
        with self._lock:
            contents = self._renewed(key)
            if contents is None or contents.identity != identity:
                raise not_in_vault()
            size = contents.size
            if size + room > self._max_bytes:
                raise VaultError(f"the vault is full: one conversation may not pass max_bytes ({self._max_bytes:,})")
            yield contents
            self._size += contents.size - size
            self._evict()

    def _renewed(self, key: _Key) -> _Contents | None:
        self._evict()
        if contents := self._longest_idle_first.get(key):
            contents.expires = time.monotonic() + self._ttl
            self._longest_idle_first.move_to_end(key)
        return contents

    def _evict(self) -> None:
        stores, now = self._longest_idle_first, time.monotonic()
        while stores and (
            next(iter(stores.values())).expires <= now
            or len(stores) > self._max_conversations
            or self._size > self._max_bytes
        ):
            self._drop(next(iter(stores)))

    def _name_of(self, tenant: str, subject: str) -> str:
        check_subject(subject)
        return self._naming.name(tenant, subject)

    def _add_subject(self, key: _Key, contents: _Contents, name: str) -> None:
        if len(contents.subjects) >= MOST_SUBJECTS:
            raise too_many_subjects()
        contents.subjects.add(name)
        self._by_subject.setdefault(name, set()).add(key)
        contents.size += _size_of([name])
        self._size += _size_of([name])

    def _drop(self, key: _Key) -> None:
        contents = self._longest_idle_first.pop(key)
        self._size -= contents.size
        for name in contents.subjects:
            self._by_subject[name].remove(key)
            if not self._by_subject[name]:
                del self._by_subject[name]


class MemoryStore:
    """It holds no values itself, so they are gone once the vault drops them."""

    def __init__(self, vault: MemoryVault, handle: tuple[_Key, int]) -> None:
        self.handle = handle
        self._using = partial(vault._using, *handle)

    def issue(self, prefix: str, identity: str, value: str) -> str:
        room = _size_of([identity, value])
        with self._using(room) as contents:
            before = contents.tokens.taken
            token = contents.tokens.issue(prefix, identity, value)
            contents.size += room * (contents.tokens.taken - before)
        return token

    def reserve(self, token: str) -> None:
        room = _size_of([token])
        with self._using(room) as contents:
            before = contents.tokens.taken
            contents.tokens.reserve(token)
            contents.size += room * (contents.tokens.taken - before)

    def lookup(self, token: str) -> str | None:
        with self._using() as contents:
            return contents.tokens.lookup(token)

    def issued(self) -> dict[str, str]:
        with self._using() as contents:
            return contents.tokens.issued()

    def add_notes(self, kind: str, notes: Collection[str], *, replace: bool = False) -> None:
        with self._using(_size_of(notes)) as contents:
            if replace:
                contents.size -= _size_of(contents.notes.pop(kind, ()))
            kept = contents.notes.setdefault(kind, set())
            contents.size += _size_of(set(notes) - kept)
            kept.update(notes)

    def notes(self, kind: str) -> set[str]:
        with self._using() as contents:
            return set(contents.notes.get(kind, ()))


def _size_of(entries: Collection[str]) -> int:
    return sum(map(len, entries)) + _ENTRY_OVERHEAD * len(entries)
