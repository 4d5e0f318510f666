"""Validates one file of a policy and words its mistakes: the file, the key and the likely fix, never a value."""

from collections.abc import Collection
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from presidio_co.entities import TYPES
from presidio_co.errors import PolicyError, suggestion
from presidio_co.policy.allowed import SOURCE_TAG, VALUE_TAG
from presidio_co.policy.guard import GuardPolicy
from presidio_co.policy.model import Action, EntityPolicy, Operator, PolicyFile
from presidio_co.policy.service import ServicePolicy
from presidio_co.policy.source import Key, Source, plain_key, shown

_SCORE = "must be a number from 0 to 1, such as 0.7"
_ENTITY_NAME = "an entity type is 2 to 40 letters, digits or _, without accents, such as MEMBER_ID"
_FIXES_BY_KEY = {
    "threshold": _SCORE,
    "score": _SCORE,
    "entity": _ENTITY_NAME,
    "version": "this release reads version 1; upgrade presidio-co, or write `version: 1`",
    "contacts": "must be the path of a file, such as contacts.csv; the names go in that file",
    "extends": "must be one bundled policy or one path, such as default",
    "language": "must be es, en, da or de, with or without a region, such as es-CO",
    "masking_char": "must be one character, in quotes, such as '*'",
    "chars_to_mask": "must be a whole number from 1; remove it to mask all",
    "salt": "must be text of 16 characters or more",
    "salt_env": "must be the name of an environment variable, such as ACME_SALT, without $ or braces",
}
_FIXES_BY_TYPE = {
    "tuple_type": "must be a list, such as [one, two]",
    "dict_type": "must be a mapping of `key: value` pairs",
    "model_type": "must be a mapping of `key: value` pairs",
    "bool_parsing": "must be true or false",
    "bool_type": "must be true or false",
    "string_type": "must be text; put it in single quotes",
    "string_too_short": "must not be empty; give a value or remove it",
    "missing": "is missing; add it",
}
_HOMES: dict[str, type[BaseModel]] = {
    "at the top level of the file": PolicyFile,
    "under `defaults`, or under a type in `entities`": EntityPolicy,
    "under `guard`": GuardPolicy,
    "under `service`": ServicePolicy,
}


def validated(source: Source) -> dict[str, Any]:
    """The keys that the file sets, with their values checked and spelled in the one way."""
    try:
        return PolicyFile.model_validate(source.data).model_dump(exclude_unset=True)
    except ValidationError as error:
        problems = [_describe(source, details) for details in error.errors()]
    raise PolicyError("\n".join(problems))


def likely(written: object, known: Collection[str]) -> str:
    """Also finds the name that was cut short, such as PHONE."""
    longer = [name for name in known if plain_key(written) in name.lower().split("_")]
    return f"did you mean {' or '.join(longer)}?" if longer else suggestion(str(written), known)


def unknown(written: object, known: Collection[str]) -> str:
    """Quotes a value only if it is a slip for a known one. Anything else may be someone's name."""
    fix = likely(written, known)
    return f"{shown(written) if fix.endswith('?') else 'the value'} is unknown; {fix}"


def _describe(source: Source, details: ErrorDetails) -> str:
    key: Key = tuple(step for step in details["loc"] if step not in ("[key]", VALUE_TAG, SOURCE_TAG))
    if details["type"] in ("extra_forbidden", "invalid_key"):
        key = (*key[:-1], str(key[-1]))
        problem = f"unknown key; {_fix_for_key(key)}"
    else:
        problem = _problem_with_value(key, details)
    return f"{source.place(key)}: {problem}"


def _fix_for_key(key: Key) -> str:
    name = plain_key(key[-1])
    if name.upper() in TYPES:
        return "a type belongs directly under `entities`; check the indentation"
    if "allow" in key[-3:-2]:
        return "an entry of `allow` takes `file` or `regex`"
    for home, section in _HOMES.items():
        if name in section.model_fields:
            return f"it belongs {home}"
    return likely(name, _section_at(key[:-1]).model_fields)


def _problem_with_value(key: Key, details: ErrorDetails) -> str:
    kind, written = details["type"], details["input"]
    if kind == "literal_error":
        for name, choices in (("action", Action), ("operator", Operator)):
            if written in get_args(choices) and name != key[-1]:
                return f"{written} is an {name}; write `{name}: {written}`"
        options = details["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return unknown(written, options)
    if details["loc"][-1:] == ("[key]",) and key[-2] == "entities":
        return _ENTITY_NAME
    if kind == "model_type" and issubclass(_section_at(key), EntityPolicy):
        if isinstance(written, str) and written.upper() in TYPES:
            return f"must be a mapping, such as {{entity: {written.upper()}}}"
        is_action = written in get_args(Action)
        example = (
            f"action: {written}"
            if is_action
            else f"operator: {written if written in get_args(Operator) else 'tokenize'}"
        )
        return f"must be a mapping, such as {{{example}}}"
    if key[:2] == ("service", "api_keys") and len(key) == 3:
        return "must be a key's hash, never the key; `presidio-co key` prints both"
    if key and key[-1] in _FIXES_BY_KEY and kind not in ("missing", "model_type", "value_error"):
        return _FIXES_BY_KEY[str(key[-1])]
    return _FIXES_BY_TYPE.get(kind, details["msg"].removeprefix("Value error, "))


def _section_at(key: Key) -> type[BaseModel]:
    section: type[BaseModel] = PolicyFile
    steps = iter(key)
    for step in steps:
        annotation: Any = section.model_fields[str(step)].annotation
        if arguments := get_args(annotation):
            next(steps, None)  # A name or an index.
            annotation = next(item for item in arguments if isinstance(item, type) and issubclass(item, BaseModel))
        section = annotation
    return section
