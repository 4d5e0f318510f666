"""The shapes of the providers' and LangChain's messages. What they do not name as structure is scanned."""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any

from presidio_co.conversation.mentions import PREFIXES
from presidio_co.limits import check_depth

USER, ASSISTANT, SYSTEM, TOOL = "user", "assistant", "system", "tool"


class _Field(Enum):
    KEEP = auto()
    """An id, a signature, a tool's name or media."""
    TEXT = auto()
    """Text or data whose key says nothing about it."""
    SPEAKER = auto()
    """A participant's name, which the APIs hold to a pattern."""
    RESULT = auto()
    """What a tool gave back: data, or parts."""
    PARTS = auto()
    CALLS = auto()
    SOURCE = auto()


KEEP, TEXT, SPEAKER, RESULT, PARTS, CALLS, SOURCE = _Field
_Shape = Mapping[str, "_Field | _Shape"]


def _kept(keys: str) -> _Shape:
    return dict.fromkeys(keys.split(), KEEP)


def _each(names: str, shape: _Shape) -> dict[str, _Shape]:
    return dict.fromkeys(names.split(), shape)


_ROLES = {USER: USER, ASSISTANT: ASSISTANT, SYSTEM: SYSTEM, "developer": SYSTEM, TOOL: TOOL, "function": TOOL}
_ROLES |= {"human": USER, "ai": ASSISTANT, "model": ASSISTANT}

_SIGNATURE_KEYS = "signature thinkingSignature textSignature thoughtSignature thought_signature encrypted_content"
_SIGNATURES: _Shape = {
    **_kept(_SIGNATURE_KEYS),
    "extras": _kept(f"{_SIGNATURE_KEYS} id item_id"),
    "extra_content": {"google": _kept(_SIGNATURE_KEYS)},
    "provider_specific_fields": _kept(_SIGNATURE_KEYS),
}
_ITEM: _Shape = _kept("id call_id approval_request_id container_id status caller namespace server_label")
_CALL: _Shape = {**_kept("id name toolUseId"), "arguments": TEXT, "input": TEXT, "args": TEXT}
_TOOL_CALL: _Shape = {**_CALL, **_SIGNATURES, "index": KEEP, "function": _CALL, "custom": _CALL}
_SAID: _Shape = {
    **_kept("role id tool_call_id"),
    **dict.fromkeys(["content", "parts"], PARTS),
    "name": SPEAKER,
}
_MODEL_SAID: _Shape = {
    **_SAID,
    **_SIGNATURES,
    **dict.fromkeys(["tool_calls", "invalid_tool_calls", "tool_call_chunks"], CALLS),
    **dict.fromkeys(["reasoning_details", "thinking_blocks"], PARTS),
    "function_call": _CALL,
    "audio": _kept("id data expires_at"),
}
_MODEL_EXTRAS: _Shape = {**_MODEL_SAID, "reasoning": PARTS, "__gemini_function_call_thought_signatures__": KEEP}
_MESSAGES: dict[str, _Shape] = {
    USER: _SAID,
    SYSTEM: _SAID,
    ASSISTANT: {**_MODEL_SAID, "additional_kwargs": _MODEL_EXTRAS},
    TOOL: {**_SAID, "name": KEEP, "content": RESULT},
}
_FILE = _kept("file_id file_data file_url base64 mime_type")
_MEDIA = _kept("url base64 data file_id mime_type")
_BYTES: _Shape = {"format": KEEP, "source": _kept("bytes s3Location")}

