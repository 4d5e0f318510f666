"""Who gave a piece of evidence."""

from dataclasses import dataclass
from typing import Literal

Source = Literal["tool_result", "system_prompt", "tool_input", "user", "assistant"]


@dataclass(frozen=True, slots=True, repr=False)
class Passage:
    source: Source
    value: object
    """A text, or anything JSON-like."""


def tool_passages(tool_inputs: object, tool_results: object) -> list[Passage]:
    """A list of calls stays whole, as rows do. A lone value is a list of one."""
    given: dict[Source, object] = {"tool_result": tool_results, "tool_input": tool_inputs}
    lists = {source: each if isinstance(each, list | tuple) else [each] for source, each in given.items()}
    return [Passage(source, values) for source, values in lists.items() if values]
