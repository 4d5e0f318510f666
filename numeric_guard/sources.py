"""Who gave a piece of evidence."""

from collections.abc import Iterator, Sequence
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
    lists = {source: _listed(values) for source, values in given.items()}
    return [Passage(source, values) for source, values in lists.items() if values]


def _listed(values: object) -> Sequence[object]:
    if isinstance(values, Iterator):  # It can be read only once, and is both checked against and stored.
        return list(values)
    return values if isinstance(values, list | tuple) else [values]
