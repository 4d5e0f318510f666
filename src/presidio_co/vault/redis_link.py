"""Runs the vault's scripts on any kind of client. Calls wait their turn, and every failure is a `VaultError`."""

import hashlib
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from redis import RedisCluster, exceptions
from redis.client import NEVER_DECODE
from redis.crc import key_slot

from presidio_co.errors import InputError, VaultError
from presidio_co.vault.redis_clients import Client, target_of
from presidio_co.vault.redis_scripts import SCRIPTS, Argument

MOST_CONNECTIONS = 32
SECONDS_TO_WAIT_FOR_A_CONNECTION = 30
SECONDS_TO_WAIT_FOR_REPLICAS = 2

Result = TypeVar("Result")

_DIGESTS = {name: hashlib.sha1(source.encode()).hexdigest() for name, source in SCRIPTS.items()}
# A client shared with other code may ask for text, and ciphertext is none.
_AS_BYTES: dict[str, Any] = {NEVER_DECODE: True}
_HINTS: dict[type[Exception], str] = {
    exceptions.AuthenticationError: "check the user and the password",
    exceptions.MovedError: "it is a Cluster, whose URL starts with redis+cluster://",
    exceptions.NoPermissionError: "its user lacks a command or the keys presidio-co:*",
    exceptions.OutOfMemoryError: "it is full",
    exceptions.ReadOnlyError: "it is a replica",
}


class Link:
    def __init__(self, url_or_client: object, wait_for_replicas: int | None) -> None:
        self._connect, in_url = target_of(url_or_client)
        self.replicas = in_url if wait_for_replicas is None else wait_for_replicas
        if self.replicas < 0:
            raise InputError("wait_for_replicas cannot be negative")
        self._client: Client | None = None
        self._turns = threading.BoundedSemaphore(MOST_CONNECTIONS)

    def run(self, script: str, keys: Sequence[str], args: Sequence[Argument]) -> Any:
        def evaluate(client: Any) -> Any:
            try:
                return client.execute_command("EVALSHA", _DIGESTS[script], len(keys), *keys, *args, **_AS_BYTES)
            except exceptions.NoScriptError:
                # SCRIPT LOAD would go to every node of a Cluster, and fail while any is down.
                return client.execute_command("EVAL", SCRIPTS[script], len(keys), *keys, *args, **_AS_BYTES)

        return self._in_turn(evaluate)

    def run_on_replicas(self, script: str, keys: Sequence[str], args: Sequence[Argument]) -> Any:
        """Returns once the replicas have the script's writes, and so every earlier one."""

        def evaluate(client: Any) -> Any:
            if isinstance(client, RedisCluster):
                primary = client.nodes_manager.get_node_from_slot(key_slot(keys[0].encode()))
                client = client.get_redis_connection(primary)
            # WAIT speaks of its own connection's writes, and a pipeline keeps to one.
            with client.pipeline(transaction=False) as pipeline:
                pipeline.execute_command("EVAL", SCRIPTS[script], len(keys), *keys, *args, **_AS_BYTES)
                pipeline.execute_command("WAIT", self.replicas, SECONDS_TO_WAIT_FOR_REPLICAS * 1000)
                return pipeline.execute()

        answer, confirmed = self._in_turn(evaluate)
        if confirmed < self.replicas:
            raise VaultError(f"{confirmed} of the {self.replicas} replicas that the vault waits for confirmed a write")
        return answer

    def keys(self, pattern: str) -> Iterator[str]:
        found = self._in_turn(lambda client: set(client.scan_iter(match=pattern, count=1000)))
        return (key.decode() if isinstance(key, bytes) else key for key in found)

    def _in_turn(self, call: Callable[[Client], Result]) -> Result:
        deadline = time.monotonic() + SECONDS_TO_WAIT_FOR_A_CONNECTION
        while (left := deadline - time.monotonic()) > 0 and self._turns.acquire(timeout=left):
            try:
                self._client = self._client or self._connect()
                return call(self._client)
            except exceptions.MaxConnectionsError:
                # The pool is smaller than our turns, or other code is using it.
                time.sleep(0.005)
                continue
            except Exception as error:
                # Not only Redis's own: in a failover, a client closes sockets under its other threads.
                kind = type(error)
            finally:
                self._turns.release()
            # Redis only ever sees ciphertext, but some of its errors quote the arguments that names derive from.
            hint = f": {_HINTS[kind]}" if kind in _HINTS else ""
            raise VaultError(f"the Redis vault did not answer or refused ({kind.__name__}){hint}")
        raise VaultError(f"no connection to the Redis vault came free in {SECONDS_TO_WAIT_FOR_A_CONNECTION} seconds")
