"""A question announces its answer: in one record, and in the next records of a file."""

import io
import json
import re

import openpyxl
import pytest

from presidio_co import Protector

DEFAULT = Protector("default")


@pytest.mark.parametrize(
    ("record", "answer"),
    [
        ({"pregunta": "¿Cuál es tu cédula?", "respuesta": "52.114.778"}, "52.114.778"),
        ({"prompt": "Envíeme su cédula", "completion": "52.114.778"}, "52.114.778"),
        ({"text": ["mi cédula es ", {"type": "phone", "text": "79.555.123"}]}, "79.555.123"),
        ({"messages": [{"content": "¿Cuál es tu contraseña?"}, {"content": "Tomate77"}]}, "Tomate77"),
    ],
)
def test_within_a_record(record, answer):
    assert answer not in str(next(DEFAULT.anonymize_batch([record])))


def written(name, messages):
    records = [json.dumps({"text": message}) for message in messages]
    if name == "a.xlsx":
        workbook, saved = openpyxl.Workbook(), io.BytesIO()
        for row in [("rol", "mensaje", "visto"), *(("x", message, "y") for message in messages)]:
            workbook.active.append(row)
        workbook.save(saved)
        return saved.getvalue()
    rows = "".join(f"x;{message}\n" for message in messages)
    if name == "a.txt":
        return "".join(f"3/9/2026, 9:41 a. m. - Tienda: {message}\n" for message in messages)
    return {"a.csv": f"rol;mensaje\n{rows}", "a.jsonl": "\n".join(records), "a.json": f"[{','.join(records)}]"}[name]


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.json", "a.xlsx", "a.txt"])
def test_some_records_later_wherever_the_file_is_cut(anonymize, name):
    # Moved by a row or two, some cut falls between a question and its answer.
    for greetings in range(3):
        messages = ["buenos días"] * greetings + [
            message
            for turn in range(1250)
            for message in ("¿Su cédula?", "espere", "ya", f"5.{114 + turn // 9}.77{turn % 9 + 1}")
        ]
        assert re.search(r"1,250\b", anonymize(name, written(name, messages)).err)


@pytest.mark.parametrize(
    "messages",
    [
        ["¿Su cédula?", "ya va", "¿Y cuánto pagó?", "1.284.657"],
        ["mi cédula es 52114778", "1.284.657"],
        ["¿Su cédula?", "antes dígame si el pedido me queda por 1.284.657"],
    ],
)
def test_only_a_short_answer_to_an_open_question(masked, messages):
    assert "1.284.657" in masked("a.jsonl", written("a.jsonl", messages))


def test_the_items_of_a_batch_stand_alone():
    items = [{"text": "¿Su cédula?"}, {"text": "1.284.657"}]
    assert list(DEFAULT.anonymize_batch(items)) == items
