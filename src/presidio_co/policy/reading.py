"""Reads a policy's YAML and words its mistakes: the file, the key and the likely fix, but never a value."""

from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from presidio_co.errors import InputError, PolicyError, suggestion
from presidio_co.text.decoding import decode

Model = TypeVar("Model", bound=BaseModel)

_FIXES = {
    "tuple_type": "must be a list, such as [one, two]",
    "dict_type": "must be a mapping of `key: value` pairs",
    "model_type": "must be a mapping of `key: value` pairs, such as {operator: tokenize}",
    "bool_parsing": "must be true or false",
    "missing": "is missing; add it",
}


class _Loader(yaml.SafeLoader):
    """Leaves every scalar as text, or `off` would be false and the phone 0123 an octal number."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith(":null")]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value).lower()) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is given twice; keep one", problem_mark=key.start_mark)
            seen.add(name)
        # A section whose lines are all commented out says nothing.
        return {
            key: value
            for key, value in super().construct_mapping(node, deep).items()
            if value is not None or str(key).isupper()
        }


def read_yaml(path: Path) -> Mapping[str, Any]:
    try:
        data = yaml.load(decode(path.read_bytes(), str(path)), _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        fix = "; indent with spaces, not tabs" if "\\t" in str(error.problem) else ""
        problem = f"{path}: line {line}: {error.problem}{fix}"
    except (yaml.YAMLError, RecursionError):
        problem = f"{path}: not a YAML file"
    except InputError as error:
        problem = str(error)
    except OSError as error:
        problem = f"{path}: {error.strerror}"
    else:
        if isinstance(data, dict):
            return data
        problem = f"{path}: a policy is a mapping of keys; the shortest is `extends: default`"
    raise PolicyError(problem)


def validated(model: type[Model], data: Mapping[str, Any], name: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = [f"{name}: {_describe(model, details)}" for details in error.errors()]
    raise PolicyError("\n".join(problems))


def _describe(model: type[BaseModel], details: ErrorDetails) -> str:
    path = [str(step) for step in details["loc"] if step != "[key]"]
    problem = _FIXES.get(details["type"], details["msg"].removeprefix("Value error, "))
    if details["type"] == "extra_forbidden":
        problem = f"unknown key; {suggestion(path[-1], _section_at(model, path[:-1]).model_fields)}"
    elif details["type"] == "literal_error":
        options = details["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        problem = f"{details['input']} is unknown; {suggestion(str(details['input']), options)}"
    return f"{'.'.join(path)}: {problem}" if path else problem


def _section_at(section: type[BaseModel], path: list[str]) -> type[BaseModel]:
    steps = iter(path)
    for step in steps:
        annotation: Any = section.model_fields[step].annotation
        if arguments := get_args(annotation):
            next(steps, None)  # A key or an index.
            annotation = next(item for item in arguments if isinstance(item, type) and issubclass(item, BaseModel))
        section = annotation
    return section
