"""Every way in gives the same answer."""

import csv
import io
import json
import re
import sys
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from presidio_analyzer import AnalyzerEngine
from presidio_analyzer.nlp_engine import NoOpNlpEngine
from presidio_anonymizer import AnonymizerEngine
from starlette.testclient import TestClient

from presidio_co import Protector, install
from presidio_co.cli import main
from presidio_co.service.app import create_app, load_tenants
from presidio_co.service.settings import Settings

DEFAULT, ASSISTANT = Protector("default"), Protector("assistant")
CHAT = [
    json.loads(line)["text"] for line in (Path(__file__).parent / "data/chat.jsonl").read_text("utf-8").splitlines()
]
SEEDED = settings(max_examples=40, derandomize=True, deadline=None, database=None)
TEXTS = {
    "historia clínica 48291. Listo, anote 48291": "historia clínica «ID_PACIENTE». Listo, anote «ID_PACIENTE»",
    "es 456.789, mi cédula: 456789, y pago $456.789": "es «DOC», mi cédula: «DOC», y pago $456.789",
    "mi curp es GOMJ850312HDFNRN09": "mi curp es «DOC»",
    "ahí va gomj850312hdfnrn09, ref ABCD123456EFGHIJ01": "ahí va «DOC», ref ABCD123456EFGHIJ01",
    '{"total": 1500000}': '{"total": 1500000}',
    '{"cedula": "52.123.456", "nota": "sí, 52,123,456"}': '{"cedula": "«DOC»", "nota": "sí, «DOC»"}',
}
RECORDS = [
    ({"clave": "Perrito77", "nota": "dijo Perrito77"}, {"clave": "«CLAVE»", "nota": "dijo «CLAVE»"}),
    ({"nota": "dijo Perrito77", "clave": "Perrito77"}, {"nota": "dijo «CLAVE»", "clave": "«CLAVE»"}),
    (
        {"nombre": "Dulce Paz Cadena", "nota": "dulce paz cadena pidió el cambio"},
        {"nombre": "«NOMBRE»", "nota": "«NOMBRE» pidió el cambio"},
    ),
    ({"Nombre": "Milagro Buendía Casas", "Total": "1500000"}, {"Nombre": "«NOMBRE»", "Total": "1500000"}),
    ({"Cédula": "52.123.456", "Total": "52123456"}, {"Cédula": "«DOC»", "Total": "52123456"}),
]


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paths")
    options = dict.fromkeys(["policies", "redis_url", "audit"]) | {"allow_no_keys": False, "access_log": False}
    served = Settings(
        host="127.0.0.1", port=0, workers=1, ttl=60, side_processes=1, drain_seconds=1, root_path="", **options
    )
    client = TestClient(create_app(served, load_tenants(served)), base_url="http://127.0.0.1")
    nlp_engine = NoOpNlpEngine([{"lang_code": "es", "model_name": "none"}])
    analyzer, anonymizer = AnalyzerEngine(nlp_engine=nlp_engine, supported_languages=["es"]), AnonymizerEngine()
    operators = install(analyzer, anonymizer)

    def command(name, content):
        (folder / name).write_bytes(content)
        with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit, match="0"):
            patch.setattr(sys, "argv", ["presidio-co", "anonymize", str(folder / name), "-o", str(folder / f"o{name}")])
            main()
        return (folder / f"o{name}").read_bytes()

    def post(route, **body):
        return client.post(route, json=body).json()

    def protect(value):
        with DEFAULT.conversation() as chat:
            return chat.protect(value)

    def in_engines(text):
        results = [result for result in analyzer.analyze(text, "es") if result.entity_type in operators]
        return anonymizer.anonymize(text, results, operators).text

    def as_csv(record):
        csv.writer(written := io.StringIO(), delimiter=";").writerows([record, record.values()])
        return next(csv.DictReader(io.StringIO(command("a.csv", written.getvalue().encode()).decode()), delimiter=";"))

    def as_workbook(record):
        workbook, saved = openpyxl.Workbook(), io.BytesIO()
        workbook.active.append(list(record))
        workbook.active.append(list(record.values()))
        workbook.save(saved)
        return dict(
            zip(*openpyxl.load_workbook(io.BytesIO(command("a.xlsx", saved.getvalue()))).active.values, strict=True)
        )

    either = {
        "batch": lambda value: next(DEFAULT.anonymize_batch([value])),
        "conversation": protect,
        "HTTP batch": lambda value: post("/anonymize/batch", items=[value])["items"][0],
        "JSON Lines": lambda value: json.loads(command("a.jsonl", json.dumps(value).encode())),
    }
    of_text = {
        "anonymize": lambda text: DEFAULT.anonymize(text).text,
        "analyze": lambda text: anonymizer.anonymize(text, DEFAULT.analyze(text), operators).text,
        "message": lambda text: protect([{"role": "user", "content": text}])[0]["content"],
        "install": in_engines,
        "HTTP": lambda text: post("/anonymize", text=text)["text"],
        "HTTP in two steps": lambda text: post("/anonymize", text=text, analyzer_results=post("/analyze", text=text))[
            "text"
        ],
        "text file": lambda text: command("a.txt", text.encode()).decode(),
    }
    as_json = {name: lambda record, run=run: json.loads(run(json.dumps(record))) for name, run in of_text.items()}
    with client:
        yield {str: either | of_text, dict: either | as_json | {"CSV": as_csv, "workbook": as_workbook}}


