"""What counts as hidden, kept and a false alarm, for any masker."""

import json
import re

import pytest
from presidio_analyzer import RecognizerResult

from presidio_co import InputError
from presidio_co.tuning.labelled import read_labelled
from presidio_co.tuning.scoring import Rate, score


def masking(pattern, entity_type="PERSON"):
    return lambda text, contacts: [
        RecognizerResult(entity_type, *found.span(), 1) for found in re.finditer(pattern, text)
    ]


@pytest.mark.parametrize(
    ("label", "value", "pattern", "hidden"),
    [
        ("PERSON", "Ana de la Hoz", "Ana|Hoz", 1),
        ("PERSON", "Ana de la Hoz", "Ana de la", 0),
        ("PHONE", "310-555-0142", r"\d+", 1),
        ("PHONE", "310-555-0142", r"310-555-014", 0),
        ("ADDRESS", "calle 21 # 9-34", r"\d+", 1),
        ("ADDRESS", "vereda El Salitre", "Salitre", 0),
    ],
)
def test_a_value_is_hidden_when_all_that_identifies_is(labelled, label, value, pattern, hidden):
    examples = read_labelled(labelled({"text": f"es {value}.", "pii": [{"label": label, "value": value}]}))
    assert score(masking(pattern), examples).recall_of == {label: Rate(hidden, 1)}


def test_precision_kept_and_untouched(labelled):
    path = labelled(
        {"text": "cel 3105550142", "pii": [{"label": "PHONE", "start": 4, "end": 14}]},
        {"text": "son 1.500 o dos", "pii": [], "keep": [{"label": "price", "value": "1.500"}, {"value": "dos"}]},
        {"text": "guía 7001845", "pii": [], "either": [{"value": "7001845"}]},
        {"text": "hola", "pii": []},
    )
    scores = score(masking(r"\d{3,}", "PHONE_NUMBER"), read_labelled(path))
    assert scores.by_entity() == {"PHONE": (Rate(1, 1), Rate(1, 2))}
    assert scores.kept_of == {"other": Rate(1, 1), "price": Rate(0, 1)}
    assert scores.untouched == Rate(2, 3)


@pytest.mark.parametrize("label", ["DOCUMENT", "CO_CEDULA", "co_cedula"])
def test_a_label_is_a_short_one_or_an_entity_type(labelled, label):
    examples = read_labelled(labelled({"text": "cc 52123456", "pii": [{"label": label, "value": "52123456"}]}))
    assert score(masking(r"\d+", "CO_CEDULA"), examples).by_entity() == {label.upper(): (Rate(1, 1), Rate(1, 1))}


def test_a_value_is_labelled_wherever_it_stands_as_a_word(labelled):
    [example] = read_labelled(labelled({"text": "Ana, Anabel y Ana", "pii": [{"label": "PERSON", "value": "Ana"}]}))
    assert [span[:2] for span in example.pii] == [(0, 3), (14, 17)]


def test_a_rate_with_a_failure_never_reads_as_perfect():
    assert [str(rate) for rate in (Rate(9999, 10000), Rate(3, 3), Rate())] == ["99.9%", "100.0%", "–"]


RECORD = {"text": "soy Iván Peña", "pii": [{"label": "PERSON", "start": 4, "end": 13}]}
LINE = json.dumps(RECORD, ensure_ascii=False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        f"{LINE}\r\n\r\n{LINE}",
        json.dumps([RECORD, RECORD], indent=2),
        json.dumps(RECORD, indent=2) * 2,
        2 * '{"Text": "soy Iván Peña", "PII": [{"Label": "person", "start": "4", "end": 13.0}], "keep": null}\n',
    ],
)
def test_a_labelled_file_as_tools_save_it(tmp_path, text, encoding):
    (path := tmp_path / "a.jsonl").write_bytes(text.encode(encoding))
    assert [(each.text, each.pii) for each in read_labelled(path)] == 2 * [("soy Iván Peña", ((4, 13, "PERSON"),))]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("soy Yamile", "not JSON"),
        ('"soy Yamile"', "must be a JSON object"),
        ('{"mensaje": "soy Yamile", "pii": []}', "`text` is missing"),
        ('{"text": "soy Yamile", "spans": []}', "`pii` is missing"),
        ('{"text": "soy Yamile", "pii": [], "contacts": "Yamile"}', "`contacts` must be a list"),
        ('{"text": "soy Yamile", "pii": [{"value": "Yamile"}]}', "needs a `label`"),
        ('{"text": "soy Yamile", "pii": [{"label": "PERSON", "value": "Yamilé"}]}', "not in the text"),
        ('{"text": "soy Yamile", "pii": [{"label": "PERSON", "start": 4, "end": 11}]}', "do not fit"),
        ('{"text": "soy Yamile", "pii": [{"label": "PERSON", "start": 3, "end": 9, "value": "Yamile"}]}', "do not fit"),
        ('{"text": "soy Yamile", "pii": [{"label": "PERSON", "start": -1, "end": 9}]}', "whole numbers"),
    ],
)
def test_a_bad_line_is_named_and_not_quoted(tmp_path, line, cause):
    (path := tmp_path / "a.jsonl").write_text(f"{LINE}\n\n{line}\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"a.jsonl: line 3: .*{cause}") as caught:
        read_labelled(path)
    assert "Yamil" not in str(caught.value)
