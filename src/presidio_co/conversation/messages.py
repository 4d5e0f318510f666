"""The shapes of OpenAI's and Anthropic's messages. What they do not name as structure is scanned."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any

from presidio_co.limits import check_depth

USER, ASSISTANT, SYSTEM, TOOL = "user", "assistant", "system", "tool"


class _Field(Enum):
    KEEP = auto()
    """An id, a tool's name or media."""
    TEXT = auto()
    """Text or data whose key says nothing about it."""
    PARTS = auto()
    CALLS = auto()
    SOURCE = auto()


KEEP, TEXT, PARTS, CALLS, SOURCE = _Field
_Shape = Mapping[str, "_Field | _Shape"]

_ROLES = {USER: USER, ASSISTANT: ASSISTANT, SYSTEM: SYSTEM, "developer": SYSTEM, TOOL: TOOL, "function": TOOL}
_ROLES |= {"human": USER, "ai": ASSISTANT}
_CALL: _Shape = {"name": KEEP, "arguments": TEXT, "input": TEXT}
_MESSAGE: _Shape = {
    **dict.fromkeys(["role", "id", "tool_call_id"], KEEP),
    "content": PARTS,
    "tool_calls": CALLS,
    "function_call": _CALL,
    "audio": {"id": KEEP, "data": KEEP, "expires_at": KEEP},
}
_TOOL_MESSAGE: _Shape = {**_MESSAGE, "name": KEEP}
_TOOL_CALL: _Shape = {"id": KEEP, "function": _CALL, "custom": _CALL}
_FILE: _Shape = dict.fromkeys(["file_id", "file_data", "file_url"], KEEP)


def _each(types: str, shape: _Shape) -> dict[str, _Shape]:
    return dict.fromkeys(types.split(), shape)


_MODEL_ITEMS: dict[str, _Shape] = {
    **_each("function_call custom_tool_call", {**_CALL, "id": KEEP, "call_id": KEEP}),
    "reasoning": {"id": KEEP, "encrypted_content": KEEP, "summary": PARTS, "content": PARTS},
}
_PARTS: dict[str, _Shape] = {
    **_MODEL_ITEMS,
    **_each("text input_text output_text summary_text reasoning_text", {"text": TEXT}),
    **_each("tool_use server_tool_use mcp_tool_use", {**_CALL, "id": KEEP}),
    **_each("tool_result mcp_tool_result web_search_tool_result", {"tool_use_id": KEEP, "content": PARTS}),
    **_each("function_call_output custom_tool_call_output", {"id": KEEP, "call_id": KEEP, "output": PARTS}),
    "web_search_result": {"encrypted_content": KEEP},
    "thinking": {"thinking": TEXT, "signature": KEEP},
    "redacted_thinking": {"data": KEEP},
    "image_url": {"image_url": KEEP},
    "input_image": {"image_url": KEEP, "file_id": KEEP},
    "image": {"source": SOURCE, "data": KEEP},
    "input_audio": {"input_audio": KEEP},
    "input_file": _FILE,
    "file": {**_FILE, "file": _FILE},
    "document": {"source": SOURCE},
}
_SOURCES: dict[str, _Shape] = {
    **{kind: _PARTS[kind] for kind in ("text", "file")},
    "base64": {"data": KEEP, "media_type": KEEP},
    "url": {"url": KEEP},
    "content": {"content": PARTS},
}
# A type means something only in its place: among a tool's rows, `{"type": "url"}` is data.
_SHAPES = {PARTS: _PARTS, CALLS: _each("function custom", _TOOL_CALL), SOURCE: _SOURCES}

Mask = Callable[[Any], Any]


def as_data(item: Any) -> Any:
    """The SDKs answer with pydantic models, which people append to their lists as they come."""
    if _is_a_pair(item):
        return {"role": item[0], "content": item[1]}
    return item.model_dump(exclude_none=True) if hasattr(item, "model_dump") else item


def as_given(original: Any, protected: Any) -> Any:
    return type(original)((original[0], protected["content"])) if _is_a_pair(original) else protected


def _is_a_pair(item: Any) -> bool:
    """As `("user", "hola")`."""
    return type(item) in (tuple, list) and len(item) == 2 and isinstance(item[0], str) and item[0] in _ROLES


def role_of(item: object) -> str | None:
    """None for what is not a message, such as a row that happens to have a `role` column."""
    if not isinstance(item, Mapping):
        return None
    role, kind = _name(item, "role"), _name(item, "type")
    if role in _ROLES and any(key in item for key in ("content", "tool_calls", "function_call")):
        return _ROLES[role]
    if kind in _MODEL_ITEMS:
        return ASSISTANT
    return TOOL if kind in _PARTS and "call_id" in item else None


def are_parts(items: list[Any]) -> bool:
    """Whether this is a message's content, passed without the message."""
    return all(isinstance(item, Mapping) and _name(item, "type") in _PARTS for item in items) and any(
        _name(item, "text") or _name(item, "tool_use_id") for item in items
    )


def text_of(message: Mapping[str, Any]) -> str:
    """What the author said, without tool calls and results."""
    content = message.get("content")
    parts = content if isinstance(content, list | tuple) else [content]
    texts = (part.get("text") if isinstance(part, Mapping) else part for part in parts)
    return "\n".join(text for text in texts if isinstance(text, str))


def mask_message(message: Mapping[str, Any], mask: Mask) -> Any:
    """A copy of the message, with `mask` applied to each text and record in it."""
    if _name(message, "role") not in _ROLES:
        return _mask_parts(message, mask, 0)
    return _mask_fields(message, _TOOL_MESSAGE if role_of(message) == TOOL else _MESSAGE, mask, 0)


def _mask_parts(value: Any, mask: Mask, depth: int, place: _Field = PARTS) -> Any:
    check_depth(depth)
    if isinstance(value, list | tuple):
        return type(value)(_mask_parts(part, mask, depth + 1, place) for part in value)
    value = as_data(value)
    if isinstance(value, Mapping) and (shape := _shape_of(value, place)):
        return _mask_fields(value, shape, mask, depth)
    return mask(value)


def _shape_of(part: Mapping[str, Any], place: _Field) -> _Shape | None:
    if place is CALLS and "type" not in part and isinstance(part.get("function"), Mapping):
        return _TOOL_CALL
    return _SHAPES[place].get(_name(part, "type"))


def _mask_fields(fields: Mapping[str, Any], shape: _Shape, mask: Mask, depth: int) -> dict[str, Any]:
    masked = {}
    for key, value in fields.items():
        field = shape.get(key)
        if field is KEEP or (key == "type" and any(_name(fields, key) in kinds for kinds in _SHAPES.values())):
            masked[key] = value
        elif field is TEXT:
            masked[key] = mask(value)
        elif isinstance(field, _Field):
            masked[key] = _mask_parts(value, mask, depth + 1, field)
        elif isinstance(field, Mapping) and isinstance(value, Mapping):
            masked[key] = _mask_fields(value, field, mask, depth + 1)
        else:
            masked.update(mask({key: value}))
    return masked


def _name(item: Mapping[str, Any], key: str) -> str:
    return name if isinstance(name := item.get(key), str) else ""
