"""Tables that still join, Parquet, pandas, archives, and restoring byte for byte."""

import csv
import gzip
import io
import json
import uuid
import zipfile
from pathlib import Path

import openpyxl
import pandas
import pyarrow
import pytest
import yaml
from pyarrow import parquet

from presidio_co import InputError, Protector
from presidio_co.batch.pandas import anonymize_dataframe

POLICY = """extends: sales
entities: {CO_CEDULA: {operator: pseudonym}}
fields:
  Codeudor: {entity: CO_CEDULA}
  Apodo: {entity: PERSON, operator: fake}
  Saldo: {action: off}
"""
CHAT = "3/9/26 2:30 p. m. - Dulce Paz: mi cel 3105550142\n"


@pytest.fixture(autouse=True)
def policy(monkeypatch, tmp_path, vault_key):
    monkeypatch.setenv("PRESIDIO_CO_PSEUDONYM_KEY", "a key for the tests of pseudonyms only")
    (tmp_path / "p.yaml").write_text(POLICY)
    return tmp_path / "p.yaml"


def saved(workbook):
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name).decode() for name in archive.namelist()}


def as_parquet(table, **options):
    parquet.write_table(table, file := io.BytesIO(), **options)
    return file.getvalue()


def test_three_exports_still_join(masked):
    book = openpyxl.Workbook()
    for row in (["Codeudor", "Apodo", "Zona"], [52123456, "el flaco", "norte"], [79456123, "la mona", "sur"]):
        book.active.append(row)
    orders = "Codeudor;Saldo\n52.123.456;1500000\n79.456.123;2750000\n52.123.456;3100000\n"
    chats = '{"texto": "mi cc 79 456 123"}\n{"codeudor": "C.C. 52123456"}\n'
    sheet = openpyxl.load_workbook(io.BytesIO(masked("a.xlsx", saved(book), "-p", "p.yaml"))).active
    orders, chats = masked("b.csv", orders, "-p", "p.yaml"), masked("c.jsonl", chats, "-p", "p.yaml")
    zones = {row[0]: row[2] for row in list(sheet.values)[1:]}
    totals = dict.fromkeys(zones.values(), 0)
    for row in csv.DictReader(io.StringIO(orders), delimiter=";"):
        totals[zones[row["Codeudor"]]] += int(row["Saldo"])
    assert totals == {"norte": 4600000, "sur": 2750000}
    first, second = map(json.loads, chats.splitlines())
    assert [zones[first["texto"].split()[-1]], zones[second["codeudor"]]] == ["sur", "norte"]
    assert not any(value in f"{list(sheet.values)}{orders}{chats}" for value in ("123", "456", "flaco", "mona"))


def test_a_declared_title_tells_the_header_and_a_shifted_row_is_refused(masked, refused):
    assert "flaco" not in masked("a.csv", "Informe\n\nApodo;31/03/2026\nel flaco;3\n", "-p", "p.yaml")
    assert "line 2: more cells" in refused("a.csv", "Saldo;Apodo\n1;2;el flaco\n1;x\n2;y\n", "-p", "p.yaml")


def test_suggest_prints_fields_and_no_values(run):
    Path("a.csv").write_text("Celular;Total\n" + "3105550142;9\n" * 3 + "no tiene;9\n")
    printed = run("policy", "suggest", "a.csv").out.decode()
    assert yaml.safe_load(printed) == {"fields": {"Celular": {"entity": "PHONE_NUMBER"}}}
    assert "75% of 4" in printed
    assert "3105550142" not in printed
    assert "Celular was masked in 3 of its 4 rows" in run("anonymize", "a.csv").err


