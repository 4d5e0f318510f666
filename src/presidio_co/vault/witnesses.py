"""What this process last saw of each store, to tell when Redis has gone back in time."""

import threading
from collections import OrderedDict
from dataclasses import dataclass
from typing import NamedTuple

MOST_WITNESSES = 20_000


class Revision(NamedTuple):
    number: int = 0
    mark: bytes = b""
    """Tells it from the revision of the same number that another process made after a loss."""
    server: bytes = b""


@dataclass(slots=True)
class Witness:
    identity: bytes
    seen: Revision


class Witnesses:
    """They outlive a conversation's object, since a service opens a new one for each request."""

    def __init__(self) -> None:
        self._longest_idle_first: OrderedDict[str, Witness] = OrderedDict()
        self._lock = threading.Lock()

    def of(self, store: str, identity: bytes) -> Witness:
        with self._lock:
            witness = self._longest_idle_first.pop(store, None)
            if witness is None or witness.identity != identity:
                witness = Witness(identity, Revision())
            self._longest_idle_first[store] = witness
            if len(self._longest_idle_first) > MOST_WITNESSES:
                self._longest_idle_first.popitem(last=False)
            return witness

    def last_server(self, stores: list[str]) -> bytes:
        """The server that issued tokens for any of these names."""
        with self._lock:
            witnesses = filter(None, map(self._longest_idle_first.get, stores))
            return max((witness.seen for witness in witnesses), default=Revision()).server

    def forget(self, stores: list[str]) -> None:
        with self._lock:
            for store in stores:
                self._longest_idle_first.pop(store, None)
