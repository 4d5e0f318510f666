"""Protects a LangChain agent. Its state and checkpoints keep the real values; only the model's view has tokens."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.runnables.config import ensure_config, var_child_runnable_config
from pydantic import Field

from presidio_co.conversation.answer import Answer
from presidio_co.errors import InputError
from presidio_co.integrations.langchain_replies import Chunks, restored
from presidio_co.integrations.turn import Turn
from presidio_co.protector import Protector

__all__ = ["ProtectionMiddleware"]


class ProtectionMiddleware(AgentMiddleware[Any, Any, Any]):
    """The model sees tokens, tools get real values and people get verified text. List it after all other middleware."""

    def __init__(self, protector: Protector) -> None:
        self._protector = protector

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        protected, answers = self._protected(request)
        return _checked(handler(protected), answers)

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]]
    ) -> ModelResponse[Any]:
        protected, answers = await asyncio.to_thread(self._protected, request)
        return _checked(await handler(protected), answers)

    def _protected(self, request: ModelRequest[Any]) -> tuple[ModelRequest[Any], "_Answers"]:
        if _leaves_history_out(request):
            raise InputError("the middleware needs the whole history each turn; turn off use_previous_response_id")
        turn, system = Turn(self._protector), [request.system_message] if request.system_message else []
        messages = turn.protect({"messages": [*system, *request.messages]})["messages"]
        answers = _Answers(turn)
        stand_in = _StandIn(behind=request.model, answers=answers, profile=request.model.profile, cache=False)
        protected = request.override(
            model=stand_in, system_message=messages[0] if system else None, messages=messages[len(system) :]
        )
        return protected, answers


def _leaves_history_out(request: ModelRequest[Any]) -> bool:
    """What the provider remembered would hold tokens that this call numbers afresh."""
    is_chained = getattr(request.model, "use_previous_response_id", False)
    return bool(is_chained or request.model_settings.get("previous_response_id"))


class _Answers:
    """Later middleware may ask the model more than once."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.was_answered = False

    @contextmanager
    def one(self) -> Iterator[Answer]:
        answer, failed = self._turn.answer(), False
        try:
            yield answer
            self.was_answered = True
        except Exception:
            failed = True
            raise
        finally:
            answer.end(failed=failed)


def _checked(response: ModelResponse[Any], answers: _Answers) -> ModelResponse[Any]:
    """If later middleware chose another model, that one read tokens too, but nothing has restored its reply."""
    if answers.was_answered:
        return response
    if response.structured_response is not None:
        raise InputError("list ProtectionMiddleware last: another middleware replaced the model that it protects")
    with answers.one() as answer:
        return ModelResponse(
            [restored(each, answer) if isinstance(each, AIMessage) else each for each in response.result]
        )


class _StandIn(BaseChatModel):
    """Answers for the model, so that streams, traces and structured output all get the restored reply."""

    behind: Any = Field(exclude=True, repr=False)
    answers: _Answers = Field(exclude=True, repr=False)

    @property
    def _llm_type(self) -> str:
        return str(self.behind._llm_type)

    @property
    def model_name(self) -> str:
        """The agent reads it to choose how it asks for structured output."""
        names = (getattr(self.behind, key, None) for key in ("model_name", "model", "model_id"))
        return next((name for name in names if isinstance(name, str)), "")

    def _get_ls_params(self, stop: list[str] | None = None, **options: Any) -> Any:
        return self.behind._get_ls_params(stop=stop, **options)

    def bind_tools(self, tools: Sequence[Any], **options: Any) -> "_StandIn":
        return self.model_copy(update={"behind": self.behind.bind_tools(tools, **options)})

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **options: Any
    ) -> ChatResult:
        with self.answers.one() as answer, _unheard():
            return _result(restored(self.behind.invoke(messages, stop=stop, **options), answer))

    async def _agenerate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **options: Any
    ) -> ChatResult:
        with self.answers.one() as answer, _unheard():
            return _result(restored(await self.behind.ainvoke(messages, stop=stop, **options), answer))

    def _stream(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **options: Any
    ) -> Iterator[ChatGenerationChunk]:
        with self.answers.one() as answer:
            chunks, stream = Chunks(answer), self.behind.stream(messages, stop=stop, **options)
            with _unheard():  # It finds its listeners when the first chunk is asked for.
                chunk = next(stream, None)
            while chunk is not None:
                yield ChatGenerationChunk(message=chunks.rewrite(chunk))
                chunk = next(stream, None)
            for chunk in chunks.rest():
                yield ChatGenerationChunk(message=chunk)

    async def _astream(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **options: Any
    ) -> AsyncIterator[ChatGenerationChunk]:
        with self.answers.one() as answer:
            chunks, stream = Chunks(answer), self.behind.astream(messages, stop=stop, **options)
            with _unheard():
                chunk = await anext(stream, None)
            while chunk is not None:
                yield ChatGenerationChunk(message=chunks.rewrite(chunk))
                chunk = await anext(stream, None)
            for chunk in chunks.rest():
                yield ChatGenerationChunk(message=chunk)


@contextmanager
def _unheard() -> Iterator[None]:
    """The agent's listeners must hear the stand-in alone. Callbacks passed to a call would only add to them."""
    token = var_child_runnable_config.set(ensure_config() | {"callbacks": None})
    try:
        yield
    finally:
        var_child_runnable_config.reset(token)


def _result(message: AIMessage) -> ChatResult:
    return ChatResult(generations=[ChatGeneration(message=message)])