@pytest.mark.parametrize("jobs", [1, 2])
def test_parquet_keeps_what_it_does_not_mask_and_no_old_value(masked, jobs):
    columns = {
        "tel": [3105550142, None, 12],
        "saldo": [15000000, 2, None],
        "chat": [[{"de": "Luz Ospina", "n": 1}, None], None, []],
        "mapa": pyarrow.array([[("3105550142", 1), ("3205550177", 2)], None, []], pyarrow.map_("string", "int8")),
        "zona": pyarrow.DictionaryArray.from_arrays([1, 1, None], ["3105550142", "sur"]),
        "dia": pyarrow.array([1, 2, None], pyarrow.timestamp("ns")),
    }
    table = pyarrow.table(columns, metadata={"autor": "Luz Ospina"})
    data = masked("a.parquet", as_parquet(table, row_group_size=2), "-p", "p.yaml", "-j", jobs)
    result = parquet.read_table(io.BytesIO(data))
    assert result["tel"].to_pylist() == ["«TEL»", None, "12"]
    assert result["chat"].to_pylist() == [[{"de": "C-1", "n": 1}, None], None, []]
    assert result["mapa"].to_pylist() == [[("«TEL»", 1), ("«TEL» (2)", 2)], None, []]
    assert result.select(["saldo", "dia"]) == table.select(["saldo", "dia"])
    assert result["zona"].to_pylist() == ["sur", "sur", None]
    assert not any(value in data for value in (b"3105550142", b"Ospina", (3105550142).to_bytes(8, "little")))


def test_parquet_keeps_a_pandas_index_and_refuses_bytes_unless_skipped(masked, refused):
    frame = pandas.DataFrame({"tel": [3105550142], "foto": [b"\xff\xd8"]}, pandas.Index(["a"], name="fila"))
    assert "cannot scan foto" in refused("a.parquet", frame.to_parquet())
    result = pandas.read_parquet(io.BytesIO(masked("a.parquet", frame.to_parquet(), "--skip", "foto")))
    assert result.to_dict("index") == {"a": {"tel": "«TEL»", "foto": b"\xff\xd8"}}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.parquet", as_parquet(pyarrow.table({"tel": ["3105550142"]}))[:-9]),
        ("a.txt.gz", gzip.compress(CHAT.encode())[:-9]),
        ("a.zip", zipped({"a.txt": CHAT})[:-9]),
        ("a.zip", zipped({"a.txt": "hola", "b.txt": CHAT}).replace(b"Dulce", b"Dulse")),
    ],
    ids=["parquet", "gzip", "zip", "member"],
)
def test_damage_is_an_error_and_leaves_no_output(refused, name, content):
    assert "not a valid" in refused(name, content)


@pytest.mark.parametrize("name", ["a.txt.gz", "a.zip"])
def test_the_unpacked_size_is_limited(refused, monkeypatch, name):
    monkeypatch.setattr("presidio_co.batch.transfers.MAX_UNPACKED_SIZE", 10)
    assert "over the limit" in refused(name, zipped({"a.txt": CHAT}) if "zip" in name else gzip.compress(CHAT.encode()))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_gzip_comes_back_packed(masked, encoding):
    packed = gzip.compress("Cédula;Total\r\n52.123.456;9\r\n".encode(encoding))
    assert gzip.decompress(masked("a.csv.gz", packed)).decode(encoding) == "Cédula;Total\r\n«DOC»;9\r\n"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_zip_keeps_only_what_was_scanned_under_safe_names(anonymize, jobs):
    members = {"Chat de WhatsApp con Dulce Paz.txt": CHAT, "Dulce Paz.vcf": "x", "Dulce Paz.json": "{"}
    result = anonymize("a.zip", zipped(members | {"/../../cel_3105550142.txt": "hola"}), "-j", jobs)
    assert unzipped(result.out) == {
        "Chat de WhatsApp con C-1.txt": "3/9/26 2:30 p. m. - C-1: mi cel «TEL»\n",
        "cel_«TEL».txt": "hola",
    }
    assert "cannot be scanned: 1" in result.err
    assert "member 3" in result.err
    assert "Dulce" not in result.err


@pytest.mark.parametrize("vault", ["file", "redis"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "cel 310 555 0142 y luego 3105550142, LUZ OSPINA\r\n".encode("utf-16")),
        ("a.csv", b'tel;nota\n310 555 0142;=1+1\n"3105550142";Mar\xeda Pe\xf1a\n' * 2),
        ("a.json", b'[{"tel": 3105550142, "n": "Mar\\u00eda Pe\\u00f1a"}, "{\\"tel\\": 3105550142.0}"]'),
        ("a.jsonl", b'"310 555 0142"\n"3105550142"\n' * 2500),
    ],
    ids=["text", "csv", "json", "long"],
)
def test_an_unchanged_file_restores_byte_for_byte(run, masked, tokenizing, request, vault, name, content):
    job = (
        *tokenizing,
        "--vault",
        "v" if vault == "file" else request.getfixturevalue("redis_url"),
        "--vault-id",
        uuid.uuid4(),
    )
    masked(name, content, *job, "-o", f"m{name}")
    assert Path(f"m{name}").read_bytes() != content
    result = run("restore", f"m{name}", *job)
    assert (result.out, "warning" in result.err) == (content, False), result.err


