"""What a key or a header says of its value, under `default` and the stricter threshold of `assistant`."""

import base64
import json
import re

import pytest

from presidio_co import Protector

PROTECTORS = [Protector("default"), Protector("assistant")]
STAND_IN = re.compile(r"«[A-Z_]+»|\[[A-Z_]+_\d+\]")


def masked_by_each(record):
    return [next(protector.anonymize_batch([record])) for protector in PROTECTORS]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("Apellidos", "CALLE"),
        ("Segundo Apellido", "Bueno"),
        ("NOMBRE2", "LUNA"),
        ("first_name", "Cielo"),
        ("full_name", "El Mono Yepes"),
        ("nombre", "Rosa Blanco"),
        ("from", "Flor Mesa"),
        ("Paciente", "MARIA RIOS DE CANO"),
        ("Recibido por", "ESPERANZA"),
        ("Diagnóstico principal", "TUMOR MALIGNO DE LA MAMA"),
        ("enfermedad", "Dependencia de cocaína"),
        ("¿Dónde vives?", "Barrio Bolívar, frente a la iglesia"),
        ("Fecha de nacimiento", 37012),
        ("ID Cliente", "52.114.778"),
        ("Longitud", -74.093512),
        ("No. crédito", 48210337),
        ("Titular crédito", 52114778),
        ("Débito", 3105550142),
        ("Crédito", 6015550142),
        ("Crédito", 91234567890),
        ("$password", "caballo"),
        ("Apellidos", "CALLE/BUENO"),
    ],
)
def test_the_whole_value_goes(key, value):
    assert all(STAND_IN.fullmatch(str(record[key])) for record in masked_by_each({key: value}))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("Segundo Apellido", "No aplica"),
        ("Apellidos", "TOTALES"),
        ("_id", "65f1234567abc89012345678"),
        ("Diagnóstico", "N/A"),
        ("nombre", "Rosa roja"),
        ("nombre", "Juan Valdez"),
        ("from", "Santa Marta"),
        ("nombres_productos", "Mesa plegable"),
        ("created_by", "system"),
        ("Cliente", "Consumidor final"),
        ("Longitud", 12.75),
        ("longitud_cable", 30.48000001),
        ("Precio cumpleaños", 45000),
        ("color_by", "rosa"),
        ("category_full_name", "Ropa de mujer"),
        ("diagnostico", "Pantalla rota, $250.000"),
        ("Débito", 2249100),
        ("Base gravable", 2249100),
        ("Horas extra", 1249100),
        ("FEC_ULT_PAGO", 20260115),
        ("F. Ingreso", "15/02/1998"),
        ("version", "10.2.14.1"),
        ("src", "https://example.com/files/logo@2x.png"),
    ],
)
def test_the_value_stays(key, value):
    assert masked_by_each({key: value}) == [{key: value}] * 2


@pytest.mark.parametrize(
    ("name", "value"), [("Fecha de nacimiento", "2003-04-05"), ("Contraseña", "caballo"), ("last_name", "Calle")]
)
def test_a_form_names_its_value(name, value):
    assert all(STAND_IN.fullmatch(record["value"]) for record in masked_by_each({"name": name, "value": value}))


def test_a_key_says_nothing_of_a_date_within_a_longer_text():
    assert "1985" not in str(masked_by_each({"datos de entrega": "Ana Ruiz 15/02/1985"}))


def test_a_compact_date_under_a_birth_is_no_plain_date():
    assert "20210311" not in str(masked_by_each({"nacimiento": {"fecha": 20210311}}))


def test_a_product_s_name_does_not_announce_its_price():
    product = {"name": "Pin metálico", "valor": 4500}
    assert masked_by_each(product) == [product] * 2


def test_a_whatsapp_message_id_holds_a_phone():
    record = {"id": "wamid." + base64.b64encode(b"573105550142 and a message number").decode()}
    assert masked_by_each(record)[0] == {"id": "wamid.«NUM»"}


def test_coordinates_come_back_with_every_decimal(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PRESIDIO_CO_VAULT_KEY", "a key for tests only " * 2)
    (tmp_path / "a.json").write_text('{"coordinates": [-74.0482317, 4.676512], "share": 0.3333333333}')
    run("anonymize", "a.json", "-o", "b.json", "--policy", "assistant", "--vault", "v")
    assert "676512" not in (tmp_path / "b.json").read_text()
    restored = json.loads(run("restore", "b.json", "--vault", "v").out)
    assert restored == {"coordinates": [-74.0482317, 4.676512], "share": 0.3333333333}
