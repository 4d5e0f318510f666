"""A worker's side processes. A tenant gets one to itself while there are enough."""

import asyncio
import itertools
import multiprocessing
import pickle
import socket
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any

from starlette.exceptions import HTTPException
from starlette.types import Message, Receive, Scope, Send

from presidio_co.protector import Protector
from presidio_co.service import metrics, request_ids
from presidio_co.service.failures import log
from presidio_co.service.route import Call, Route
from presidio_co.service.settings import Settings
from presidio_co.service.side import main
from presidio_co.service.side.channel import Cancel, Channel, Counts, End, NewPolicy, Part, Ready, Start
from presidio_co.service.side.lent_vault import lend

_SCOPE_KEYS = ("type", "asgi", "method", "path", "query_string", "headers", "path_params")
_SECONDS_TO_FINISH = 1

# Forks of one process that has imported everything start quickly, and share most of their memory.
if sys.platform == "win32":
    _CONTEXT = multiprocessing.get_context("spawn")
else:
    _CONTEXT = multiprocessing.get_context("forkserver")
    _CONTEXT.set_forkserver_preload([main.__name__])


class SideProcesses:
    def __init__(self, settings: Settings) -> None:
        self._sides = [_Side(settings) for _ in range(settings.side_processes)]

    async def start(self) -> None:
        """The others start when they are needed."""
        await self._sides[0].running()

    async def close(self) -> None:
        await asyncio.gather(*(side.close() for side in self._sides))

    async def forward(
        self, route: Route, call: Call, scope: Scope, receive: Receive, send: Send, body: bytes | None = None
    ) -> None:
        """`body` is given if it has been read already."""
        tenant = call.protector.policy.tenant
        receive = receive if body is None else _replaying(body, receive)
        side = min(self._sides, key=lambda side: side.unfitness_for(tenant))
        # An open stream mostly waits, so it is better company than any other request that comes here.
        load = tenant, call.lanes.is_slow or not route.is_duplex
        side.loads[load] += 1
        side.last_tenant, side.last_used = tenant, time.monotonic()
        try:
            await (await side.running()).forward(route, call, scope, receive, send)
        finally:
            side.loads -= Counter([load])


class _Side:
    """A place for one process. One that dies is replaced by the next request."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._process: _Process | None = None
        self._starting = asyncio.Lock()
        self.loads: Counter[tuple[str, bool]] = Counter()
        self.last_tenant: str | None = None
        self.last_used = 0.0

    def unfitness_for(self, tenant: str) -> tuple[Any, ...]:
        others = [is_heavy for each, is_heavy in self.loads if each != tenant]
        return sum(others), len(others), self.last_tenant != tenant, self.last_used

    async def running(self) -> "_Process":
        async with self._starting:
            if self._process is None or self._process.has_ended:
                self._process = await _Process.started(self._settings)
            return self._process

    async def close(self) -> None:
        if self._process:
            await self._process.close()


class _Process:
    def __init__(self, process: BaseProcess, channel: Channel) -> None:
        self._process, self._channel = process, channel
        self._numbers = itertools.count()
        self._answers: dict[int, asyncio.Queue[Message | End | None]] = {}
        self._protectors: dict[str, Protector] = {}
        self._telling = asyncio.Lock()
        self._ready = asyncio.Event()
        self._is_closing = False
        self._listening = asyncio.create_task(self._listen())

    @classmethod
    async def started(cls, settings: Settings) -> "_Process":
        (ours, theirs), (lending, borrowing) = socket.socketpair(), _CONTEXT.Pipe()
        process = _CONTEXT.Process(target=main.main, args=(settings, theirs, borrowing), daemon=True)
        with theirs, borrowing:
            await asyncio.to_thread(process.start)
        started = cls(process, await Channel.over(ours))
        threading.Thread(target=lend, args=(started._protectors, lending), daemon=True).start()
        await started._ready.wait()
        return started

    @property
    def has_ended(self) -> bool:
        return self._listening.done()

    async def forward(self, route: Route, call: Call, scope: Scope, receive: Receive, send: Send) -> None:
        number, tenant = next(self._numbers), call.protector.policy.tenant
        async with self._telling:
            if self._protectors.get(tenant) is not call.protector:
                self._channel.post(NewPolicy(await asyncio.to_thread(pickle.dumps, call.protector.policy)))
                self._protectors[tenant] = call.protector
        if self.has_ended:
            raise _died()
        answers = self._answers[number] = asyncio.Queue()
        known = {key: scope[key] for key in _SCOPE_KEYS if key in scope}
        self._channel.post(Start(number, tenant, (route.method, route.path), request_ids.CURRENT.get(), known))
        uploading = asyncio.create_task(self._upload(number, receive))
        try:
            while isinstance(answer := await answers.get(), dict):
                await send(answer)
        except BaseException:
            self._channel.post(Cancel(number))
            raise
        finally:
            uploading.cancel()
        if not isinstance(answer, End):
            raise _died()
        if answer.is_tenant_slow:
            call.lanes.mark_slow()

    async def close(self) -> None:
        """Requests that were cancelled get a moment to write their audit events."""
        self._is_closing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_FINISH):
                while self._answers:
                    await asyncio.sleep(0.01)
        self._process.kill()

    async def _upload(self, number: int, receive: Receive) -> None:
        while True:
            await self._channel.send(Part(number, message := await receive()))
            if message["type"] == "http.disconnect":
                return

    async def _listen(self) -> None:
        async for frame in self._channel.frames():
            match frame:
                case Ready():
                    self._ready.set()
                case Counts(increments):
                    metrics.add(increments)
                case Part(request, message):
                    self._answers[request].put_nowait(message)
                case End(request):
                    self._answers.pop(request).put_nowait(frame)
        if not self._is_closing:
            log.error("side process %s died, perhaps for lack of memory", self._process.pid)
        self._channel.close()
        self._ready.set()
        while self._answers:
            self._answers.popitem()[1].put_nowait(None)


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def _died() -> HTTPException:
    return HTTPException(503, "the process that was answering this request died; send it again")
