"""The replies of OpenAI's Chat Completions."""

from collections import defaultdict
from collections.abc import Iterator

from presidio_co.conversation.answer import Answer, Stream
from presidio_co.integrations.providers.format import Events, Json

_TEXTS = ("content", "refusal")
_Slot = tuple[str, int | None]
"""A kind of text or of call, and a tool call's index."""
_FIELD_OF_CALL = {"function": "arguments", "custom": "input", "function_call": "arguments"}


def restore(reply: Json, answer: Answer) -> None:
    for choice in reply["choices"]:
        for (kind, _), holder, key in _pieces(choice["message"]):
            holder[key] = answer.text(holder[key]) if kind in _TEXTS else answer.restore(holder[key])


def _pieces(message: Json) -> Iterator[tuple[_Slot, Json, str]]:
    """Where a message, or a delta, has text or arguments."""
    for kind in _TEXTS:
        if isinstance(content := message.get(kind), list):
            yield from (((kind, None), part, "text") for part in content if part.get("text"))
        elif content:
            yield (kind, None), message, kind
    calls = [(call.get("index", at), call) for at, call in enumerate(message.get("tool_calls") or ())]
    for index, call in [(None, message), *calls]:
        for kind, key in _FIELD_OF_CALL.items():
            if call.get(kind) and call[kind].get(key):
                yield (kind, index), call[kind], key


class Chunks(Events):
    def __init__(self, answer: Answer) -> None:
        super().__init__(answer)
        self._open: defaultdict[int, dict[_Slot, Stream]] = defaultdict(dict)
        self._envelope: Json = {}

    def rewrite(self, event: Json) -> list[Json]:
        if event.get("error"):
            self.has_ended = True
            return [event]
        self._envelope = {key: event[key] for key in ("id", "object", "created", "model") if key in event}
        before = [chunk for choice in event.get("choices") or () for chunk in self._choice(choice)]
        return [*before, event]

    def rest(self) -> list[Json]:
        return [chunk for index in list(self._open) for chunk in self._closed(index, list(self._open[index]))]

    def _choice(self, choice: Json) -> list[Json]:
        """Returns the chunks that must come before this one."""
        index, delta = choice.get("index", 0), choice.get("delta") or {}
        streams, pieces, before = self._open[index], list(_pieces(delta)), []
        if (delta.get("tool_calls") or delta.get("function_call")) and not any(map(delta.get, _TEXTS)):
            before = self._closed(index, [slot for slot in streams if slot[0] in _TEXTS])
        for slot, holder, key in pieces:
            if slot not in streams:
                streams[slot] = self._stream(slot[0])
            piece = holder[key]
            holder[key] = streams[slot].feed(piece) if isinstance(piece, str) else self._answer.restore(piece)
        if choice.get("finish_reason"):
            # Many clients stop reading at the reason, so it comes alone.
            if pieces:
                before.append(self._chunk(index, delta))
                choice["delta"] = {}
            before += self._closed(index, list(streams))
            del self._open[index]
            self.has_ended = not self._open
        elif pieces:
            self.has_ended = False
        return before

    def _stream(self, kind: str) -> Stream:
        return self._answer.text_stream() if kind in _TEXTS else self._answer.arguments_stream(is_json=kind != "custom")

    def _closed(self, index: int, slots: list[_Slot]) -> list[Json]:
        chunks = []
        for kind, call in slots:
            if rest := self._open[index].pop((kind, call)).feed("", last=True):
                delta: Json = {kind: rest if kind in _TEXTS else {_FIELD_OF_CALL[kind]: rest}}
                chunks.append(self._chunk(index, delta if call is None else {"tool_calls": [{"index": call, **delta}]}))
        return chunks

    def _chunk(self, index: int, delta: Json) -> Json:
        return {**self._envelope, "choices": [{"index": index, "delta": delta, "finish_reason": None}]}
