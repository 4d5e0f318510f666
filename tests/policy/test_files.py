"""Policy files: how they are typed, how they extend each other, and the stored version 1."""

import re
from pathlib import Path

import pytest

from presidio_co import Blocked, PolicyError, Protector, load_policy

EVERY_KEY = Path(__file__).parent / "v1" / "every_key.yaml"
EXAMPLE = Path(__file__).parents[2] / "examples" / "acme.yaml"
TEXT = "cel 310 555 0142, cc 1.020.345.678"


def masked(path, text=TEXT, context=None):
    return Protector(path).anonymize(text, context=context).text


def test_the_example():
    text = "Luz Ospina, socia AC-20418, cel 310 555 0142, nit 900.123.456-7. Su tel es 6015550100?"
    assert masked(EXAMPLE, text) == "C-1, socia [SOCIO_1], cel [TEL_1], nit …. Su tel es 6015550100?"
    assert masked(EXAMPLE, "nit 900.123.456-7, $1500000", "billing") == "nit [NIT_1], $1500000"
    with pytest.raises(Blocked):
        masked(EXAMPLE, "tarjeta 4111 1111 1111 1111")


def test_the_stored_version_1_still_means_the_same():
    text = f"Bocanegra, socio N4471, {TEXT}, nit 900.123.456-7, visa 4111 1111 1111 1111, tel 6015550100, $1500000"
    assert masked(EVERY_KEY, text) == (
        "C-1, socio N«SOCIO», cel [TEL_1], cc «CEDULA», nit …, visa 4111 1111 1111 ####, tel 6015550100, $1500000"
    )
    assert re.fullmatch("[0-9a-f]{128}", masked(EVERY_KEY, "a@example.com"))
    assert masked(EVERY_KEY, context="support") == "cel «TEL», cc «CEDULA»"
    policy = load_policy(EVERY_KEY)
    assert (policy.tenant, policy.language, policy.starts_in_reasoning) == ("ferreteria", "es-co", True)
    assert (policy.guard.trust_user_figures, policy.guard.trust_tool_inputs) == (True, False)
    assert policy.service.open_stateless_routes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(write, encoding):
    path = write("entities:\r\n  CO_CEDULA: {label: «CÉDULA»}\r\n", encoding=encoding)
    assert masked(path) == "cel «TEL», cc «CÉDULA»"


@pytest.mark.parametrize(
    "text",
    [
        "Extends: Sales\nEntities:\n  phone_number: {Operator: TOKENIZE}\nspare-money: Yes",
        "entities:\n  PHONE_NUMBER:\n    operator: tokenize\n    threshold: 0,4\nallow:\n  # - 1\ncontexts:\n  a:",
        "entities:\n  CO_NIT: &reversible {operator: tokenize}\n  PHONE_NUMBER: {<<: *reversible, threshold: .3}",
        "entities:\n\xa0\xa0PHONE_NUMBER:\xa0{operator: tokenize}",
        '{"entities": {"PHONE_NUMBER": {"operator": "tokenize"}}}',
    ],
)
def test_a_file_as_people_type_it(write, text):
    assert masked(write(text)) == "cel [TEL_1], cc «DOC»"


def test_a_bare_off_and_a_bare_number_are_text(write):
    path = write("entities: {CO_CEDULA: {action: off}}\nallow: [03105550142, 3105550142]")
    assert masked(path) == TEXT
    assert load_policy(path).allow == ("03105550142", "3105550142")


def test_a_chain_merges_key_by_key_and_each_path_starts_from_its_own_file(write):
    write("Yamile Bocanegra", "group/people.txt")
    write(
        f"""
        extends: sales
        tenant: group
        contacts: people.txt
        allow: [601 555 0100]
        entities: {{PHONE_NUMBER: {{operator: mask, masking_char: x}}}}
        service: {{api_keys: ["sha256:{"0" * 64}"]}}
        """,
        "group/base.yaml",
    )
    write("extends: base.yaml\nentities: {PHONE_NUMBER: {chars_to_mask: 3}}", "group/region.yaml")
    path = write("extends: group/region.yaml\nallow: [601 555 0101]")
    text = "Bocanegra: tel 6015550100, tel 6015550101, tel 6015550102"
    assert masked(path, text) == "C-1: tel 6015550100, tel 6015550101, tel xxx5550102"
    assert (load_policy(path).tenant, load_policy(path).service.api_keys) == ("acme", ())


def test_an_inherited_context_sees_what_the_child_turns_on(write):
    write("recognizers: [email]\ncontexts: {support: {entities: {CO_CEDULA: {operator: tokenize}}}}", "base.yaml")
    path = write("extends: base.yaml\nentities: {CREDIT_CARD: {}}\ncontexts: {support: {allow: [a@example.com]}}")
    text = "cc 1020345678, visa 4111 1111 1111 1111, a@example.com"
    assert masked(path, text, "support") == "cc [DOC_1], visa «TARJETA», a@example.com"


def test_a_circle_is_spelled_out(write):
    write("extends: acme.yaml", "base.yaml")
    with pytest.raises(PolicyError, match=r"base.yaml: line 1: extends: .*\(acme.yaml -> base.yaml -> acme.yaml\)"):
        load_policy(write("extends: base.yaml"))


def test_a_parent_s_mistake_names_the_parent(write):
    write("\nentities: {CO_NITT: {}}", "base.yaml")
    with pytest.raises(PolicyError, match=r"base.yaml: line 2: entities.CO_NITT"):
        load_policy(write("extends: base.yaml"))


def test_a_tenant_s_file_may_be_called_default(write):
    assert masked(write("extends: default", "default.yaml")) == "cel «TEL», cc «DOC»"