_REASONING = {
    **_each("thinking", {**_SIGNATURES, "thinking": TEXT}),
    **_each("redacted_thinking reasoning.encrypted", _kept("id data")),
    **_each("reasoning reasoning.text compaction", {**_ITEM, **_SIGNATURES, "summary": PARTS, "content": PARTS}),
}
_MODEL_ITEMS: dict[str, _Shape] = {
    **_REASONING,
    **_each("function_call custom_tool_call mcp_approval_request tool_search_call", {**_ITEM, **_CALL}),
    **_each("tool_use server_tool_use mcp_tool_use", {**_ITEM, **_CALL, "server_name": KEEP}),
    **_each("item_reference file_search_call web_search_call code_interpreter_call computer_call", _ITEM),
    **_each("shell_call local_shell_call apply_patch_call", _ITEM),
    "mcp_call": {**_ITEM, **_CALL, "output": RESULT},
    "mcp_list_tools": {**_ITEM, "tools": KEEP},
    "image_generation_call": {**_ITEM, "result": KEEP},
}
_OUTPUT: _Shape = {**_ITEM, "name": KEEP, "output": RESULT}
_TOOL_ITEMS: dict[str, _Shape] = {
    **_each("function_call_output custom_tool_call_output computer_call_output", _OUTPUT),
    **_each("shell_call_output local_shell_call_output apply_patch_call_output mcp_approval_response", _OUTPUT),
    "tool_search_output": {**_ITEM, "tools": KEEP},
}
_TOOL_RESULT: _Shape = {**_kept("tool_use_id caller is_error"), "content": RESULT}
_TEXT: _Shape = {"text": TEXT, "citations": PARTS, "annotations": PARTS}
_CONTENT: dict[str, _Shape] = {
    **_each("text input_text output_text summary_text reasoning_text", _TEXT),
    **_each("file_citation container_file_citation file_path", _kept("file_id container_id")),
    **_each("web_search_result web_search_result_location", _kept("encrypted_content encrypted_index")),
    **_each("search_result web_fetch_result", {"content": RESULT}),
    **_each("image_url input_image computer_screenshot", _kept("image_url file_id")),
    "image": {**_MEDIA, "source": SOURCE},
    "input_audio": _kept("input_audio"),
    **_each("audio video", _kept("base64 mime_type")),
    **_each("input_file container_upload", _FILE),
    "file": {**_FILE, "file": _FILE},
    "document": {"source": SOURCE},
}
_PARTS: dict[str, _Shape] = {
    **_CONTENT,
    **_MODEL_ITEMS,
    **_TOOL_ITEMS,
    **_each("tool_call toolCall", _TOOL_CALL),
    **_each("tool_result mcp_tool_result web_search_tool_result web_fetch_tool_result", _TOOL_RESULT),
    **_each("code_execution_tool_result bash_code_execution_tool_result tool_search_tool_result", _TOOL_RESULT),
    "text_editor_code_execution_tool_result": _TOOL_RESULT,
}
# Gemini's and Bedrock's parts have no type: their keys say what they are.
_UNTYPED_CONTENT: _Shape = {
    "text": TEXT,
    "json": TEXT,
    **_each("inlineData inline_data", _kept("data mimeType mime_type")),
    **_each("fileData file_data", _kept("fileUri file_uri mimeType mime_type")),
    **_each("image video audio document", _BYTES),
}
_UNTYPED_PART: _Shape = {
    **_UNTYPED_CONTENT,
    **_kept("thoughtSignature thought_signature"),
    **dict.fromkeys(["thought", "cachePoint", "videoMetadata", "video_metadata"], TEXT),
    **_each("functionCall function_call toolUse", _CALL),
    **_each("functionResponse function_response", {**_kept("id name"), "response": TEXT, "parts": RESULT}),
    **_each("executableCode executable_code codeExecutionResult code_execution_result", {}),
    "toolResult": {**_kept("toolUseId status"), "content": RESULT},
    "reasoningContent": {"redactedContent": KEEP},
    "guardContent": {"text": {"text": TEXT}, "image": _BYTES},
}
_SOURCES: dict[str, _Shape] = {
    **{kind: _CONTENT[kind] for kind in ("text", "file")},
    "base64": _kept("data media_type"),
    "url": _kept("url"),
    "content": {"content": RESULT},
}
# A type means something only in its place: among a tool's rows, `{"type": "url"}` is data.
_SHAPES = {
    PARTS: _PARTS,
    RESULT: _CONTENT,
    CALLS: _each("function custom tool_call invalid_tool_call tool_call_chunk", _TOOL_CALL),
    SOURCE: _SOURCES,
}
_TYPES = {"message", *(name for shapes in _SHAPES.values() for name in shapes)}
_LANGCHAIN_FIELDS = ("content", "name", "tool_calls", "invalid_tool_calls", "tool_call_chunks", "additional_kwargs")
_NOT_IN_A_NAME = re.compile(r"[^A-Za-z0-9_-]+")
_MASKED_NAME = re.compile(rf"(?:{'|'.join(sorted(PREFIXES))})(?:[_-][0-9]{{1,4}})?")
_LONGEST_NAME = 64

Mask = Callable[[Any], Any]


def as_data(item: Any) -> Any:
    """The SDKs answer with pydantic models, which people append to their lists as they come."""
    if _is_a_pair(item):
        return {"role": item[0], "content": item[1]}
    if _is_langchains(item):
        role = getattr(item, "role", item.type.removesuffix("MessageChunk").lower())
        fields = {name: value for name in _LANGCHAIN_FIELDS if (value := getattr(item, name, None))}
        return {"role": _ROLES.get(role, USER), "content": item.content, **fields}
    return item.model_dump(exclude_none=True) if hasattr(item, "model_dump") else item


def as_given(original: Any, protected: Any) -> Any:
    if _is_langchains(original):
        return original.model_copy(update={name: protected[name] for name in _LANGCHAIN_FIELDS if name in protected})
    return type(original)((original[0], protected["content"])) if _is_a_pair(original) else protected


def _is_a_pair(item: Any) -> bool:
    """As `("user", "hola")`."""
    return type(item) in (tuple, list) and len(item) == 2 and isinstance(item[0], str) and item[0] in _ROLES


def _is_langchains(item: Any) -> bool:
    return hasattr(item, "additional_kwargs") and hasattr(item, "content_blocks")


def role_of(item: object) -> str | None:
    """None for what is not a message, such as a row that happens to have a `role` column."""
    if not isinstance(item, Mapping):
        return None
    role, kind = _name(item, "role"), _name(item, "type")
    if role in _ROLES and any(key in item for key in ("content", "parts", "tool_calls", "function_call")):
        return _ROLES[role]
    if item.keys() == {"parts"} and isinstance(parts := item["parts"], list) and _are_untyped_parts(parts):
        return USER
    return ASSISTANT if kind in _MODEL_ITEMS else TOOL if kind in _TOOL_ITEMS else None


