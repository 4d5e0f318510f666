"""The side process itself. It answers as its worker would, with the policies that the worker sends."""

import asyncio
import logging.config
import multiprocessing
import os
import pickle
import signal
import socket
import sys
import threading
from collections import Counter, defaultdict
from functools import partial
from multiprocessing.connection import Connection

from starlette.requests import Request
from starlette.types import Message

from presidio_co.audit import Event
from presidio_co.protector import Protector
from presidio_co.service import metrics, request_ids
from presidio_co.service.answering import answer, respond
from presidio_co.service.gateway import Gateway
from presidio_co.service.lanes import Lanes
from presidio_co.service.route import Call
from presidio_co.service.runtime import LOGGING, ROUTES, audit_sink, redis_vault, warm_up
from presidio_co.service.settings import Settings
from presidio_co.service.side.channel import Cancel, Channel, Counts, End, NewPolicy, Part, Ready, Start
from presidio_co.service.side.lent_vault import LentVault

_NICENESS = 5
_PIECE_BYTES = 64 * 1024


def main(settings: Settings, end: socket.socket, vault_pipe: Connection) -> None:
    # A signal to the whole group must let requests drain. The worker says when to go.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_exit_with_worker, daemon=True).start()
    logging.config.dictConfig(LOGGING)
    warm_up()
    if sys.platform != "win32":
        os.nice(_NICENESS)
    asyncio.run(_Side(settings, vault_pipe).serve(end))


def _exit_with_worker() -> None:
    if worker := multiprocessing.parent_process():
        worker.join()
        os._exit(1)


class _Side:
    def __init__(self, settings: Settings, vault_pipe: Connection) -> None:
        vault = redis_vault(settings) or LentVault(vault_pipe)
        self._build = partial(Protector, audit=audit_sink(settings, self._count), vault=vault)
        self._routes = {(route.method, route.path): route for route in (*ROUTES, *Gateway().routes)}
        self._protectors: dict[str, Protector] = {}
        self._lanes: defaultdict[str, Lanes] = defaultdict(Lanes)
        self._running: dict[int, tuple[asyncio.Task[None], asyncio.Queue[Message]]] = {}
        self._increments: Counter[tuple[str, ...]] = Counter()
        self._counting = threading.Lock()

    async def serve(self, end: socket.socket) -> None:
        self._channel = await Channel.over(end)
        self._channel.post(Ready())
        async for frame in self._channel.frames():
            match frame:
                case NewPolicy(pickled):
                    protector = self._build(pickle.loads(pickled))
                    self._protectors[protector.policy.tenant] = protector
                case Start(request, tenant, _, _, scope):
                    call = Call(self._protectors[tenant], scope["path_params"], self._lanes[tenant])
                    parts: asyncio.Queue[Message] = asyncio.Queue()
                    task = asyncio.create_task(self._answer(frame, call, Request(scope, parts.get)))
                    task.add_done_callback(partial(self._end, request, call.lanes))
                    self._running[request] = task, parts
                case Part(request, message) if request in self._running:
                    self._running[request][1].put_nowait(message)
                case Cancel(request) if request in self._running:
                    self._running[request][0].cancel()

    async def _answer(self, start: Start, call: Call, request: Request) -> None:
        async def send(message: Message) -> None:
            self._report_counts()
            body = message.get("body", b"")
            # In pieces, since the worker's loop reads each one whole.
            *pieces, last = (body[at : at + _PIECE_BYTES] for at in range(0, len(body) or 1, _PIECE_BYTES))
            for piece in pieces:
                await self._channel.send(Part(start.request, {**message, "body": piece, "more_body": True}))
            await self._channel.send(Part(start.request, {**message, "body": last} if pieces else message))

        request_ids.CURRENT.set(start.request_id)
        route = self._routes[start.route]
        await respond(route, request, send, answer(route, call, request))

    def _end(self, request: int, lanes: Lanes, task: object) -> None:
        del self._running[request]
        self._report_counts()
        self._channel.post(End(request, lanes.is_slow))

    def _count(self, event: Event) -> None:
        with self._counting:
            self._increments.update(metrics.increments_of(event))

    def _report_counts(self) -> None:
        with self._counting:
            increments, self._increments = self._increments, Counter()
        if increments:
            self._channel.post(Counts(increments))
