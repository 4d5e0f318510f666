"""A conversation: the way out, the way back, and the tokens that join them."""

import asyncio
import secrets
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterable, Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

from presidio_co.conversation.authorship import Authorship
from presidio_co.conversation.blocks import Kind, read_block
from presidio_co.conversation.evidence import TurnEvidence
from presidio_co.conversation.guarding import guard_options, trusted_tools
from presidio_co.conversation.outgoing import Outgoing
from presidio_co.conversation.previous import Previous
from presidio_co.conversation.reply import AsyncReplyStream, OnEnd, Reply, ReplyPipeline, ReplyStream
from presidio_co.conversation.reply_scanner import ReplyScanner
from presidio_co.conversation.restoring import Restorer
from presidio_co.errors import NotInVault, VaultError
from presidio_co.limits import check_text
from presidio_co.masking.tenant import Tenant
from presidio_co.numeric_guard.stream import StreamVerifier
from presidio_co.numeric_guard.verification import count_figures
from presidio_co.recognizers.names.directory import Contacts
from presidio_co.tally import Tally
from presidio_co.vault.base import Vault

_MOST_RECENT_RESULTS = 64


class Conversation:
    """`Protector.conversation` makes one. All that it remembers is in the vault, so any process can resume it."""

    def __init__(
        self,
        tenant: Tenant,
        vault: Vault,
        id: str | None,
        *,
        contacts: Contacts | None,
        context: str | None,
        create: bool,
        subject: str | None = None,
    ) -> None:
        self.id = secrets.token_urlsafe(18) if id is None else id
        self._tenant, self._vault, self._ends_on_close = tenant, vault, id is None
        self._profile = tenant.profile(context)
        self._directories = tenant.directories(contacts)
        try:
            self._store = vault.open(tenant.policy.tenant, self.id, create=create, subject=subject)
        except VaultError as error:
            if not isinstance(error, NotInVault):
                tenant.audit("open", Tally(failed=True))
            raise
        self._evidence = TurnEvidence(self._store, self._profile.settings.guard)
        self._recent: deque[object] = deque(maxlen=_MOST_RECENT_RESULTS)
        self._streaming: ReplyPipeline | None = None
        self._shown_while_streaming = False

    def protect(self, text_or_messages: Any, *, request_id: str | None = None) -> Any:
        """The same shape back, safe to send: text, a message, a list of messages, or a tool's result."""
        with self._audited("protect", request_id) as tally:
            protected = self._outgoing(tally).protect(text_or_messages)
            passages = self._evidence.add_protected(protected)
            if self._streaming:
                self._streaming.learn(self._store.issued(), [each for each in passages if each.source != "user"])
            return protected

    def block(
        self, rows: Any, kind: Kind = "table", *, columns: Sequence[str] | None = None, request_id: str | None = None
    ) -> dict[str, Any]:
        """What to tell the model of rows that only the reader sees. The rows and their count ground the next reply."""
        with self._audited("block", request_id) as tally:
            block = read_block(rows, kind, columns)
            # A pivot table has its customers in the header.
            names = self._outgoing(tally).protect([{name: None} for name in block.columns])
            passages = self._evidence.add_block(block.rows)
            if self._streaming:
                self._streaming.learn(self._store.issued(), passages)
                self._shown_while_streaming = True
            return {"type": kind, "columns": [name for (name,) in names], "row_count": len(block.rows)}

    def reply(
        self,
        text: str,
        *,
        tool_inputs: Iterable[object] = (),
        tool_results: Iterable[object] = (),
        language: str | None = None,
        request_id: str | None = None,
    ) -> Reply:
        """Strips reasoning, verifies figures and restores tokens, and so ends the turn."""
        with self._audited("reply", request_id) as tally:
            check_text(text)
            pipeline = self._start_reply(tool_inputs, tool_results, language, whole=True)
            try:
                pipeline.feed(text, last=True)
            finally:
                reply = self._end_reply(pipeline, tally)
            return reply

    def reply_stream(
        self,
        chunks: Iterable[str | None],
        *,
        tool_inputs: Iterable[object] = (),
        tool_results: Iterable[object] = (),
        language: str | None = None,
        request_id: str | None = None,
    ) -> ReplyStream:
        """`reply` for a text that arrives in pieces. The stream's `reply` has the history once it has ended."""

        def run(on_end: OnEnd) -> Generator[str, None, None]:
            with self._audited("reply", request_id) as tally:
                pipeline = self._start_reply(tool_inputs, tool_results, language)
                try:
                    yield ""
                    yield from filter(None, (pipeline.feed(chunk) for chunk in chunks if chunk is not None))
                    yield from filter(None, [pipeline.feed("", last=True)])
                finally:
                    on_end(self._end_reply(pipeline, tally))

        return ReplyStream(run)

    def areply_stream(
        self,
        chunks: AsyncIterable[str | None],
        *,
        tool_inputs: Iterable[object] = (),
        tool_results: Iterable[object] = (),
        language: str | None = None,
        request_id: str | None = None,
    ) -> AsyncReplyStream:
        """`reply_stream` for asyncio. The vault is reached from a thread, so it never stalls the loop."""

        async def run(on_end: OnEnd) -> AsyncGenerator[str, None]:
            with self._audited("reply", request_id) as tally:
                pipeline = await asyncio.to_thread(self._start_reply, tool_inputs, tool_results, language)
                try:
                    yield ""
                    async for chunk in chunks:
                        if chunk is not None and (text := pipeline.feed(chunk)):
                            yield text
                    if text := pipeline.feed("", last=True):
                        yield text
                finally:
                    await asyncio.to_thread(lambda: on_end(self._end_reply(pipeline, tally)))

        return AsyncReplyStream(run)

    def restore(self, text_or_json: Any, *, request_id: str | None = None) -> Any:
        """Tokens back to values, in text, a record or JSON in a string, such as a tool's arguments."""
        with self._audited("restore", request_id) as tally:
            restorer = Restorer(self._store.issued().get)
            restored = restorer.restore(text_or_json)
            tally.unknown_tokens = restorer.unknown
            return restored

    def delete(self, *, request_id: str | None = None) -> None:
        """Removes the conversation from the vault, for every process."""
        with self._audited("delete", request_id) as tally:
            tally.deleted = int(self._vault.delete(self._tenant.policy.tenant, self.id))

    def close(self) -> None:
        """Deletes a conversation that was opened without an id. One with an id lives on until it expires."""
        self._recent.clear()
        if self._ends_on_close:
            self._vault.delete(self._tenant.policy.tenant, self.id)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Conversation(tenant={self._tenant.policy.tenant!r})"

    @contextmanager
    def _audited(self, operation: str, request_id: str | None) -> Iterator[Tally]:
        tally = Tally()
        with self._tenant.audited(operation, tally, request_id):
            yield tally

    def _outgoing(self, tally: Tally) -> Outgoing:
        return Outgoing(self._profile, self._directories, self._store, self._recent, tally)

    def _start_reply(
        self, tool_inputs: object, tool_results: object, language: str | None, *, whole: bool = False
    ) -> ReplyPipeline:
        self._streaming = self._open_turn(tool_inputs, tool_results, language)(whole=whole)
        return self._streaming

    def _open_turn(
        self, tool_inputs: object, tool_results: object, language: str | None
    ) -> Callable[..., ReplyPipeline]:
        """Reads the vault once, for however many texts the model writes."""
        settings, issued = self._profile.settings, self._store.issued()
        given, options = trusted_tools(settings, tool_inputs, tool_results), guard_options(settings, language)
        passages = self._evidence.for_reply(given)
        # The guard may refuse the evidence, which must not use up what was waiting.
        guards = [StreamVerifier(passages, options)]
        self._evidence.start_reply(given)

        def pipeline(*, whole: bool) -> ReplyPipeline:
            guard = guards.pop() if guards else StreamVerifier(passages, options)
            scanner = ReplyScanner(self._profile, self._directories, issued) if settings.scan_replies else None
            return ReplyPipeline(settings, scanner, guard, issued, whole=whole)

        return pipeline

    def _end_reply(self, pipeline: ReplyPipeline, tally: Tally) -> Reply:
        reply = pipeline.reply()
        if pipeline.scanner:
            tally.add(pipeline.scanner.tally)
        count_figures(pipeline.guard, tally)
        tally.unknown_tokens = reply.unknown_tokens
        if pipeline.guard.blocks:
            self._evidence.reopen_turn()
        elif self._shown_while_streaming:
            self._evidence.end_turn()
        self._streaming, self._shown_while_streaming = None, False
        if reply.history:
            self._evidence.add_reply(reply.history)
            Previous.load(self._store).after_assistant(reply.history).save(self._store)
        authorship = Authorship(self._store, self._recent)
        authorship.note_reply(reply)
        authorship.save()
        return reply