def are_parts(items: list[Any]) -> bool:
    """Whether this is a message's content, passed without the message."""
    return are_typed_parts(items) or _are_untyped_parts(items)


def are_typed_parts(items: list[Any]) -> bool:
    if not all(isinstance(item, Mapping) and _name(item, "type") in _PARTS for item in items):
        return False
    return any(_name(item, "text") or _name(item, "tool_use_id") for item in items)


def _are_untyped_parts(items: list[Any]) -> bool:
    """They could be a tool's rows as well."""
    return bool(items) and all(isinstance(item, Mapping) and item.keys() <= _UNTYPED_PART.keys() for item in items)


def author_of(content: Any) -> str:
    """Of content that is passed without its message."""
    parts = map(as_data, content) if isinstance(content, list | tuple) else ()
    return ASSISTANT if any(role_of(part) or _is_signed_reasoning(part) for part in parts) else USER


def text_of(message: Mapping[str, Any]) -> str:
    """What the author said, without tool calls and results."""
    content = message.get("content", message.get("parts"))
    parts = content if isinstance(content, list | tuple) else [content]
    texts = (part.get("text") if isinstance(part, Mapping) and not part.get("thought") else part for part in parts)
    return "\n".join(text for text in texts if isinstance(text, str))


def mask_message(message: Mapping[str, Any], mask: Mask) -> Any:
    """A copy of the message, with `mask` applied to each text and record in it."""
    return _Walk(mask, by_model=role_of(message) == ASSISTANT).message(message)


class _Walk:
    """Copies one message."""

    def __init__(self, mask: Mask, *, by_model: bool) -> None:
        self._mask, self._by_model = mask, by_model

    def message(self, message: Mapping[str, Any]) -> Any:
        role = _ROLES.get(_name(message, "role"), None if "type" in message else USER)
        return self._fields(message, _MESSAGES[role], 0) if role else self._parts(message, PARTS, 0)

    def _parts(self, value: Any, place: _Field, depth: int) -> Any:
        check_depth(depth)
        if isinstance(value, list | tuple):
            return type(value)(self._parts(part, place, depth + 1) for part in value)
        if not isinstance(value := as_data(value), Mapping) or not (shape := _shape_of(value, place)):
            return self._mask(value)
        if self._by_model and place is PARTS:
            if _is_signed_reasoning(value):
                return dict(value)
            shape = {"id": KEEP, **_SIGNATURES, **shape}
        return self._fields(value, shape, depth)

    def _fields(self, fields: Mapping[str, Any], shape: _Shape, depth: int) -> dict[str, Any]:
        masked = {}
        for key, value in fields.items():
            field = shape.get(key)
            if field is KEEP or (key == "type" and _name(fields, key) in _TYPES):
                masked[key] = value
            elif isinstance(field, _Field):
                masked[key] = self._field(value, field, depth + 1)
            elif field is not None and isinstance(value, Mapping):
                masked[key] = self._fields(value, field, depth + 1)
            else:
                masked.update(self._mask({key: value}))
        return masked

    def _field(self, value: Any, field: _Field, depth: int) -> Any:
        if field is SPEAKER:
            return self._speaker(value)
        return self._mask(value) if field is TEXT else self._parts(value, field, depth)

    def _speaker(self, name: Any) -> Any:
        """`[NOMBRE_PERSONA_1]` goes without its brackets, and stays so when the protected history comes back."""
        if not isinstance(name, str):
            return self._mask({"name": name})["name"]
        spaced = name if "@" in name else name.replace("_", " ").replace("-", " ")
        if _MASKED_NAME.fullmatch(name) or (masked := self._mask({"name": spaced})["name"]) == spaced:
            return name
        return _NOT_IN_A_NAME.sub("_", masked).strip("_")[:_LONGEST_NAME] or "_"


def _shape_of(part: Mapping[str, Any], place: _Field) -> _Shape | None:
    if "type" in part:
        return _SHAPES[place].get(_name(part, "type"))
    if place is CALLS:
        return _TOOL_CALL if isinstance(part.get("function"), Mapping) or "args" in part else None
    shape = _UNTYPED_PART if place is PARTS else _UNTYPED_CONTENT
    return shape if part.keys() <= shape.keys() else None


def _is_signed_reasoning(part: Mapping[str, Any]) -> bool:
    """The provider refuses it if a single character changes."""
    if isinstance(bedrocks := part.get("reasoningContent"), Mapping) and len(part) == 1:
        signed = bedrocks.get("reasoningText")
    elif _name(part, "type") in _REASONING or part.get("thought") is True:
        signed = {**extras, **part} if isinstance(extras := part.get("extras"), Mapping) else part
    else:
        return False
    return isinstance(signed, Mapping) and any(map(signed.get, _SIGNATURE_KEYS.split()))


def _name(item: Mapping[str, Any], key: str) -> str:
    return name if isinstance(name := item.get(key), str) else ""
