"""`fields`, a salt from the environment, and files and patterns in `allow`."""

import json
import pickle

import pytest

from presidio_co import Blocked, PolicyError, Protector, load_policy

FIELDS = {"Codeudor": {"entity": "CO_CEDULA"}, "Apodo": {"entity": "PERSON"}, "Saldo": {"action": "off"}}


def masked(fields, record, **options):
    return next(Protector({"tagger": False, "fields": fields}).anonymize_batch([record], **options))


def test_a_declared_field_is_masked_whole_and_the_others_are_scanned():
    record = {"CODEUDOR": 4821, "apodo": " el flaco ", "saldo": "3105550142", "nota": "cel 3205550177"}
    expected = {"CODEUDOR": "«DOC»", "apodo": " «NOMBRE» ", "saldo": "3105550142", "nota": "cel «TEL»"}
    assert masked(FIELDS, record) == expected
    assert json.loads(masked(FIELDS, json.dumps(record))) == expected


def test_a_declared_value_goes_in_the_other_fields_of_its_record():
    assert masked(FIELDS, {"nota": "firma 48213", "codeudor": "48.213"})["nota"] == "firma «DOC»"


def test_nulls_and_blanks_stay_and_a_declared_flag_goes():
    record = {"apodo": [None, "", " ", True], "activo": True}
    expected = {"apodo": [None, "", " ", "«NOMBRE»"], "activo": True}
    assert masked(FIELDS, record) == json.loads(masked(FIELDS, json.dumps(record))) == expected


def test_the_name_nearest_to_the_value_wins():
    fields = {"cliente": {"action": "off"}, "ref*": {"label": "?"}, "referido": {"entity": "PERSON"}}
    record = {"cliente": {"tel": 3105550142, "referido": "x", "ref2": "y"}}
    assert masked(fields, record) == {"cliente": {"tel": 3105550142, "referido": "«NOMBRE»", "ref2": "?"}}


def test_a_skipped_field_stays_although_it_is_declared():
    assert masked(FIELDS, {"apodo": "flaco"}, skip=["apodo"]) == {"apodo": "flaco"}


def test_a_field_can_block_while_its_type_does_not():
    fields = {"pin": {"entity": "CREDENTIAL", "action": "block"}}
    assert masked(fields, {"clave": "Perrito77"}) == {"clave": "«CLAVE»"}
    with pytest.raises(Blocked, match="CREDENTIAL"):
        masked(fields, {"pin": "a"})


def test_a_tool_s_result_follows_the_fields_and_the_model_s_tokens_stay():
    with Protector({"extends": "assistant", "fields": FIELDS}).conversation() as chat:
        assert chat.protect({"codeudor": "48213", "saldo": 15000000}) == {"codeudor": "[DOC_1]", "saldo": 15000000}
        function = {"name": "buscar", "arguments": '{"codeudor": "[DOC_1]"}'}
        call = {"role": "assistant", "tool_calls": [{"id": "1", "type": "function", "function": function}]}
        assert chat.protect([call]) == [call]
        assert chat.restore("[DOC_1]") == "48213"


def test_a_child_s_field_is_merged_over_its_parent_s(tmp_path):
    (tmp_path / "parent.yaml").write_text("fields:\n  Cédula: {entity: CO_CEDULA}\n", encoding="utf-8")
    protector = Protector({"extends": str(tmp_path / "parent.yaml"), "fields": {"cedula": {"operator": "tokenize"}}})
    assert list(protector.anonymize_batch([{"CEDULA": "x"}])) == [{"CEDULA": "[DOC_1]"}]


@pytest.mark.parametrize(
    ("policy", "fix"),
    [
        ({"fields": {"nit": {"entity": "CO_NITT"}}}, "did you mean CO_NIT"),
        ({"fields": {"nit": "CO_NIT"}}, "such as {entity: CO_NIT}"),
        ({"fields": {"nit": {"entty": "CO_NIT"}}}, "did you mean entity"),
        ({"fields": {"nit": {"chars_to_mask": 3}}}, "operator: mask"),
        ({"fields": {"nit": {"threshold": 0.5}}}, "no score"),
        ({"fields": {"cédula": {}, "Cedula": {}}}, "given twice"),
        ({"defaults": {"operator": "hash", "salt": "${MY_SECRET_SALT_VAR}"}}, "salt_env"),
        ({"defaults": {"operator": "hash", "salt": "$MY_SECRET_SALT_VAR"}}, "salt_env"),
        ({"defaults": {"operator": "hash", "salt": "${SALT}"}}, "salt_env"),
        ({"defaults": {"operator": "hash", "salt_env": "NO_SUCH_SALT"}}, "set the variable NO_SUCH_SALT"),
        ({"allow": [{"file": "missing.txt"}]}, "is no file"),
        ({"allow": [{"pattern": "a"}]}, "`file` or `regex`"),
        ({"allow": [{"regex": "("}]}, "not a regular expression"),
        ({"allow": [{}]}, "must be a value"),
    ],
)
def test_mistakes_name_their_fix(policy, fix):
    with pytest.raises(PolicyError) as raised:
        load_policy(policy)
    assert fix in str(raised.value)


def test_a_salt_comes_from_the_environment(monkeypatch):
    monkeypatch.setenv("ACME_SALT", salt := "sixteen characters or more")
    policies = [{"defaults": {"operator": "hash", **given}} for given in ({"salt": salt}, {"salt_env": "ACME_SALT"})]
    first, second = (Protector(policy).anonymize("3105550142").text for policy in policies)
    assert first == second
    assert salt not in repr(load_policy(policies[1]))


@pytest.mark.parametrize(("name", "encoding"), [("a.txt", "utf-8-sig"), ("a.txt", "utf-16"), ("a.csv", "cp1252")])
def test_allow_takes_a_file_and_a_pattern(tmp_path, name, encoding):
    lines = ["Bolso María Peña", "", "601 555 0100", *(f"Bolso modelo {number}" for number in range(2000))]
    (tmp_path / name).write_bytes("\r\n".join(lines).encode(encoding))
    (tmp_path / "acme.yaml").write_text(f"allow:\n  - file: {name}\n  - regex: 'lote \\d{{8}}'\n")
    protector = Protector(pickle.loads(pickle.dumps(load_policy(tmp_path / "acme.yaml"))))
    kept = "el BOLSO  maria peña, Lote 48291305, al +57 (601) 555-0100"
    assert protector.anonymize(kept, contacts=["María Peña"]).text == kept
    assert protector.anonymize("María Peña, 48291305", contacts=["María Peña"]).text == "C-1, «NUM»"


@pytest.mark.parametrize("content", ["producto;proveedor\nBolso;Luz Ospina\n", "Catálogo\nBolso;Luz Ospina\n", "\n"])
def test_an_allow_file_that_is_no_list_is_refused(tmp_path, content):
    (tmp_path / "a.csv").write_text(content, encoding="utf-8")
    with pytest.raises(PolicyError, match=r"several columns|no values"):
        load_policy({"allow": [{"file": str(tmp_path / "a.csv")}]})
