"""Describes a policy as it applies, with everything that it inherits."""

from typing import Any

from presidio_co.entities import stand_in
from presidio_co.policy.model import OPERATOR_OF_OPTION, Policy, Settings
from presidio_co.recognizers.order import RULES


def in_full(policy: Policy, context: str | None = None) -> dict[str, Any]:
    described = {"tenant": policy.tenant} | _settings(policy.settings(context))
    if policy.contacts:
        described["contacts"] = policy.contacts
    if policy.contexts and not context:
        described["contexts"] = {
            name: {key: value for key, value in _settings(settings).items() if value != described[key]}
            for name, settings in policy.contexts.items()
        }
    return described


def _settings(settings: Settings) -> dict[str, Any]:
    found = {entity_type for name in settings.recognizers for entity_type in RULES[name].ENTITIES}
    found.update(pattern.entity for pattern in settings.patterns)
    described = settings.model_dump(mode="json", include=Settings.model_fields.keys() - {"defaults"})
    described["recognizers"] = [name for name in RULES if name in settings.recognizers]
    described["entities"] = {}
    for entity_type in sorted(found):
        entity = settings.for_entity(entity_type)
        shown = entity.model_dump(include={"action", "operator", "threshold"})
        used = {option for option, operator in OPERATOR_OF_OPTION.items() if operator == entity.operator}
        if entity.operator == "replace":
            shown["label"] = entity.label or stand_in(entity_type).label
        described["entities"][entity_type] = shown | entity.model_dump(mode="json", include=used, exclude_none=True)
    return described
