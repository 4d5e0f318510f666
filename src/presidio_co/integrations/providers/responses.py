"""The replies of OpenAI's Responses API. A stream says each text again in up to four later events."""

from collections.abc import Callable
from dataclasses import dataclass, field

from presidio_co.conversation.answer import Answer, Stream
from presidio_co.errors import InputError
from presidio_co.integrations.providers.format import Events, Json

_FIELD_OF_EVENT = {
    "response.output_text": "text",
    "response.refusal": "refusal",
    "response.function_call_arguments": "arguments",
    "response.mcp_call_arguments": "arguments",
    "response.custom_tool_call_input": "input",
}
_TEXTS = ("text", "refusal")
_ARGUMENTS = ("arguments", "input", "action", "actions", "operation")
_ECHOED = ("instructions", "metadata", "user", "safety_identifier", "prompt_cache_key", "prompt")
_ENDS = ("response.completed", "response.incomplete", "response.failed", "error")

_Place = tuple[object, int, str]
"""An item's id, a part's index, and the field."""
_Rewrite = Callable[[_Place, str], str]


def check(request: Json) -> None:
    if request.get("background") and not request.get("stream"):
        raise InputError("a background response could not be restored later; stream it, or leave `background` out")


def restore(response: Json, answer: Answer) -> None:
    if "output" not in response:
        raise KeyError
    _response(response, answer, lambda place, text: _whole(answer, place, text))


def _whole(answer: Answer, place: _Place, text: str) -> str:
    return answer.text(text) if place[2] in _TEXTS else str(answer.restore(text))


def _response(response: Json, answer: Answer, rewrite: _Rewrite) -> None:
    response.update({key: answer.restore(response[key]) for key in _ECHOED if response.get(key)})
    items = response.get("output") or ()
    for item in items:
        _item(item, answer, rewrite)
    if response.get("output_text"):
        parts = (part for item in items if item.get("type") == "message" for part in item["content"])
        response["output_text"] = "".join(part.get("text", "") for part in parts)


def _item(item: Json, answer: Answer, rewrite: _Rewrite) -> None:
    if item.get("type") == "message":
        for index, part in enumerate(item.get("content") or ()):
            _part(part, item.get("id"), index, rewrite)
    for key in filter(item.get, _ARGUMENTS):
        value = item[key]
        item[key] = rewrite((item.get("id"), 0, key), value) if isinstance(value, str) else answer.restore(value)


def _part(part: Json, item_id: object, index: int, rewrite: _Rewrite) -> None:
    if part.get("type") != "reasoning_text":
        for key in filter(part.get, _TEXTS):
            part[key] = rewrite((item_id, index, key), part[key])


@dataclass(repr=False)
class _Streamed:
    stream: Stream | None
    first_delta: Json
    shown: list[str] = field(default_factory=list)


class ResponseEvents(Events):
    def __init__(self, answer: Answer) -> None:
        super().__init__(answer)
        self._streamed: dict[_Place, _Streamed] = {}
        self._unstreamed: dict[tuple[_Place, str], str] = {}
        self._before: list[Json] = []
        self._count = 0

    def rewrite(self, event: Json) -> list[Json]:
        kind = event.get("type", "error")
        subject, _, step = kind.rpartition(".")
        self.has_ended |= kind in _ENDS
        rewrite = self._final if step == "done" or kind in _ENDS else self._so_far
        item_id, index = event.get("item_id"), event.get("content_index", 0)
        if key := _FIELD_OF_EVENT.get(subject):
            if step == "delta":
                self._delta((item_id, index, key), event)
            else:
                event[key] = rewrite((item_id, index, key), event[key])
        elif subject == "response.content_part":
            _part(event["part"], item_id, index, rewrite)
        elif subject == "response.output_item" and event.get("item"):
            _item(event["item"], self._answer, rewrite)
        elif event.get("response"):
            _response(event["response"], self._answer, rewrite)
        events, self._before = [*self._before, event], []
        return [self._numbered(each) for each in events]

    def failure(self, error: Json) -> Json:
        return self._numbered({**error["error"], **error, "type": "error", "sequence_number": 0})

    def _numbered(self, event: Json) -> Json:
        """An event that releases held text moves the later ones."""
        if "sequence_number" in event:
            event["sequence_number"] = self._count = max(self._count, event["sequence_number"])
            self._count += 1
        return event

    def _delta(self, place: _Place, event: Json) -> None:
        streamed = self._streamed.get(place)
        if streamed is None or streamed.stream is None:
            answer, key = self._answer, place[2]
            stream = answer.text_stream() if key in _TEXTS else answer.arguments_stream(is_json=key == "arguments")
            streamed = self._streamed[place] = _Streamed(stream, event)
        assert streamed.stream
        event["delta"] = streamed.stream.feed(event["delta"])
        streamed.shown.append(event["delta"])

    def _final(self, place: _Place, text: str) -> str:
        if (streamed := self._streamed.get(place)) and streamed.stream:
            if rest := streamed.stream.feed("", last=True):
                streamed.shown.append(rest)
                logprobs: Json = {"logprobs": []} if "logprobs" in streamed.first_delta else {}
                self._before.append({**streamed.first_delta, **logprobs, "delta": rest})
            streamed.stream = None
        return self._so_far(place, text)

    def _so_far(self, place: _Place, text: str) -> str:
        if place in self._streamed:
            return "".join(self._streamed[place].shown)
        if (place, text) not in self._unstreamed:
            self._unstreamed[place, text] = _whole(self._answer, place, text)
        return self._unstreamed[place, text]
