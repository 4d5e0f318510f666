"""`explain`, `policy` and `--help`."""

import io
import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from presidio_co import Protector
from presidio_co.cli import main

ROOT = Path(__file__).parents[1]
ACME = ROOT / "examples" / "acme.yaml"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["presidio-co", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        monkeypatch.setenv("COLUMNS", "120")
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stopped.value.code, out=out, err=err)

    return run


def test_no_help_imports_presidio():
    script = """
import sys
from typer.main import get_command
from presidio_co.cli import app

for command in ([], *([name] for name in get_command(app).commands), ["policy", "show"]):
    assert app([*command, "--help"], standalone_mode=False) == 0
assert not {"presidio_analyzer", "presidio_anonymizer", "spacy"} & set(sys.modules)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    assert "Score a policy" in result.stdout


def test_explain_gives_each_finding_s_rule_score_and_result(run):
    text = "Luz Ospina paga 1.500.000, visa 4111 1111 1111 1111; ahí va 1.020.345.678 gracias"
    result = run("explain", "--policy", ACME, stdin=text)
    shown, header, contact, card, doubt = (" ".join(line.split()) for line in result.out.splitlines())
    assert (result.code, shown, header) == (0, text, "Value Type Rule Score Result")
    assert contact.startswith("Luz Ospina CONTACT contact") and contact.endswith("tokenize")
    assert card.startswith("4111 1111 1111 1111 CREDIT_CARD card") and card.endswith("block")
    assert doubt == "1.020.345.678 CO_CEDULA cedula: shape only 0.30 kept: under 0.4"


@pytest.mark.parametrize("command", ["explain", "review", "verify"])
def test_a_missing_file_is_named_with_its_cause(run, command, tmp_path):
    result = run(command, tmp_path / "chat.txt")
    assert (result.code, result.err) == (1, f"error: {tmp_path / 'chat.txt'}: No such file or directory\n")


def test_explain_colours_the_spans(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "cel \x1b[1;31m3105550142\x1b[0m ya" in run("explain", "-p", "sales", stdin="cel 3105550142 ya").out


def test_explain_reads_a_file_contacts_and_a_context(run, tmp_path):
    (chat := tmp_path / "chat.txt").write_bytes("habló Bocanegra, son $1500000".encode("cp1252"))
    (contacts := tmp_path / "contacts.txt").write_text("Yamile Bocanegra")
    out = run("explain", chat, "--policy", ACME, "--contacts", contacts, "--context", "billing").out
    assert "CONTACT" in out
    assert "LONG_NUMBER" not in out


def test_explain_keeps_control_characters_from_the_terminal(run):
    result = run("explain", "-p", "sales", stdin="\x1b[2J\x9b[red]hola\u202e")
    assert result.out == "�[2J�[red]hola�\nNothing to mask.\n"


def test_a_missing_file_is_one_line(run, tmp_path):
    result = run("explain", tmp_path / "gone.txt")
    assert (result.code, result.err) == (1, f"error: {tmp_path / 'gone.txt'}: No such file or directory\n")


def test_check_reports_every_policy(run, tmp_path):
    (bad := tmp_path / "bad.yaml").write_text("entities:\n  CO_NITT: {}")
    result = run("policy", "check", bad, "default", "assistant", "finance", "sales", ACME)
    assert result.code == 1
    assert result.err == f"error: {bad}: line 2: entities.CO_NITT: unknown entity type; did you mean CO_NIT?\n"
    assert result.out.splitlines()[3:] == ["sales: ok", f"{ACME}: ok, contacts: 3"]
    assert run("policy", "check", "sales").code == 0


def test_show_prints_what_applies_as_a_policy_that_does_the_same(run, tmp_path):
    out = run("policy", "show", ACME).out
    shown = yaml.safe_load(out)
    assert shown["entities"]["CONTACT"] == {"action": "redact", "operator": "tokenize", "threshold": 0.4}
    assert shown["contexts"]["billing"] == {
        "spare_money": True,
        "entities": {"CO_NIT": {"action": "redact", "operator": "tokenize", "threshold": 0.4}},
    }
    (copy := tmp_path / "copy.yaml").write_text(out, encoding="utf-8")
    text = "Luz Ospina, AC-20418, cel 3105550142, nit 900.123.456-7, tel 6015550100"
    for context in (None, "billing"):
        assert (
            Protector(copy, context=context).anonymize(text).text
            == Protector(ACME, context=context).anonymize(text).text
        )


def test_show_takes_a_context_and_hides_a_salt(run):
    out = run("policy", "show", ROOT / "tests/policy/v1/every_key.yaml", "--context", "support").out
    assert yaml.safe_load(out)["entities"]["PHONE_NUMBER"]["label"] == "«TEL»"
    assert "invented-salt" not in out


def test_schema(run):
    assert "entities" in json.loads(run("policy", "schema").out)["properties"]


def test_explain_reads_a_table_as_anonymize_does(run, tmp_path):
    (table := tmp_path / "a.csv").write_text("Cédula;Total\n52.123.456;1500000\n", encoding="utf-8")
    out = " ".join(run("explain", table).out.split())
    assert "52.123.456 CO_CEDULA" in out and "line 2, Cédula" in out
    assert "1500000" not in out
