"""The published JSON Schema."""

import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from presidio_co.policy.schema import json_schema

ROOT = Path(__file__).parents[2]
PUBLISHED = json.loads((ROOT / "configs" / "policy.schema.json").read_bytes())
POLICIES = [*sorted(ROOT.glob("configs/*.yaml")), ROOT / "examples/acme.yaml", ROOT / "tests/policy/v1/every_key.yaml"]


def test_it_is_current():
    Draft202012Validator.check_schema(PUBLISHED)
    assert json_schema() == PUBLISHED, "run: presidio-co policy schema > configs/policy.schema.json"


@pytest.mark.parametrize("path", POLICIES, ids=lambda path: path.stem)
def test_it_accepts_real_policies(path):
    Draft202012Validator(PUBLISHED).validate(yaml.safe_load(path.read_bytes()))


@pytest.mark.parametrize(
    "text",
    [
        "entites: {}",
        "recognizers: [fone]",
        "entities: {CO_NIT: {operator: tokenise}}",
        "entities: {SOCIO: {threshold: 70}}",
        "contexts: {support: {contacts: a.csv}}",
        "patterns: [{entity: SOCIO}]",
    ],
)
def test_it_rejects_mistakes(text):
    assert not Draft202012Validator(PUBLISHED).is_valid(yaml.safe_load(text))
