"""One call to a model: the request that goes out, and the answer that comes back in many texts and tool calls."""

import uuid
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from presidio_co.conversation.arguments import ArgumentsStream
from presidio_co.conversation.conversation import Conversation
from presidio_co.conversation.passages import passages_in
from presidio_co.conversation.reply import ReplyPipeline
from presidio_co.conversation.requests import Request
from presidio_co.conversation.restoring import Restorer
from presidio_co.errors import InputError
from presidio_co.integrations.media import holds_media
from presidio_co.protector import Protector
from presidio_co.tally import Tally
from presidio_co.vault.memory import MemoryVault


class Stream(Protocol):
    def feed(self, piece: str, /, *, last: bool = False) -> str:
        """What people or a tool may now read."""


class Turn:
    """Without a conversation's id its tokens stay in this object, and are gone with it."""

    def __init__(self, protector: Protector, request_id: str | None = None) -> None:
        self._protector = protector
        self.request_id = request_id or str(uuid.uuid4())

    def protect(self, body: Mapping[str, Any], conversation: str | None = None, *, create: bool = True) -> Any:
        # Evidence tells a request from a tool's result by its model.
        request = Request({"model": None, **body})
        try:
            if not self._protector.policy.service.gateway.allow_media and holds_media(request.messages):
                raise InputError(
                    "images, audio and files cannot be scanned; to send them as they are, "
                    "set service.gateway.allow_media in the policy"
                )
        except InputError:
            self.refused()
            raise
        if conversation is None:
            tenant = self._protector._tenant
            self._chat = Conversation(tenant, MemoryVault(), None, contacts=None, context=None, create=True)
        else:
            self._chat = self._protector.conversation(conversation, create=create)
        self._sent = self._chat.protect(request, request_id=self.request_id)
        return {key: self._sent[key] for key in body}

    def refused(self) -> None:
        """Audits a request that was not even scanned."""
        self._protector._tenant.audit("protect", Tally(failed=True), self.request_id)

    def answer(self) -> "Answer":
        earlier, latest = (
            ([], []) if self._chat._profile.settings.guard.trust_tool_messages else passages_in(self._sent)
        )
        inputs, results = (
            [each.value for each in earlier + latest if each.source == source]
            for source in ("tool_input", "tool_result")
        )
        return Answer(self._chat, inputs, results, self.request_id)


class Answer:
    def __init__(self, chat: Conversation, tool_inputs: list[Any], tool_results: list[Any], request_id: str) -> None:
        self._chat, self._request_id = chat, request_id
        self._start: Callable[[bool], ReplyPipeline] = lambda whole: chat._start_reply(
            tool_inputs, tool_results, None, whole=whole
        )
        self._restorer = Restorer(chat._store.issued().get)
        self._texts: list[ReplyPipeline] = []

    def text(self, whole: str) -> str:
        self._texts.append(self._start(True))
        return self._texts[-1].feed(whole, last=True)

    def text_stream(self) -> Stream:
        self._texts.append(self._start(False))
        return self._texts[-1]

    def restore(self, value: Any) -> Any:
        return self._restorer.restore(value)

    def arguments_stream(self, *, is_json: bool = True) -> Stream:
        return ArgumentsStream(self._restorer, is_json=is_json)

    def end(self, *, failed: bool = False) -> None:
        total = Tally(failed)
        total.unknown_tokens = self._restorer.unknown
        for text in self._texts:
            self._chat._end_reply(text, tally := Tally())
            total.add(tally)
        self._chat._tenant.audit("reply", total, self._request_id)
