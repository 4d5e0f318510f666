"""Describes policies: one in full, for people, and their format, for editors."""

from typing import Any

from presidio_co.entities import STAND_INS, stand_in
from presidio_co.policy.model import Policy, PolicyFile, Settings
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
        if entity.operator == "replace":
            shown["label"] = entity.label or stand_in(entity_type).label
        described["entities"][entity_type] = shown | entity.model_dump(mode="json", exclude_defaults=True)
    return described


def json_schema() -> dict[str, Any]:
    schema = PolicyFile.model_json_schema()
    entity = {"$ref": "#/$defs/EntityPolicy"}
    for settings in (schema, schema["$defs"]["Settings"]):
        settings["properties"]["recognizers"]["items"] = {"enum": list(RULES)}
        settings["properties"]["entities"]["properties"] = dict.fromkeys(STAND_INS, entity)
    # An editor that reads YAML 1.1 sees a bare `off` as false.
    action = schema["$defs"]["EntityPolicy"]["properties"]["action"]
    action["enum"].append(False)
    del action["type"]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema
