import json

import pytest
import typer
from typer.testing import CliRunner

from presidio_co.cli.verify import verify
from presidio_co.errors import InputError


def run(*arguments, stdin=None):
    app = typer.Typer()
    app.command()(verify)
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files(tmp_path, encoding):
    files = {"reply.txt": "Últimos 30 días: 1,125 kg en 4 envíos", "in.json": '{"días": 30}', "out.json": "[1.125]"}
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding=encoding)
    result = run(tmp_path / "reply.txt", "--tool-input", tmp_path / "in.json", "--tool-result", tmp_path / "out.json")
    assert (result.stdout, result.stderr) == ("Últimos 30 días: 1,125 kg en … envíos", "Figures replaced: 1\n")


def test_standard_input_and_prose_evidence(tmp_path):
    (tmp_path / "out.txt").write_text("Returned 1,248 rows")
    result = run("-", "--language", "en", "--tool-result", tmp_path / "out.txt", stdin="1248 of 2,000\n")
    assert result.stdout == "1248 of …\n"


def test_broken_json_is_refused(tmp_path):
    (tmp_path / "out.json").write_text('{"total": 1.125')
    with pytest.raises(InputError, match="not valid JSON"):
        run("--tool-result", tmp_path / "out.json", stdin="hola")


@pytest.mark.parametrize(
    "rows", ['"a; b",n,kg\nCali,150,20\n', "Ventas\r\n\r\nCali;150;20,0\r\n", "Cali\t150\t20", "a,b\nc;d\te,f\n150,20"]
)
def test_csv_evidence_is_read_by_cell(tmp_path, rows):
    (tmp_path / "out.csv").write_text(rows)
    assert run("--tool-result", tmp_path / "out.csv", stdin="150 y 20, no 150,2").stdout == "150 y 20, no …"


@pytest.mark.parametrize(
    ("rows", "options", "kept"),
    [
        ("Cali;812.400\n", [], "812.400 o …"),
        ("Cali,812.400\nPasto,1.500.000\n", [], "812.400 o …"),
        ("Cali;812.400\nPasto;12.5\n", [], "… o 812,4"),
        ("Cali,812.400\n", ["--decimal-mark", ","], "812.400 o …"),
        ("Cali;-812.400\n", ["--decimal-mark", "."], "… o 812,4"),
    ],
)
def test_a_csv_number_is_read_with_the_files_decimal_mark(tmp_path, rows, options, kept):
    (tmp_path / "out.csv").write_text(rows)
    assert run("--tool-result", tmp_path / "out.csv", *options, stdin="812.400 o 812,4").stdout == kept


@pytest.mark.parametrize("rows", ["sede,total\nCali,812.400\n", "1,5;2.5\nCali;812.400\n"])
def test_an_ambiguous_csv_number_is_refused_by_its_place(tmp_path, rows):
    (tmp_path / "out.csv").write_text(rows)
    with pytest.raises(InputError, match=r"line 2, column 2.*--decimal-mark") as refusal:
        run("--tool-result", tmp_path / "out.csv", stdin="hola")
    assert "812.400" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_policy_a_system_prompt_and_the_figures_as_json(tmp_path, encoding):
    (tmp_path / "prompt.txt").write_text("Envío: $12.000.\r\nGarantía: 6 meses.", encoding=encoding)
    (tmp_path / "out.json").write_text('{"precio": "89.900"}')
    evidence = "--system-prompt", tmp_path / "prompt.txt", "--tool-result", tmp_path / "out.json"
    result = run("--policy", "shop", "--json", *evidence, stdin="Son $101.900, con 6 meses y 6 % menos")
    figures = json.loads(result.stdout)["figures"]
    assert [(each["status"], each["source"]) for each in figures] == [
        ("derived", None),
        ("quoted", "system_prompt"),
        ("invented", None),
    ]
