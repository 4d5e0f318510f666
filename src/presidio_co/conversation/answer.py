"""A model's whole answer, which may hold several texts and tool calls, each whole or in pieces."""

from typing import Any, Protocol

from presidio_co.conversation.arguments import ArgumentsStream
from presidio_co.conversation.conversation import Conversation
from presidio_co.conversation.passages import passages_in
from presidio_co.conversation.reply import ReplyPipeline
from presidio_co.conversation.restoring import Restorer
from presidio_co.tally import Tally


class Stream(Protocol):
    def feed(self, piece: str, /, *, last: bool = False) -> str:
        """What people or a tool may now read."""


class Answer:
    """Its evidence includes the tool calls and results of the request. Only its start and its end reach the vault."""

    def __init__(self, chat: Conversation, protected_request: object, request_id: str) -> None:
        self._chat, self._request_id = chat, request_id
        is_counted_already = chat._profile.settings.guard.trust_tool_messages
        earlier, latest = ([], []) if is_counted_already else passages_in(protected_request)
        inputs = [each.value for each in earlier + latest if each.source == "tool_input"]
        results = [each.value for each in earlier + latest if each.source == "tool_result"]
        self._pipeline = chat._open_turn(inputs, results, None)
        self._restorer = Restorer(chat._store.issued().get)
        self._texts: list[ReplyPipeline] = []

    def text(self, whole: str) -> str:
        self._texts.append(self._pipeline(whole=True))
        return self._texts[-1].feed(whole, last=True)

    def text_stream(self) -> Stream:
        self._texts.append(self._pipeline(whole=False))
        return self._texts[-1]

    def restore(self, value: Any) -> Any:
        return self._restorer.restore(value)

    def arguments_stream(self, *, is_json: bool = True) -> Stream:
        return ArgumentsStream(self._restorer, is_json=is_json)

    def end(self, *, failed: bool = False) -> None:
        with self._chat._audited("reply", self._request_id) as total:
            total.failed, total.unknown_tokens = failed, self._restorer.unknown
            for text in self._texts:
                self._chat._end_reply(text, tally := Tally())
                total.add(tally)
