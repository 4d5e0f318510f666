"""The replies of Anthropic's Messages API. Reasoning is signed, so it stays as it came."""

from presidio_co.conversation.answer import Answer, Stream
from presidio_co.integrations.providers.format import Events, Json

_FIELD_OF_DELTA = {"text_delta": "text", "input_json_delta": "partial_json"}
_QUOTED = ("cited_text", "document_title", "title", "source", "stop_sequence")


def restore(message: Json, answer: Answer) -> None:
    _quotes(message, answer)
    for block in message["content"]:
        if block.get("type") == "text":
            block["text"] = answer.text(block["text"])
        _data(block, answer)


def _data(block: Json, answer: Answer) -> None:
    if block.get("input"):
        block["input"] = answer.restore(block["input"])
    if block.get("type") == "text":
        for citation in block.get("citations") or ():
            _quotes(citation, answer)


def _quotes(holder: Json, answer: Answer) -> None:
    """The request's own words, which need no verifying."""
    holder.update({key: answer.restore(holder[key]) for key in _QUOTED if holder.get(key)})


class MessageEvents(Events):
    def __init__(self, answer: Answer) -> None:
        super().__init__(answer)
        self._open: dict[int, tuple[str, Stream]] = {}

    def rewrite(self, event: Json) -> list[Json]:
        match event.get("type"):
            case "message_start" if event["message"].get("content"):
                restore(event["message"], self._answer)
            case "content_block_start":
                _data(block := event["content_block"], self._answer)
                if block.get("type") == "text" and block.get("text"):
                    block["text"] = self._fed(event["index"], "text_delta", block["text"])
            case "content_block_delta":
                if key := _FIELD_OF_DELTA.get((delta := event["delta"])["type"]):
                    delta[key] = self._fed(event["index"], delta["type"], delta[key])
                elif delta.get("citation"):
                    _quotes(delta["citation"], self._answer)
            case "content_block_stop" if event["index"] in self._open:
                return [*self._closed(event["index"]), event]
            case "message_delta" | "message_stop":
                self.has_ended |= event["type"] == "message_stop"
                _quotes(event.get("delta", {}), self._answer)
                return [*self.rest(), event]
            case "error":
                self.has_ended = True
        return [event]

    def rest(self) -> list[Json]:
        return [event for index in list(self._open) for event in self._closed(index)]

    def _fed(self, index: int, kind: str, piece: str) -> str:
        if index not in self._open:
            answer = self._answer
            self._open[index] = kind, answer.text_stream() if kind == "text_delta" else answer.arguments_stream()
        return self._open[index][1].feed(piece)

    def _closed(self, index: int) -> list[Json]:
        kind, stream = self._open.pop(index)
        delta = {"type": kind, _FIELD_OF_DELTA[kind]: (rest := stream.feed("", last=True))}
        return [{"type": "content_block_delta", "index": index, "delta": delta}] if rest else []
