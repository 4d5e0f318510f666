"""The base of every part of a policy."""

from collections.abc import Mapping
from typing import Annotated, Any

import regex
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from presidio_co.policy.source import plain_key


def _lower_case(value: Any) -> Any:
    # Most YAML readers take a bare `off` for false.
    return "off" if value is False else value.strip().lower() if isinstance(value, str) else value


def _compiles(pattern: str) -> str:
    if "\b" in pattern:
        raise ValueError("in double quotes, \\b is a backspace; put the regex in single quotes")
    try:
        matches_nothing = regex.compile(pattern).fullmatch("")
    except regex.error as error:
        raise ValueError(f"not a regular expression ({error}); put \\ before a literal ( [ + or *") from None
    if matches_nothing:
        raise ValueError("it matches empty text; use + where you wrote * or ?")
    return pattern


AnyCase = BeforeValidator(_lower_case)
Text = Annotated[str, Field(min_length=1)]
Regex = Annotated[str, AfterValidator(_compiles)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, written: Any) -> Any:
        if not isinstance(written, Mapping):
            return written
        return {plain_key(key) if plain_key(key) in cls.model_fields else key: value for key, value in written.items()}
