"""What a worker and its side process say to each other. The socket has no name, so no one else can send a pickle."""

import asyncio
import pickle
import socket
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, NamedTuple, Self

from starlette.types import Message, Scope

from presidio_co.service.metrics import Increments
from presidio_co.service.request_ids import RequestId

_LENGTH_BYTES = 4


class NewPolicy(NamedTuple):
    pickled: bytes


class Start(NamedTuple):
    request: int
    tenant: str
    route: tuple[str, str]
    request_id: RequestId
    scope: Scope


class Part(NamedTuple):
    """Of a request or of its response."""

    request: int
    message: Message


class Cancel(NamedTuple):
    request: int


class End(NamedTuple):
    request: int
    is_tenant_slow: bool


class Counts(NamedTuple):
    increments: Increments


class Ready(NamedTuple):
    pass


class Channel:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def over(cls, end: socket.socket) -> Self:
        return cls(*await asyncio.open_connection(sock=end))

    def post(self, frame: tuple[Any, ...]) -> None:
        if not self._writer.is_closing():
            pickled = pickle.dumps(frame)
            self._writer.write(len(pickled).to_bytes(_LENGTH_BYTES) + pickled)

    async def send(self, frame: tuple[Any, ...]) -> None:
        """Waits while the other end is behind. If it is gone, `frames` ends."""
        self.post(frame)
        with suppress(OSError):
            await self._writer.drain()

    async def frames(self) -> AsyncIterator[Any]:
        with suppress(asyncio.IncompleteReadError, OSError):
            while True:
                length = int.from_bytes(await self._reader.readexactly(_LENGTH_BYTES))
                yield pickle.loads(await self._reader.readexactly(length))
                await asyncio.sleep(0)  # Reading what is buffered gives no one else a turn.

    def close(self) -> None:
        self._writer.close()
