"""What one field of a record says of another."""

import io
import json
from collections import namedtuple

import openpyxl
import pytest

from presidio_co import Protector

SALES = Protector("sales")
CASES = [
    ({"tipo": "CC", "valor": 52123456}, {"valor": "«DOC»"}),
    ({"valor": "52.123.456", "campo": "Cédula", "id": 7}, {"valor": "«DOC»"}),
    ({"campo": "teléfono", "valor": "5550142"}, {"valor": "«TEL»"}),
    ({"numero": "456789", "tipo_documento": "CE", "valor": 1549900}, {"numero": "«DOC»"}),
    ({"tipo": "CC", "documento": 52123456, "valor": 1549900}, {"documento": "«DOC»"}),
    ({"cedula": {"0": 456789}}, {"cedula": {"0": "«DOC»"}}),
    ({"tipo": "CC", "valor": 52123456, "fecha_documento": "2024-03-12"}, {"valor": "«DOC»"}),
    ({"tipo": "CC", "id": 456789}, {"id": "«DOC»"}),
    ({"tipo": "CC", "id": 7}, {}),
    ({"tipo_documento": "CC", "id": 123457, "documento": 52123456}, {"documento": "«DOC»"}),
    ({"tipo_id": "CC", "id": 52123456, "valor": 1549900}, {"id": "«DOC»"}),
    ({"id": 123457, "Tipo de ID": "CE", "No. ID": "456789", "Valor": 1549900}, {"No. ID": "«DOC»"}),
    ({"tipoIdCliente": "CE", "idCliente": 456789, "idPedido": 123457}, {"idCliente": "«DOC»"}),
    ({"TD": "CE", "numero": 456789}, {"numero": "«DOC»"}),
    ({"name": "cedula", "values": ["52.123.456"]}, {"values": ["«DOC»"]}),
    ({"cedula": {"$numberInt": "456789"}}, {"cedula": {"$numberInt": "«DOC»"}}),
    ({"total": {"$numberLong": "1549900"}, "createdAt": {"$date": {"$numberLong": "1772637322000"}}}, {}),
    ({"type": "card", "tipo_documento": "CC", "valor": "52.114.778"}, {"valor": "«DOC»"}),
    ({"tipo": "celular", "id": 123457}, {}),
    ({"tipo": "celular", "valor": 1549900}, {}),
    ({"tipo": "tarjeta", "valor": 1549900}, {}),
    ({"nota": "sí, 456.789", "cedula": 456789}, {"nota": "sí, «DOC»", "cedula": "«DOC»"}),
    ({"nota": "cc 52123456", "otra": "es 52.123.456"}, {"nota": "cc «DOC»", "otra": "es «DOC»"}),
    ({"cedula": 52123456, "total": 52123456}, {"cedula": "«DOC»"}),
]
RECORDS = [record for record, _ in CASES]
MASKED = [record | changes for record, changes in CASES]


def test_in_records():
    assert list(SALES.anonymize_batch(RECORDS)) == MASKED


def test_in_named_tuples():
    Payer = namedtuple("Payer", "tipo numero valor")
    assert list(SALES.anonymize_batch([Payer("CE", 456789, 1549900)])) == [Payer("CE", "«DOC»", 1549900)]


def test_in_json_inside_a_string():
    assert [json.loads(text) for text in SALES.anonymize_batch(map(json.dumps, RECORDS))] == MASKED


def test_in_json_files(masked):
    assert json.loads(masked("a.json", json.dumps(RECORDS))) == MASKED
    assert [json.loads(line) for line in masked("a.jsonl", "\n".join(map(json.dumps, RECORDS))).split("\n")] == MASKED


def test_a_type_explains_only_its_own_object(masked):
    record = {"doc": {"tipo": "CC", "valor": 52123456}, "valor": 1549900, "pagos": [{"valor": 2549900}]}
    expected = record | {"doc": {"tipo": "CC", "valor": "«DOC»"}}
    assert json.loads(masked("a.json", json.dumps(record))) == expected
    assert list(SALES.anonymize_batch([record])) == [expected]


def test_a_number_is_not_carried_to_the_next_record():
    records = [{"cedula": 456789, "nota": "456789"}, {"nota": "456789"}]
    assert list(SALES.anonymize_batch(records)) == [{"cedula": "«DOC»", "nota": "«DOC»"}, {"nota": "456789"}]


def test_in_tables(masked):
    rows = [["Nota", "Tipo", "Número", "Valor"], ["es 456789", "CE", "456789", "1549900"]]
    expected = ["es «DOC»", "CE", "«DOC»", "1549900"]
    assert masked("a.csv", "\n".join(map(";".join, rows))).split("\n")[1].split(";") == expected
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(saved)
    assert (
        list(list(openpyxl.load_workbook(io.BytesIO(masked("a.xlsx", saved.getvalue()))).active.values)[1]) == expected
    )


@pytest.mark.parametrize(
    "above", ["Empresa:;Tienda Sol\nFecha:;12/03/2024\n", "Informe:;Ventas\nCorte:;2024-03-12\n\n"]
)
def test_labelled_values_above_a_narrow_table_are_not_its_header(masked, above):
    assert masked("a.csv", f"{above}Cédula;Total\n456789;52123457\n") == f"{above}Cédula;Total\n«DOC»;52123457\n"
