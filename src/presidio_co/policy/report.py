"""Describes a policy as it applies, with everything that it inherits."""

from typing import Any

from presidio_co.entities import type_of
from presidio_co.policy.model import OPERATOR_OF_OPTION, EntityPolicy, Policy, Settings
from presidio_co.recognizers.order import RULES


def in_full(policy: Policy, context: str | None = None) -> dict[str, Any]:
    described = {"tenant": policy.tenant} | _settings(policy.settings(context))
    if policy.contacts:
        described["contacts"] = policy.contacts
    if policy.contexts and not context:
        described["contexts"] = {
            name: _difference(_settings(settings), described) for name, settings in policy.contexts.items()
        }
    return described


def _difference(in_context: dict[str, Any], general: dict[str, Any]) -> dict[str, Any]:
    own = {key: value for key, value in in_context.items() if value != general[key]}
    if "entities" in own:
        own["entities"] = {
            name: shown for name, shown in own["entities"].items() if shown != general["entities"].get(name)
        }
    for added_to in own.keys() & {"allow", "patterns"}:
        own[added_to] = own[added_to][len(general[added_to]) :]
    return own


def _settings(settings: Settings) -> dict[str, Any]:
    found = {entity_type for name in settings.recognizers for entity_type in RULES[name].ENTITIES}
    found.update(pattern.entity for pattern in settings.patterns)
    described = settings.model_dump(mode="json", include=Settings.model_fields.keys() - {"defaults"})
    described["recognizers"] = [name for name in RULES if name in settings.recognizers]
    described["allow"] = [
        each if isinstance(each, str) else each.model_dump(exclude_none=True) for each in settings.allow
    ]
    described["entities"] = {name: _treatment(settings.for_entity(name), name) for name in sorted(found)}
    described["fields"] = {
        name: {"entity": field.entity} | _treatment(settings.for_field(name), field.entity)
        for name, field in settings.fields.items()
    }
    for field in described["fields"].values():
        del field["threshold"]
    return described


def _treatment(entity: EntityPolicy, entity_type: str) -> dict[str, Any]:
    shown = entity.model_dump(include={"action", "operator", "threshold"})
    used = {option for option, operator in OPERATOR_OF_OPTION.items() if operator == entity.operator}
    if entity.operator == "replace":
        shown["label"] = entity.label or type_of(entity_type).label
    return shown | entity.model_dump(mode="json", include=used, exclude_none=True)
