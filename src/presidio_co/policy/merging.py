"""Merges a chain of policy files, from `default` down, and finds the mistakes that only show then."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from presidio_co.entities import CONTACT, TYPES
from presidio_co.policy.mistakes import likely, unknown
from presidio_co.policy.model import OPERATOR_OF_OPTION, UNTYPED, EntityPolicy, FieldPolicy, PolicyFile, Settings
from presidio_co.policy.source import Key, Source, plain_name
from presidio_co.recognizers.order import RULES

Data = dict[str, Any]

_ADDED_TO = ("allow", "patterns")
_FILE_ONLY = PolicyFile.model_fields.keys() - Settings.model_fields.keys()


class Layer(NamedTuple):
    source: Source
    own: Data


def merged(chain: Sequence[Layer]) -> Data:
    """A context's overrides, from every file, go over the settings of every file."""
    settings: Data = {"recognizers": tuple(RULES)}
    overrides: dict[str, list[Data]] = {}
    for source, own in chain:
        settings = _apply(settings, own)
        _check(own, settings, source, ())
        for context, own_overrides in own.get("contexts", {}).items():
            overrides.setdefault(context, []).append(own_overrides)
            _check(own_overrides, _apply_all(settings, overrides[context]), source, ("contexts", context))
    contexts = {context: _apply_all(settings, layers) for context, layers in overrides.items()}
    contacts = next((own["contacts"] for _, own in reversed(chain) if own.get("contacts")), None)
    # A tenant's name and keys are its own, so they are not inherited.
    return chain[-1].own | settings | {"contacts": contacts, "contexts": contexts}


def _apply_all(settings: Data, layers: Iterable[Data]) -> Data:
    for own in layers:
        settings = _apply(settings, own)
    return settings


def _apply(inherited: Data, own: Data) -> Data:
    """Naming a type, or a contacts file, turns on its recognizers if none of them runs yet."""
    if "fields" in own:  # A child's `cedula` is its parent's `Cédula`.
        spellings = {plain_name(name): name for name in own["fields"]}
        fields = {spellings.get(plain_name(name), name): each for name, each in inherited.get("fields", {}).items()}
        inherited = inherited | {"fields": fields}
    settings = _merge(inherited, {key: value for key, value in own.items() if key not in _FILE_ONLY})
    running = tuple(settings.get("recognizers", ()))
    for entity_type in (*own.get("entities", ()), *([CONTACT] if own.get("contacts") else [])):
        finders = [name for name, rule in RULES.items() if entity_type in rule.ENTITIES and rule.FINDS_WHOLE_VALUES]
        if _treatment(settings, entity_type).action != "off" and set(finders).isdisjoint(running):
            running += tuple(finders)
    return settings | {"recognizers": running}


def _merge(parent: Data, child: Data) -> Data:
    both = dict(parent)
    for key, value in child.items():
        if isinstance(value, dict):
            value = _merge(parent.get(key, {}), value)
        elif key in _ADDED_TO:
            value = (*parent.get(key, ()), *value)
        both[key] = value
    return both


def _treatment(settings: Data, entity_type: str, field: Data | None = None) -> EntityPolicy:
    options = settings.get("defaults", {}) | settings.get("entities", {}).get(entity_type, {})
    return FieldPolicy(**options | (field or {}))


def _check(own: Data, settings: Data, source: Source, at: Key) -> None:
    for position, name in enumerate(own.get("recognizers", ())):
        if name not in RULES:
            raise source.error((*at, "recognizers", position), unknown(name, RULES))
    if not settings["recognizers"] and not settings.get("patterns"):
        raise source.error((*at, "recognizers"), "nothing would be detected; list some, or remove the key")
    known = [*TYPES, *(pattern["entity"] for pattern in settings.get("patterns", ()))]
    for entity_type, options in own.get("entities", {}).items():
        key = (*at, "entities", entity_type)
        if entity_type not in known:
            raise source.error(source.as_written(key), f"unknown entity type; {likely(entity_type, known)}")
        _check_options(options, _treatment(settings, entity_type), source, key)
    names = [plain_name(name) for name in own.get("fields", ())]
    for position, (name, options) in enumerate(own.get("fields", {}).items()):
        key, field = (*at, "fields", name), settings["fields"][name]
        if names.index(names[position]) < position:
            raise source.error(key, "it is given twice, since case and accents do not matter; merge the two")
        if (entity_type := field.get("entity", UNTYPED)) not in (*known, UNTYPED):
            raise source.error((*key, "entity"), unknown(entity_type, known))
        if "threshold" in options:
            raise source.error((*key, "threshold"), "a declared field is masked whole, with no score; remove it")
        _check_options(options, _treatment(settings, entity_type, field), source, key)


def _check_options(options: Data, treatment: EntityPolicy, source: Source, key: Key) -> None:
    # Where a blocked value is masked instead of refused, it is replaced.
    operators = {treatment.operator, "replace" if treatment.action == "block" else None}
    for option, needed in OPERATOR_OF_OPTION.items():
        if options.get(option) is not None and needed not in operators:
            problem = f"{treatment.operator} does not use it; remove it, or write `operator: {needed}`"
            raise source.error((*key, option), problem)
