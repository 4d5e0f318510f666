"""The shape of a whole request to a provider. What is neither a message nor a known setting is scanned as a record."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from presidio_co.conversation.messages import SYSTEM, USER, as_data, role_of

SYSTEM_PROMPTS = ("system", "instructions", "systemInstruction", "system_instruction")
HISTORIES = ("messages", "input", "contents")
_MODELS = ("model", "modelId")
_SETTINGS = frozenset(
    """
    model modelId fallbacks stream stream_options n seed temperature top_p top_k logit_bias logprobs top_logprobs
    frequency_penalty presence_penalty max_tokens max_completion_tokens max_output_tokens max_tool_calls
    tools functions tool_choice function_call parallel_tool_calls mcp_servers toolConfig tool_config
    response_format text output_config output_format json_schema grammar guided_json structured_outputs
    reasoning reasoning_effort thinking verbosity include truncation context_management cache_control service_tier
    store previous_response_id conversation container thread resumption cachedContent user_profile_id workspace_id
    dimensions encoding_format inferenceConfig guardrailConfig generationConfig generation_config safetySettings
    """.split()  # noqa: SIM905
)
# Teams put a phone or an email in these. A UUID or a hash is neither, though a run of its digits can look like one.
_CUSTOMER_IDS = ("user", "safety_identifier", "prompt_cache_key")
_OPAQUE_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=.*[a-f])[0-9a-f]{32,128}", re.IGNORECASE)
_NEVER_PROSE = ("text", "reasoning", "thinking", "store", "include", "thread")


def _is_a_setting(key: str, value: object) -> bool:
    if key in _CUSTOMER_IDS and isinstance(value, str):
        return bool(_OPAQUE_ID.fullmatch(value))
    return value is None or (key in _SETTINGS and not (key in _NEVER_PROSE and isinstance(value, str)))


def is_request(value: object) -> bool:
    """A row can have a `model` or `messages` too, so it takes both, or Gemini's `contents`."""
    if not isinstance(value, Mapping):
        return False
    has_model = any(isinstance(value.get(key), str) for key in _MODELS)
    for key in HISTORIES if has_model else ("contents",):
        history = value.get(key)
        if isinstance(history, list | tuple) and any(role_of(as_data(item)) for item in history):
            return True
    return has_model and "input" in value and value.keys() <= {*_SETTINGS, *SYSTEM_PROMPTS, "input", "user", "metadata"}


class Request:
    """`messages` has all that people and tools wrote, in an order that keeps the history's tokens from turn to turn."""

    def __init__(self, body: Mapping[str, Any]) -> None:
        self._body = body
        self.messages: list[Any] = []
        self._readers: dict[str, Callable[[list[Any]], Any]] = {}
        if isinstance(prompt := body.get("prompt"), Mapping):
            self._add_template(prompt)
        for key in (*SYSTEM_PROMPTS, *HISTORIES):
            if body.get(key):
                self._add(key, body[key], USER if key in HISTORIES else SYSTEM)
        for key, value in body.items():
            if key not in self._readers and not _is_a_setting(key, value):
                self._add_other(key, value)

    def with_messages(self, masked: list[Any]) -> dict[str, Any]:
        return {key: self._readers[key](masked) if key in self._readers else value for key, value in self._body.items()}

    def _add(self, key: str, value: Any, role: str) -> None:
        start = len(self.messages)
        if role == USER and isinstance(value, list | tuple) and not all(isinstance(item, str) for item in value):
            self.messages += value
            self._readers[key] = lambda masked: masked[start : start + len(value)]
        elif isinstance(value, Mapping) and "parts" in value:
            self.messages.append({**value, "role": role})
            self._readers[key] = lambda masked: (
                {**masked[start], "role": value["role"]} if "role" in value else _without_role(masked[start])
            )
        else:
            self.messages.append({"role": role, "content": value})
            self._readers[key] = lambda masked: masked[start]["content"]

    def _add_template(self, prompt: Mapping[str, Any]) -> None:
        """The provider keeps its text, and the request brings its variables."""
        at, kept = len(self.messages), {name: prompt[name] for name in ("id", "version") if name in prompt}
        self.messages.append({name: item for name, item in prompt.items() if name not in kept})
        self._readers["prompt"] = lambda masked: {**kept, **masked[at]}

    def _add_other(self, key: str, value: Any) -> None:
        at = len(self.messages)
        self.messages.append({key: value})
        self._readers[key] = lambda masked: next(iter(masked[at].values()))


def _without_role(message: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in message.items() if key != "role"}
