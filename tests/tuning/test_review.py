"""`presidio-co review`."""

import io
import sys

import pytest
from openpyxl import Workbook

DOUBT = "ahí va 1.020.345.678 gracias"
SHOWN = "0.30 ahí va ⟦1.020.345.678⟧ gracias"
HEADING = "cedula: shape only (CO_CEDULA, threshold 0.4): {} left in the text"


@pytest.fixture
def review(run, tmp_path):
    def review(text, *arguments, name="chat.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return run("review", tmp_path / name, *arguments)

    return review


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("a.csv", f"id;nota;cedula\n1;hola;1.020.345.679\n2;{DOUBT};\n", "line 3, nota"),
        ("a.jsonl", f'{{"cedula": "1.020.345.679"}}\n{{"chat": {{"nota": "{DOUBT}"}}}}\n', "line 2, chat.nota"),
        ("a.txt", f"3/9/2026, 9:41 - Luz Ospina: hola\n3/9/2026, 9:42 - Luz Ospina: {DOUBT}", "line 2"),
    ],
)
def test_each_format_gives_the_place_and_its_keys_count_as_cues(review, name, text, place):
    assert review(text, name=name).lines[:2] == [HEADING.format(1), f"{place} {SHOWN}"]


def test_a_workbook(run, tmp_path):
    book = Workbook()
    for row in (["id", "nota"], [1, DOUBT]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert run("review", tmp_path / "a.xlsx").lines[1].endswith(SHOWN)


def test_standard_input(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(DOUBT.encode())))
    assert f"line 1 {SHOWN}" in run("review").lines


def test_a_long_text_is_counted_once_with_its_line_numbers(review):
    result = review(f"buenas tardes\r\n{DOUBT}\r\n" * 3000, "--limit", 2999)
    assert result.lines[0] == HEADING.format(3000)
    assert result.lines[2999].startswith("line 5998 ")
    assert result.lines[3000].startswith("and 1 more")


def test_groups_with_what_stayed_first_and_sure_findings_left_out(review, tmp_path):
    policy = tmp_path / "p.yaml"
    policy.write_text(
        "extends: sales\ndefaults: {action: block}\npatterns: [{entity: SOCIO, regex: AC-1, score: 0.45}]"
    )
    assert review(f"AC-1 AC-1 cel 3105550142\n{DOUBT}", "--policy", policy, "--limit", 0).lines == [
        HEADING.format(1),
        "pattern SOCIO (SOCIO, threshold 0.4): 2 masked",
        "Left in the text: 1. Masked near a threshold: 2.",
        "",
    ]


def test_nothing_to_review(review):
    assert review("cel 3105550142, son 1.500.000").out == "Nothing scores near or under a threshold.\n"


def test_control_characters_do_not_reach_the_terminal(review):
    result = review('{"a\\u001b": "\\u001b[2J\\u009b[bold] va 1.020.345.678 \\u202e\\ud83d"}', name="a.jsonl")
    assert result.lines[1] == "line 1, a� 0.30 �[2J�[bold] va ⟦1.020.345.678⟧ ��"


def test_a_broken_file_is_named_with_its_line(review):
    result = review('{"a": 1}\n{Yamile\n', name="a.jsonl")
    assert result.code == 1
    assert "a.jsonl: line 2: not valid JSON" in result.err
