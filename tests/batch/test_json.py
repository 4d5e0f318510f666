"""JSON and JSON Lines."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from presidio_co import Protector


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_only_what_is_masked_changes(masked, name):
    text = r"\u00bfMar\u00eda Pe\u00f1a? \ud83d\ude00\/\n3105550142\""
    line = '{ "tel" :3105550142,"t":"' + text + '" , "total":1.50E+7}\r\n'
    expected = '{ "tel" :"«TEL»","t":"\\u00bfC-1? \\ud83d\\ude00\\/\\n«TEL»\\"" , "total":1.50E+7}\r\n'
    assert masked(name, f"{line}\r\n{line}") == f"{expected}\r\n{expected}"


def test_json_in_a_string_is_masked_as_data(masked):
    line = json.dumps({"arguments": json.dumps({"cel": 3105550142, "n": "María Peña", "total": 1500000})})
    arguments = json.loads(json.loads(masked("a.jsonl", line))["arguments"])
    assert arguments == {"cel": "«TEL»", "n": "C-1", "total": 1500000}


def test_a_unicode_line_separator_ends_no_record(masked):
    assert masked("a.jsonl", '"a\u2028b\x85 3105550142"\n') == '"a\u2028b\x85 «TEL»"\n'


@pytest.mark.parametrize("name", ["a.json", "misnamed.jsonl"])
def test_each_item_of_an_array_is_a_record(anonymize, name):
    items = [{"de": "Luz Ospina", "para": "María Peña"}, "María Peña"] * 1500
    result = anonymize(name, json.dumps(items, indent=2, ensure_ascii=False))
    assert result.out.decode() == json.dumps([{"de": "C-1", "para": "C-2"}, "C-1"] * 1500, indent=2)
    assert "in 3,000 records" in result.err


def test_masked_keys_stay_distinct(masked):
    assert json.loads(masked("a.json", '{"3105550142": 1, "3205550177": 2}')) == {"«TEL»": 1, "«TEL» (2)": 2}


def test_a_label_is_escaped(masked, tmp_path):
    (tmp_path / "p.yaml").write_text("""extends: sales\nentities: {PHONE_NUMBER: {label: '"a\\b"'}}""")
    assert json.loads(masked("a.json", '["3105550142", 3105550142]', "-p", "p.yaml")) == ['"a\\b"'] * 2


TEXTS = st.lists(st.sampled_from(["cel 3105550142 ", "María Peña ", '"', "\\", "\n", "😀", "é", "[", "{"])).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**11), 10**11) | st.floats(-1e9, 1e9) | TEXTS,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["tel", "total", "nota", "é"]), inner),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(VALUES, min_size=3, max_size=8), st.booleans())
def test_a_file_gives_what_the_batch_api_gives(masked, records, ensure_ascii):
    output = masked("a.jsonl", "".join(json.dumps(record, ensure_ascii=ensure_ascii) + "\n" for record in records))
    expected = Protector("sales").anonymize_batch(records, contacts=["María Peña", "Luz Ospina"])
    assert [json.loads(line) for line in output.splitlines()] == list(expected)


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.jsonl", '{"a": "hola"}\n' * 9000 + '\n{"a": "3105550142}\n', "line 9002: not valid JSON"),
        ("a.jsonl", '{"a": 1} 3105550142\n', "line 1: not valid JSON (extra data"),
        ("a.json", '[\n{"a": 1}\n{"Luz Ospina": 2}]', "line 3: not valid JSON"),
        ("a.json", '[{"a": 1},\n]', "line 2: not valid JSON"),
        ("a.json", '{"a": 1}\n3105550142 x', "line 2: not valid JSON"),
        ("a.jsonl", "1\n" + "[" * 101 + "]" * 101, "line 2: the data is nested deeper than the limit of 100"),
        ("a.jsonl", "1\n" + "[" * 100_000, "line 2: the data is nested deeper than the limit of 100"),
        ("a.json", "[" * 100_000, "the data is nested deeper than the limit of 100"),
    ],
    ids=range(8),
)
def test_a_broken_file_is_refused_with_its_line(refused, name, content, problem):
    assert f"{name}: {problem}" in refused(name, content)
