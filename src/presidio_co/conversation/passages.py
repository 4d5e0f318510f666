"""Sorts what `protect` returned by who gave it."""

from collections.abc import Iterator, Mapping
from typing import Any

from presidio_co.conversation.messages import ASSISTANT, SYSTEM, TOOL, USER, are_typed_parts, as_data, role_of, text_of
from presidio_co.conversation.requests import HISTORIES, SYSTEM_PROMPTS
from presidio_co.numeric_guard.sources import Passage, Source

_SPEAKERS: dict[str, Source] = {SYSTEM: "system_prompt", USER: "user", ASSISTANT: "assistant"}
_CALL_WRAPPERS = ("function", "custom", "function_call", "functionCall", "toolUse")
_RESULT_WRAPPERS = ("function_response", "functionResponse", "toolResult")


def passages_in(protected: Any) -> tuple[list[Passage], list[Passage]]:
    """What came before the user's last turn, and what came from there on."""
    passages = list(_passages(protected))
    start, answered = 0, False
    for position, passage in enumerate(passages):
        if passage.source == "user":
            start, answered = position if answered else start, False
        elif passage.source in ("assistant", "tool_input"):
            answered = True
    return passages[:start], passages[start:]


def _passages(value: Any) -> Iterator[Passage]:
    items = [as_data(item) for item in _listed(value)]
    if any(map(role_of, items)):
        for item in items:
            yield from _of_message(item, role) if (role := role_of(item)) else _passages(item)
    elif are_typed_parts(items) or all(item is None or isinstance(item, str) for item in items):
        yield from _of_message({"content": items}, USER)
    elif isinstance(value, Mapping) and _is_a_request(value):
        for key in filter(value.get, SYSTEM_PROMPTS):
            yield from _of_message(value[key] if isinstance(value[key], Mapping) else {"content": value[key]}, SYSTEM)
        for key in filter(value.get, HISTORIES):
            yield from _passages(value[key])
    else:
        yield Passage("tool_result", [value])


def _is_a_request(value: Mapping[str, Any]) -> bool:
    """Read as a tool's result, it would make the shop's word of all that the customer wrote."""
    histories = [value[key] for key in HISTORIES if key in value]
    return bool(histories) and ("model" in value or any(role_of(item) for each in histories for item in _listed(each)))


def _of_message(message: Mapping[str, Any], role: str) -> Iterator[Passage]:
    if role == TOOL:
        yield _result(message)
        return
    parts = [part for part in _listed(message.get("content", message.get("parts"))) if part]
    for part in (message, *parts, *_listed(message.get("tool_calls") or ())):
        if isinstance(part, Mapping):
            yield from _of_tool(part)
    spoken = [part for part in parts if not (isinstance(part, Mapping) and part.get("thought"))]
    if message.get("type") != "reasoning" and (text := text_of({"content": spoken})):
        yield Passage(_SPEAKERS[role], text)


def _of_tool(part: Mapping[str, Any]) -> Iterator[Passage]:
    kind = str(part.get("type"))
    call = part if kind.endswith(("tool_use", "_call")) else _inside(part, _CALL_WRAPPERS)
    if call:
        yield Passage("tool_input", [call[key] for key in ("arguments", "input", "args") if key in call])
    if result := part if kind.endswith(("tool_result", "_call_output")) else _inside(part, _RESULT_WRAPPERS):
        yield _result(result)


def _inside(part: Mapping[str, Any], wrappers: tuple[str, ...]) -> Mapping[str, Any] | None:
    return next((part[key] for key in wrappers if isinstance(part.get(key), Mapping)), None)


def _result(result: Mapping[str, Any]) -> Passage:
    content = [part for key in ("content", "output", "response") for part in _listed(result.get(key, ()))]
    is_media = [isinstance(part, Mapping) and part.get("type") in ("image", "image_url") for part in content]
    return Passage("tool_result", [part for part, skipped in zip(content, is_media, strict=True) if not skipped])


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]
