"""One call to a model, for the gateway, `wrap` and the middleware: its request goes out, and an answer comes back."""

import uuid
from collections.abc import Mapping
from typing import Any

from presidio_co.conversation.answer import Answer
from presidio_co.conversation.conversation import Conversation
from presidio_co.conversation.requests import Request
from presidio_co.errors import InputError
from presidio_co.integrations.media import holds_media
from presidio_co.protector import Protector
from presidio_co.tally import Tally
from presidio_co.vault.memory import MemoryVault


class Turn:
    """Without a conversation's id its tokens stay in this object, and are gone with it."""

    def __init__(self, protector: Protector, request_id: str | None = None) -> None:
        self._protector = protector
        self._request_id = request_id or str(uuid.uuid4())

    def protect(
        self,
        body: Mapping[str, Any],
        conversation: str | None = None,
        *,
        create: bool = True,
        subject: str | None = None,
    ) -> Any:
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
            self._chat = self._protector.conversation(conversation, create=create, subject=subject)
        self._sent = self._chat.protect(request, request_id=self._request_id)
        return {key: self._sent[key] for key in body}

    def refused(self) -> None:
        """Audits a request that was not even scanned."""
        self._protector._tenant.audit("protect", Tally(failed=True), self._request_id)

    def answer(self) -> Answer:
        return Answer(self._chat, self._sent, self._request_id)
