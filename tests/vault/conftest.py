import itertools
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import redis

from presidio_co import Protector, VaultError


@pytest.fixture
def server(start_redis, vault_key):
    """A server of this test's own, and a client to look inside it."""
    with start_redis() as url, redis.Redis.from_url(url) as client:
        yield url, client


class Traffic:
    """Clients that check, each turn, that every token which they ever got still means their own phone."""

    CLIENTS = 6

    def __init__(self, vaults):
        self.use(vaults)
        self.turns, self.errors, self.stopping = Counter(), [], threading.Event()

    def use(self, vaults):
        self._workers = [
            [Protector({"extends": "assistant", "tenant": f"t{client}"}, vault=vault) for vault in vaults]
            for client in range(self.CLIENTS)
        ]

    def run(self, client):
        phones = {}
        for turn in itertools.count():
            if self.stopping.wait(0.005):
                return
            # Conversations overlap, so that some begin and some go on at every moment.
            id, phone = f"{client}-{turn // 12}-{turn % 2}", f"310{client:02}{turn:05}"
            known, workers = phones.setdefault(id, {}), self._workers[client]
            try:
                chat = workers[turn // 2 % len(workers)].conversation(id, create=not known)
                assert known.setdefault(chat.protect(f"cel {phone}").removeprefix("cel "), phone) == phone
                assert chat.restore(list(known)) == list(known.values())
                self.turns[client] += 1
            except VaultError as error:
                self.errors.append(str(error))
                assert phone not in str(error)


@pytest.fixture
def traffic(eventually):
    """A context manager. Its `goes_on()` waits until every client has had more right answers."""

    @contextmanager
    def running(*vaults):
        load = Traffic(vaults)

        def goes_on():
            goal = [load.turns[client] + 14 for client in range(load.CLIENTS)]
            eventually(lambda: all(each.done() or load.turns[n] >= goal[n] for n, each in enumerate(clients)))

        load.goes_on = goes_on
        with ThreadPoolExecutor(load.CLIENTS) as pool:
            clients = [pool.submit(load.run, client) for client in range(load.CLIENTS)]
            try:
                goes_on()
                yield load
                goes_on()
            finally:
                load.stopping.set()
        for client in clients:
            client.result()

    return running
