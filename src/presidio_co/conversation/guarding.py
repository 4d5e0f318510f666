"""The numeric guard as a policy sets it up."""

from presidio_co.numeric_guard.sources import Passage, tool_passages
from presidio_co.numeric_guard.stream import Options
from presidio_co.policy.model import Settings


def guard_options(settings: Settings, language: str | None) -> Options:
    guard = settings.guard
    return Options(
        language=language or settings.language,
        percent_from_fraction=guard.percent_from_fraction,
        kinds=guard.kinds,
        arithmetic=guard.arithmetic,
        action=guard.action,
        allow=settings.allowed_values,
    )


def trusted_tools(settings: Settings, tool_inputs: object, tool_results: object) -> list[Passage]:
    return tool_passages(tool_inputs if settings.guard.trust_tool_inputs else (), tool_results)
