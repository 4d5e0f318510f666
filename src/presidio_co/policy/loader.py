"""Loads a policy: reads it, checks it and merges it over the one that it extends."""

from collections.abc import Mapping
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

from presidio_co.entities import STAND_INS
from presidio_co.errors import InputError, PolicyError, suggestion
from presidio_co.policy.contacts_file import read_contacts
from presidio_co.policy.model import Policy, PolicyFile, Settings
from presidio_co.policy.reading import read_yaml, validated
from presidio_co.recognizers.order import RULES

PolicySource = str | PathLike[str] | Mapping[str, Any] | Policy

_CONFIGS = Path(str(files("presidio_co.configs").joinpath("default.yaml"))).parent
BUNDLED = {path.stem: path for path in sorted(_CONFIGS.glob("*.yaml"))}
_ADDED_TO = ("allow", "patterns")
_FILE_ONLY = PolicyFile.model_fields.keys() - Settings.model_fields.keys()
_NOT_INHERITED = ("tenant", "service", "extends")
_KEYS_OF_OPERATORS = {
    "label": ("replace", "tokenize"),
    **dict.fromkeys(["masking_char", "chars_to_mask", "from_end"], ("mask",)),
    **dict.fromkeys(["hash_type", "salt"], ("hash",)),
}

Data = dict[str, Any]


def load_policy(source: PolicySource = "default") -> Policy:
    """From a bundled policy's name, a YAML file's path, or a mapping with the file's keys."""
    if isinstance(source, Policy):
        return source
    if isinstance(source, Mapping):
        name, data = "policy", _resolve(source, "policy", Path(), ())
    else:
        path = _locate(source, Path(), "")
        name, data = str(source), {"tenant": path.stem} | _resolve_file(path, ())
    shared = {key: value for key, value in data.items() if key not in _FILE_ONLY}
    data["contexts"] = {context: _merge(shared, own) for context, own in data.get("contexts", {}).items()}
    policy = validated(Policy, data, name)
    if policy.contacts:
        try:
            policy._directory = read_contacts(Path(policy.contacts))
        except InputError as error:
            raise PolicyError(f"{name}: contacts: {error}") from None
    return policy


def _locate(source: str | PathLike[str], folder: Path, where: str) -> Path:
    if isinstance(source, str) and source.lower() in BUNDLED:
        return BUNDLED[source.lower()]
    path = folder / source
    if not path.is_file():
        fix = "check the path" if path.suffix else suggestion(str(source), BUNDLED)
        raise PolicyError(f"{where}{source} is neither a bundled policy nor a file; {fix}")
    return path


def _resolve_file(path: Path, children: tuple[Path, ...]) -> Data:
    if path.resolve() in children:
        raise PolicyError(f"{children[-1]}: extends: the policies extend each other in a circle; remove one `extends`")
    return _resolve(read_yaml(path), str(path), path.parent, (*children, path.resolve()))


def _resolve(written: Mapping[str, Any], name: str, folder: Path, lineage: tuple[Path, ...]) -> Data:
    own = validated(PolicyFile, written, name).model_dump(exclude_unset=True)
    if own.get("contacts"):
        own["contacts"] = str((folder / own["contacts"]).absolute())
    parent: Data = {}
    if not lineage or lineage[-1] != BUNDLED["default"].resolve():
        parent = _resolve_file(_locate(own.get("extends") or "default", folder, f"{name}: extends: "), lineage)
    merged = _merge({key: value for key, value in parent.items() if key not in _NOT_INHERITED}, own)
    _check(own, merged, f"{name}: ")
    merged["recognizers"] = _with_needed_recognizers(own, merged)
    for context, overrides in own.get("contexts", {}).items():
        in_context = _merge(merged, merged["contexts"][context])
        _check(overrides, in_context, f"{name}: contexts.{context}.")
        if (needed := _with_needed_recognizers(overrides, in_context)) != in_context["recognizers"]:
            merged["contexts"][context]["recognizers"] = needed
    return merged


def _merge(parent: Data, child: Data) -> Data:
    merged = dict(parent)
    for key, value in child.items():
        if isinstance(value, dict):
            value = _merge(parent.get(key, {}), value)
        elif key in _ADDED_TO:
            value = (*parent.get(key, ()), *value)
        merged[key] = value
    return merged


def _check(own: Data, merged: Data, where: str) -> None:
    """The mistakes that only show once a file is merged with its parents."""
    for recognizer in own.get("recognizers", ()):
        if recognizer not in RULES:
            raise PolicyError(f"{where}recognizers: unknown recognizer {recognizer}; {suggestion(recognizer, RULES)}")
    known = [*STAND_INS, *(pattern["entity"] for pattern in merged.get("patterns", ()))]
    for entity_type, settings in own.get("entities", {}).items():
        key = f"{where}entities.{entity_type}"
        if entity_type not in known:
            raise PolicyError(f"{key}: unknown entity type; {suggestion(entity_type, known)}")
        operator = (merged.get("defaults", {}) | merged["entities"][entity_type]).get("operator", "replace")
        for option in settings.keys() & _KEYS_OF_OPERATORS:
            if operator not in (wanted := _KEYS_OF_OPERATORS[option]):
                raise PolicyError(f"{key}.{option}: {operator} does not use it; add `operator: {wanted[0]}`")


def _with_needed_recognizers(own: Data, merged: Data) -> tuple[str, ...]:
    """Naming a type under `entities` turns on its recognizers if none of them runs yet."""
    running = tuple(merged.get("recognizers", ()))
    for entity_type, settings in own.get("entities", {}).items():
        finders = [name for name, rule in RULES.items() if entity_type in rule.ENTITIES]
        if settings.get("action") != "off" and not set(finders) & set(running):
            running += tuple(finders)
    return running
