"""The routes of a conversation. The client chooses its id, and `protect` starts it."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import asdict
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from presidio_co.conversation.conversation import Conversation
from presidio_co.conversation.reply import Reply
from presidio_co.service.json_lines import JsonLinesResponse, lines_of, parse_line
from presidio_co.service.route import Access, Call, Route
from presidio_co.service.shapes import (
    Chunk,
    Content,
    EraseRequest,
    EraseResult,
    ProtectRequest,
    ReplyRequest,
    ReplyResult,
    RestoreRequest,
    StreamEnd,
)
from presidio_co.service.wire import SMALL_BODY_BYTES


def protect(call: Call, body: ProtectRequest) -> dict[str, Any]:
    """Make text, messages or data safe to send to the model. An id that is not live starts a conversation."""
    chat = call.protector.conversation(
        call.path["id"], contacts=body.names or None, context=body.context, create=body.create, subject=body.subject
    )
    return {field: chat.protect(value) for field, value in body.given.items()}


def reply(call: Call, body: ReplyRequest) -> dict[str, Any]:
    """Strip the model's reasoning, remove its ungrounded figures and restore the tokens."""
    return _as_json(_resumed(call, body.context).reply(body.text, **_turn(body)))


async def reply_stream(call: Call, request: Request) -> Response:
    """`reply` in JSON Lines, both ways. The first line is the body below, and each later one is `{"text": ...}`.

    Each line of the response has the `text` that is now safe to show. The last has `done`, or else `error`.
    """
    lines = lines_of(request)
    first = await parse_line(ReplyRequest, await anext(lines, b""))
    chat = await call.lanes.in_a_thread(0, _resumed, call, first.context)

    async def texts() -> AsyncIterator[str]:
        yield first.text
        async for line in lines:
            yield (await parse_line(Chunk, line)).text or ""

    async def records() -> AsyncIterator[dict[str, Any]]:
        stream = chat.areply_stream(_taking_turns(texts()), **_turn(first))
        async for text in stream:
            yield {"text": text}
        yield _as_json(stream.reply) | {"text": "", "done": True}

    return JsonLinesResponse(records())


def restore(call: Call, body: RestoreRequest) -> dict[str, Any]:
    """Turn this conversation's tokens back into values, such as in a tool's arguments. Figures are not verified."""
    chat = _resumed(call)
    return {field: chat.restore(value) for field, value in body.given.items()}


def delete(call: Call, body: None) -> Response:
    """Forget the conversation and its values."""
    _resumed(call).delete()
    return Response(status_code=204)


def erase(call: Call, body: EraseRequest) -> dict[str, Any]:
    """Forget every conversation of this tenant that named the subject."""
    return {"deleted": call.protector.erase(body.subject)}


def _resumed(call: Call, context: str | None = None) -> Conversation:
    return call.protector.conversation(call.path["id"], context=context, create=False)


def _as_json(reply: Reply) -> dict[str, Any]:
    return asdict(reply) | {"figures": [figure._asdict() for figure in reply.figures]}


def _turn(body: ReplyRequest) -> dict[str, Any]:
    return {"tool_inputs": body.tool_inputs, "tool_results": body.tool_results, "language": body.language}


async def _taking_turns(texts: AsyncIterator[str]) -> AsyncIterator[str]:
    """A stream is verified on the event loop, so it goes in short pieces with other requests in between."""
    async for text in texts:
        for start in range(0, len(text), SMALL_BODY_BYTES):
            yield text[start : start + SMALL_BODY_BYTES]
            await asyncio.sleep(0)


_PATH = "/conversations/{id}"
ROUTES = [
    Route("POST", f"{_PATH}/protect", protect, Access.RESTORING, ProtectRequest, Content),
    Route("POST", f"{_PATH}/reply", reply, Access.RESTORING, ReplyRequest, ReplyResult),
    Route(
        "POST", f"{_PATH}/reply/stream", reply_stream, Access.RESTORING, ReplyRequest, Chunk | StreamEnd, streams=True
    ),
    Route("POST", f"{_PATH}/restore", restore, Access.RESTORING, RestoreRequest, Content),
    Route("DELETE", _PATH, delete, Access.RESTORING, None, None),
    Route("POST", "/erase", erase, Access.RESTORING, EraseRequest, EraseResult),
]
