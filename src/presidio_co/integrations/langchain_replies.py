"""The way back for LangChain's messages, whole or in chunks."""

from collections.abc import Callable
from typing import Any

from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.messages.tool import tool_call_chunk

from presidio_co.conversation.answer import Answer, Stream

_TEXTS = ("text", "refusal")
_ARGUMENTS = ("args", "input", "arguments", "partial_json")

_Place = tuple[str, Any, str]
"""A block's type, its index and its field. Content that is one string has no type."""
_CALL = "tool_call_chunks"


def restored(message: AIMessage, answer: Answer) -> AIMessage:
    content = _content(
        message, lambda place, value: answer.text(value) if place[2] in _TEXTS else answer.restore(value)
    )
    calls = {
        name: [{**call, "args": answer.restore(call["args"])} for call in getattr(message, name)]
        for name in ("tool_calls", "invalid_tool_calls")
    }
    return message.model_copy(update={"content": content, "additional_kwargs": _extras(message), **calls})


def _content(message: AIMessage, rewrite: Callable[[_Place, Any], Any]) -> Any:
    def block(value: Any) -> Any:
        if isinstance(value, str):
            return value and rewrite(("", None, "text"), value)
        kind = value.get("type", "")
        keys = [kind] if kind in _TEXTS else _ARGUMENTS
        return value | {key: rewrite((kind, value.get("index"), key), value[key]) for key in keys if value.get(key)}

    return block(message.content) if isinstance(message.content, str) else list(map(block, message.content))


def _extras(message: AIMessage) -> dict[str, Any]:
    """Without the provider's own copies of the calls and of the parsed text, which would keep their tokens."""
    return {key: value for key, value in message.additional_kwargs.items() if key not in ("tool_calls", "parsed")}


class Chunks:
    def __init__(self, answer: Answer) -> None:
        self._answer = answer
        self._open: dict[_Place, Stream] = {}

    def rewrite(self, chunk: AIMessage) -> AIMessageChunk:
        if not isinstance(chunk, AIMessageChunk):  # A model that does not stream.
            return AIMessageChunk(**restored(chunk, self._answer).model_dump(exclude={"type"}))
        calls = [call | {"args": self._arguments(call["index"], call["args"])} for call in chunk.tool_call_chunks]
        kept = {name: getattr(chunk, name) for name in ("id", "name", "response_metadata", "usage_metadata")}
        content = _content(chunk, self._fed)
        return AIMessageChunk(content=content, tool_call_chunks=calls, additional_kwargs=_extras(chunk), **kept)

    def rest(self) -> list[AIMessageChunk]:
        held = ((place, stream.feed("", last=True)) for place, stream in self._open.items())
        return [_chunk(place, rest) for place, rest in held if rest]

    def _arguments(self, index: int | None, piece: str | None) -> Any:
        """A call without an index comes whole."""
        return piece and (self._answer.restore(piece) if index is None else self._fed((_CALL, index, "args"), piece))

    def _fed(self, place: _Place, piece: Any) -> Any:
        if not isinstance(piece, str):
            return self._answer.restore(piece)
        if place not in self._open:
            self._open[place] = self._answer.text_stream() if place[2] in _TEXTS else self._answer.arguments_stream()
        return self._open[place].feed(piece)


def _chunk(place: _Place, piece: str) -> AIMessageChunk:
    kind, index, key = place
    if kind == _CALL:
        return AIMessageChunk(content="", tool_call_chunks=[tool_call_chunk(args=piece, index=index)])
    position = {} if index is None else {"index": index}
    return AIMessageChunk(content=[{"type": kind, key: piece, **position}] if kind else piece)