def test_what_is_not_tokenized_never_comes_back_and_another_vault_warns(run, masked):
    masked("a.txt", "LUZ OSPINA, cel 3105550142", "--vault", "v", "-o", "m.txt")
    masked("b.txt", "María Peña", "--vault", "w")
    assert run("restore", "m.txt", "--vault", "v").out.decode() == "LUZ OSPINA, cel «TEL»"
    assert "this vault did not write this file" in run("restore", "m.txt", "--vault", "w").err


def test_a_zip_restores_with_its_names(run, masked, tokenizing):
    members = {"WhatsApp Chat with Dulce Paz.txt": CHAT}
    masked("a.zip", zipped(members), *tokenizing, "--vault", "v", "-o", "m.zip")
    assert unzipped(run("restore", "m.zip", "--vault", "v").out) == members


@pytest.mark.parametrize("stamp", ["3/9/26 2:30 de la tarde - ", "2026/09/03 14:30 - ", "3. 9. 2026 14:30 - "])
def test_other_regions_stamps_are_an_export_s(masked, stamp):
    assert masked("a.txt", f"{stamp}Dulce Paz: hola\n") == f"{stamp}C-1: hola\n"


@pytest.mark.parametrize("cell", [r'"dijo \"sí, ya\" ayer"', r'"de 32\", negro"', r'"\"hola\""'])
def test_quotes_escaped_with_a_backslash_are_refused(refused, masked, cell):
    assert "backslash" in refused("a.csv", f"nota,total,cedula\n{cell},9,52.123.456\n")
    assert masked("a.csv", 'ruta,tel\n"C:\\",3105550142\n') == 'ruta,tel\n"C:\\",«TEL»\n'


def test_a_range_of_sheets_follows_their_names_and_no_cell_is_cut(masked, refused):
    book = openpyxl.Workbook()
    book.active["A1"] = "=SUM('Luz Ospina:Fin'!B2)+SUM(Ospina:Fin!B2)"
    for name in ("Luz Ospina", "Ospina", "Fin"):
        book.create_sheet(name)
    result = openpyxl.load_workbook(io.BytesIO(masked("a.xlsx", saved(book))))
    assert result.active["A1"].value == "=SUM('{1}:Fin'!B2)+SUM('{2}:Fin'!B2)".format(*result.sheetnames)
    book.active["A2"] = "a@b.co " * 4600
    assert "cell A2" in refused("a.xlsx", saved(book))


def test_a_frame_keeps_its_index_nulls_and_untouched_types(policy):
    frame = pandas.DataFrame(
        {
            "Codeudor": [52123456.0, None],
            "Saldo": pandas.array([15000000, None], "Int64"),
            "nota": ["cel 3105550142", None],
            "zona": pandas.Categorical(["sur", "sur"], ["3105550142", "sur", "norte"]),
            "dia": pandas.to_datetime(["2026-09-03", None]),
        },
        index=[1000007, 1000007],
    )
    before, result = frame.copy(), anonymize_dataframe(frame, policy=policy)
    pandas.testing.assert_frame_equal(frame, before)
    pandas.testing.assert_frame_equal(result[["Saldo", "dia"]], frame[["Saldo", "dia"]])
    pandas.testing.assert_frame_equal(result.isna(), frame.isna())
    assert result["nota"].iloc[0] == "cel «TEL»"
    assert list(result["zona"].cat.categories) == ["sur", "norte"]
    by_document = anonymize_dataframe(frame[:1].set_index("Codeudor"), policy=policy)
    assert by_document.index[0] == result["Codeudor"].iloc[0]
    assert by_document.index[0].startswith("ID_")


def test_the_batch_api_names_the_function_for_a_frame():
    with pytest.raises(InputError, match=r"batch\.pandas\.anonymize_dataframe"):
        Protector("sales").anonymize_batch(pandas.DataFrame({"tel": [3105550142]}))
