"""The way back: strip reasoning, verify figures, restore tokens."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable, Generator, Iterator, Mapping
from dataclasses import dataclass, field

from presidio_co.conversation.reasoning import ReasoningFilter
from presidio_co.conversation.reply_scanner import ReplyScanner
from presidio_co.conversation.restoring import Restorer, TokenStream
from presidio_co.errors import Blocked, InputError, LimitError
from presidio_co.limits import MAX_TEXT_LENGTH, check_text
from presidio_co.numeric_guard.sources import Passage
from presidio_co.numeric_guard.stream import ENTITY, StreamVerifier
from presidio_co.numeric_guard.verdicts import CheckedFigure
from presidio_co.policy.model import Settings


@dataclass(frozen=True, slots=True)
class Reply:
    """One verified reply."""

    text: str = field(repr=False)
    """For people: the values are restored."""
    history: str = field(repr=False)
    """For the model: it keeps its tokens."""
    replaced: int
    """How many figures became `…` or, under `monitor`, would have."""
    unknown_tokens: int
    """How many tokens stayed because this conversation never issued them."""
    figures: tuple[CheckedFigure, ...] = field(default=(), repr=False, compare=False)
    """Each figure with its place in `text`, its status, and its source or calculation."""


class ReplyPipeline:
    """A whole reply is a stream of one chunk, so the two cannot drift apart."""

    def __init__(
        self,
        settings: Settings,
        scanner: ReplyScanner | None,
        guard: StreamVerifier,
        issued: Mapping[str, str],
        *,
        whole: bool,
    ) -> None:
        self.scanner, self.guard = scanner, guard
        self._is_guarded = settings.guard.enabled
        self._issued = issued
        self._reasoning = ReasoningFilter(starts_in_reasoning=settings.starts_in_reasoning, whole=whole)
        # Tokens are respelled first, or the guard would take the 1 of `[TEL 1]` for a figure.
        self._respell = TokenStream({token: token for token in issued})
        self._restore = TokenStream(issued)
        self._length = 0
        self._history: list[str] = []
        self._text: list[str] = []

    def learn(self, issued: Mapping[str, str], passages: list[Passage]) -> None:
        """A tool that runs in the middle of a stream brings new tokens and evidence."""
        self.guard.learn(passages)
        if self.scanner:
            self.scanner.use(issued)
        self._issued = issued
        self._respell.use({token: token for token in issued})
        self._restore.use(issued)

    def feed(self, chunk: str, *, last: bool = False) -> str:
        """What people may now read."""
        check_text(chunk)
        self._length += len(chunk)
        if self._length > MAX_TEXT_LENGTH:
            raise LimitError(f"the reply is over the limit of {MAX_TEXT_LENGTH:,} characters")
        history = self._respell.feed(self._reasoning.feed(chunk, last=last), last=last)
        if self.scanner:  # Before the guard, which would leave part of a phone or an address.
            history = self.scanner.feed(history, last=last)
        if self._is_guarded:
            history = self.guard.feed(history, last=last)
            if self.guard.blocks:
                raise Blocked([ENTITY])
        self._text.append(self._restore.feed(history, last=last))
        self._history.append(history)
        return self._text[-1]

    def reply(self) -> Reply:
        """What has been released so far."""
        history = "".join(self._history).removesuffix(self._restore.held)
        counter = Restorer(self._issued.get)
        counter.text(history)
        moved = self._restore.moved
        figures = tuple(each._replace(start=moved(each.start), end=moved(each.end)) for each in self.guard.figures)
        return Reply("".join(self._text), history, self.guard.replaced, counter.unknown, figures)


OnEnd = Callable[[Reply], None]


class _Stream:
    """Its generator yields "" once the turn has started, before it reads a chunk."""

    def __init__(self) -> None:
        # The generator gets this list and not the stream, so that dropping a stream closes it at once.
        self._ended: list[Reply] = []
        self._started = False

    @property
    def reply(self) -> Reply:
        """The whole reply once the stream has ended; the part that was shown, if it was cut short."""
        if not self._ended:
            raise InputError("the stream has not ended; read it to its end, or close it")
        return self._ended[0]


class ReplyStream(_Stream, Iterator[str]):
    """Yields the text for people. The turn starts when the first piece is asked for."""

    def __init__(self, run: Callable[[OnEnd], Generator[str, None, None]]) -> None:
        super().__init__()
        self._pieces = run(self._ended.append)

    def __next__(self) -> str:
        self._started = True
        return next(self._pieces) or next(self._pieces)

    def close(self) -> None:
        """Ends the turn early. What was held back is dropped."""
        if not self._started:  # Or the turn's evidence would ground the next reply.
            self._started = True
            next(self._pieces)
        self._pieces.close()


class AsyncReplyStream(_Stream, AsyncIterator[str]):
    """`ReplyStream` for `async for`."""

    def __init__(self, run: Callable[[OnEnd], AsyncGenerator[str, None]]) -> None:
        super().__init__()
        self._pieces = run(self._ended.append)

    async def __anext__(self) -> str:
        self._started = True
        return await anext(self._pieces) or await anext(self._pieces)

    async def aclose(self) -> None:
        if not self._started:
            self._started = True
            await anext(self._pieces)
        await self._pieces.aclose()
