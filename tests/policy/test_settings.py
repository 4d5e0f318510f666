"""Each key of a policy does what docs/policies.md says."""

import re

import pytest

from presidio_co import Blocked, Policy, PolicyError, Protector, load_policy

PHONE = "mi cel es 310 555 0142"


def masked(text, **policy):
    return Protector({"extends": "sales", **policy}).anonymize(text).text


def phones(**treatment):
    return {"extends": "sales", "entities": {"PHONE_NUMBER": treatment}}


@pytest.mark.parametrize(
    ("treatment", "expected"),
    [
        ({}, "«TEL»"),
        ({"label": "<teléfono>"}, "<teléfono>"),
        ({"operator": "tokenize"}, "[TEL_1]"),
        ({"operator": "ellipsis"}, "…"),
        ({"operator": "mask"}, "************"),
        ({"operator": "mask", "chars_to_mask": 8, "masking_char": "x"}, "xxxxxxxx0142"),
        ({"operator": "mask", "chars_to_mask": 4, "from_end": True}, "310 555 ****"),
        ({"operator": "redact"}, ""),
        ({"operator": "keep"}, "310 555 0142"),
    ],
)
def test_operators(treatment, expected):
    assert masked(PHONE, **phones(**treatment)) == f"mi cel es {expected}"


def test_a_hash_repeats_only_with_a_salt():
    salted, unsalted = phones(operator="hash", salt="s" * 16, hash_type="sha512"), phones(operator="hash")
    assert re.fullmatch("mi cel es [0-9a-f]{128}", masked(PHONE, **salted))
    assert masked(PHONE, **salted) == masked(PHONE, **salted)
    assert masked(PHONE, **unsalted) != masked(PHONE, **unsalted)


@pytest.mark.parametrize(
    ("action", "text", "types", "decision"),
    [
        ("redact", "mi cel es «TEL»", ["PHONE_NUMBER"], "allow"),
        ("review", "mi cel es «TEL»", ["PHONE_NUMBER"], "review"),
        ("monitor", PHONE, ["PHONE_NUMBER"], "allow"),
        ("off", PHONE, [], "allow"),
    ],
)
def test_actions(action, text, types, decision):
    events = []
    assert Protector(phones(action=action), audit=events.append).anonymize(PHONE).text == text
    assert [(event["pii_types"], event["policy_decision"]) for event in events] == [(types, decision)]


def test_block_refuses_only_a_text_that_holds_the_type():
    assert masked("cc 1020345678", **phones(action="block")) == "cc «DOC»"
    with pytest.raises(Blocked, match=r"^the policy blocks PHONE_NUMBER$"):
        masked(PHONE, **phones(action="block"))


@pytest.mark.parametrize("treatment", [{"action": "monitor"}, {"action": "off"}])
def test_analyze_leaves_out_what_no_operator_would_touch(treatment):
    assert Protector(phones(**treatment)).analyze(PHONE) == []


def test_a_threshold_is_the_lowest_score_that_counts():
    pattern = {"patterns": [{"entity": "SOCIO", "regex": r"AC-\d+", "score": 0.6}]}
    assert masked("AC-12", entities={"SOCIO": {"threshold": 0.6}}, **pattern) == "«SOCIO»"
    assert masked("AC-12", entities={"SOCIO": {"threshold": 0.61}}, **pattern) == "AC-12"


def test_a_type_s_own_settings_go_over_the_defaults():
    policy = {"defaults": {"operator": "ellipsis"}, "entities": {"CO_CEDULA": {"operator": "replace"}}}
    assert masked(f"{PHONE}, cc 1020345678", **policy) == "mi cel es …, cc «DOC»"


@pytest.mark.parametrize("spelling", ["601 555 0100", "6015550100", "+57 (601) 555-0100"])
def test_an_allowed_value_stays_however_it_is_spelled(spelling):
    assert masked(f"tel {spelling} y {PHONE}", allow=["601 555 0100"]) == f"tel {spelling} y mi cel es «TEL»"


def test_an_allowed_phrase_spares_a_name_only_inside_it():
    protector = Protector({"extends": "sales", "allow": ["Panadería Bocanegra"]})
    result = protector.anonymize("Bocanegra va a la panaderia BOCANEGRA", contacts=["Yamile Bocanegra"])
    assert result.text == "C-1 va a la panaderia BOCANEGRA"


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        ({"regex": r"AC-\d{5}"}, "soy ac-20418", "soy «SOCIO»"),
        ({"regex": r"afiliación (?P<value>\w+)"}, "AFILIACION x77", "AFILIACION «SOCIO»"),
        ({"regex": r"\b\d{4}\b", "context": ["carné"]}, "mi carne es 4471", "mi carne es «SOCIO»"),
        ({"regex": r"\b\d{4}\b", "context": ["carné"]}, "quiero 4471", "quiero 4471"),
        ({"regex": r"AC-\d{3}"}, "AC-20418", "«SOCIO»"),
        ({"regex": r"AC-\d+", "entity": "PATIENT_ID"}, "AC-20418", "«ID_PACIENTE»"),
    ],
)
def test_own_patterns(pattern, text, expected):
    assert masked(text, patterns=[{"entity": "SOCIO", **pattern}]) == expected


def test_spare_money():
    assert masked("son $1500000") == "son $«NUM»"
    assert masked("son $1500000", spare_money=True) == "son $1500000"


def test_only_the_listed_recognizers_run_until_a_type_is_named():
    assert masked(f"{PHONE} a@example.com", recognizers=["email"]) == f"{PHONE} «EMAIL»"
    assert masked(PHONE, recognizers=["email"], entities={"PHONE_NUMBER": {}}) == "mi cel es «TEL»"


def test_a_contacts_file_is_used_whichever_recognizers_are_listed(write):
    contacts = str(write("Yamile Bocanegra", "contacts.txt"))
    assert masked("habla Bocanegra", recognizers=["email"], contacts=contacts) == "habla C-1"


def test_a_context_is_chosen_for_a_protector_or_for_a_call():
    policy = {"extends": "sales", "contexts": {"support": {"defaults": {"operator": "tokenize"}}, "sales": {}}}
    protector = Protector(policy, context="support")
    assert protector.anonymize(PHONE).text == "mi cel es [TEL_1]"
    assert protector.anonymize(PHONE, context="sales").text == "mi cel es «TEL»"
    with pytest.raises(PolicyError, match="did you mean support"):
        protector.anonymize(PHONE, context="suport")


def test_a_policy_built_in_code_is_loaded_like_a_file(write):
    policy = Policy(extends="sales", contacts=str(write("Yamile Bocanegra", "contacts.txt")))
    assert Protector(policy).anonymize(f"Bocanegra: {PHONE}").text == "C-1: mi cel es «TEL»"
    with pytest.raises(PolicyError, match="did you mean email"):
        Protector(Policy(recognizers=("emial",)))


def test_a_policy_s_repr_holds_no_value():
    policy = load_policy(phones(operator="hash", salt="pepper" * 3) | {"allow": ["601 555 0100"]})
    assert "0100" not in repr(policy)
    assert "pepper" not in repr(policy)