def answers(paths, value):
    return {name: run(value) for name, run in paths[type(value)].items()}


@pytest.mark.parametrize(("value", "masked"), [*TEXTS.items(), *RECORDS])
def test_one_table_of_cases(paths, value, masked):
    got = answers(paths, value)
    assert got == dict.fromkeys(got, masked)


@SEEDED
@given(messages=st.lists(st.sampled_from([text for text in CHAT if text[0].isalpha()]), min_size=2, max_size=2))
def test_the_paths_agree(paths, messages):
    for value in (" ".join(messages), dict(zip(["nota", "detalle"], messages, strict=True))):
        got = answers(paths, value)
        assert got == dict.fromkeys(got, got["batch"])


GLUE = st.sampled_from([" ", ".", ".2 ", "03", "\n", "@", "_", "-", " [TEL_1] ", " C-1 ", "😀", "\u200b"])


@settings(SEEDED, max_examples=300)
@given(message=st.sampled_from(CHAT), before=GLUE, after=GLUE, name=st.sampled_from(["Uxue Larrañe", "uxue.larrañe"]))
def test_protecting_and_restoring_loses_no_character(message, before, after, name):
    text = f"{message} {before}{name}{after}"
    with ASSISTANT.conversation(contacts=["Uxue Larrañe"]) as chat:
        safe = chat.protect(text)
        tokens = re.findall(r"\[[A-Z_]+_\d+\]|C-\d+", safe)
        if len(set(tokens)) == len(tokens):  # A value that is repeated comes back in its first spelling.
            assert chat.restore(safe) == text


@pytest.mark.parametrize(
    "text",
    ["soy Luz Ospina.2 unidades", "@luz.ospina03", "afiliado EPS-SAN-445566 y afiliado EPS-SUR-445566"],
)
def test_what_was_typed_comes_back(text):
    with ASSISTANT.conversation(contacts=["Luz Ospina"]) as chat:
        safe = chat.protect(text)
        assert not re.search("(?i)ospina|445566", safe)
        assert chat.restore(safe) == text


def test_a_masked_number_keeps_json_valid(paths):
    for name in ("anonymize", "HTTP", "conversation"):
        assert paths[str][name]('{"tel": 3105550142}') == '{"tel": "«TEL»"}'
    (item,) = (masked := DEFAULT.anonymize('{"tel": 3105550142}')).items
    assert masked.text[item.start : item.end] == "«TEL»"


def test_pairs_are_messages():
    with DEFAULT.conversation() as chat:
        asked = ("assistant", "¿Su cédula?")
        assert chat.protect([asked, ("user", "1.020.345.678")]) == [asked, ("user", "«DOC»")]


def test_a_long_secret_is_found_again_whole():
    secret = "a1-" * 300 + "z9"
    (masked,) = DEFAULT.anonymize_batch([{"password": secret, "nota": f"era {secret} creo"}])
    assert masked["nota"] == "era «CLAVE» creo"


def test_a_very_long_key_still_announces_its_values():
    key = "x" * 100_000 + " cédula"
    (masked,) = DEFAULT.anonymize_batch([{key: ["52.123.456"] * 50}])
    assert masked == {key: ["«DOC»"] * 50}
