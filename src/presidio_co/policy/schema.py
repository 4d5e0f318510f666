"""The JSON Schema of policy files, for editors."""

from typing import Any

from presidio_co.entities import TYPES
from presidio_co.policy.model import PolicyFile
from presidio_co.recognizers.order import RULES


def json_schema() -> dict[str, Any]:
    schema = PolicyFile.model_json_schema()
    sections = schema["$defs"]
    for section in (schema, *sections.values()):
        for key, described in section["properties"].items():
            # A key that is left out is inherited, so no default holds for every file.
            kept = {name: value for name, value in described.items() if name not in ("default", "title")}
            section["properties"][key] = kept.pop("anyOf", [{}])[0] | kept  # The other choice is null.
    entity = {"$ref": "#/$defs/EntityPolicy"}
    for settings in (schema["properties"], sections["Settings"]["properties"]):
        settings["recognizers"]["items"] = {"enum": sorted(RULES)}
        settings["entities"]["properties"] = dict.fromkeys(TYPES, entity)
        # To an editor, a phone without quotes is a number.
        settings["allow"]["items"]["oneOf"][0]["type"] = ["string", "number"]
        settings["language"]["pattern"] = settings["language"]["pattern"].replace("a-z", "A-Za-z")
    # An editor that reads YAML 1.1 sees a bare `off` as false.
    for treatment in ("EntityPolicy", "FieldPolicy"):
        action = sections[treatment]["properties"]["action"]
        action["enum"] = [*action["enum"], False]
        del action["type"]
    del sections["FieldPolicy"]["properties"]["threshold"]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema
