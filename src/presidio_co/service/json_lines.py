"""JSON Lines in both directions at once, within one HTTP request."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from presidio_co.service.failures import describe
from presidio_co.service.wire import SMALL_BODY_BYTES, Shape, chunks_of, parse
from presidio_co.text.json_bytes import to_json

JSON_LINES = "application/x-ndjson"


async def lines_of(request: Request) -> AsyncIterator[bytes]:
    """Each line as soon as it is whole. Blank ones are skipped."""
    unfinished = bytearray()
    async for chunk in chunks_of(request):
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            if line := bytes(unfinished + end).strip():
                yield line
            unfinished.clear()
        unfinished += rest
    if unfinished.strip():
        yield bytes(unfinished)


async def parse_line(shape: type[Shape], line: bytes) -> Shape:
    return await to_thread.run_sync(parse, shape, line) if len(line) > SMALL_BODY_BYTES else parse(shape, line)


class JsonLinesResponse(StreamingResponse):
    """A failure becomes the last line, since the status has been sent by then."""

    def __init__(self, records: AsyncIterator[dict[str, Any]]) -> None:
        self._records = records
        # Unbounded, because many clients read nothing until they have sent everything, and both sides would wait.
        self._lines: asyncio.Queue[bytes | None] = asyncio.Queue()
        super().__init__(self._queued(), media_type=JSON_LINES, headers={"X-Accel-Buffering": "no"})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Starlette's own version listens for a disconnect, and would swallow the rest of the request.
        async with asyncio.TaskGroup() as both:
            both.create_task(self._fill())
            both.create_task(self.stream_response(send))

    async def _fill(self) -> None:
        try:
            async for record in self._records:
                self._lines.put_nowait(to_json(record) + b"\n")
        except Exception as error:
            self._lines.put_nowait(to_json(describe(error)[1]) + b"\n")
        finally:
            self._lines.put_nowait(None)

    async def _queued(self) -> AsyncIterator[bytes]:
        while line := await self._lines.get():
            yield line
