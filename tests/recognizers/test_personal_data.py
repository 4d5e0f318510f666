"""What `default` finds beyond numbers and contacts, and what it must leave beside each."""

import pytest

from presidio_co import Blocked, Protector

NAMES = """
soy ⟦PERSON|leidy johana mosquera⟧
déjelo donde don ⟦PERSON|chucho⟧
le consigné a ⟦PERSON|yolanda de la cruz⟧ ayer
mi madre ⟦PERSON|Mª del Carmen Soto⟧ vive sola
soy ⟦PERSON|Marta⟧ de Pereira
soy ⟦PERSON|wilmer cuesta palacios⟧
⟦PERSON|Pedro Gómez⟧ ⟦CO_CEDULA|79.456.100⟧
me atendió ⟦PERSON|yeimmy⟧
Sr. ⟦PERSON|Zapato⟧, su pedido salió
mi hija ⟦PERSON|rosa⟧ lo recoge
mándamelo en rosa a Santa Marta con café Juan Valdez
el vestido Sofía y el arroz Diana
mi gata Luna no come
sí señora claro
el 5 de julio se fue la luz
hola soy ⟦PERSON|franco⟧, quiero hacer un pedido
soy ⟦PERSON|franco gomez⟧
te soy franco, está muy caro
le soy clara, no hay descuento
gracias por lo que le mandé, soy ⟦PERSON|clara⟧
"""
ADDRESSES = """
mándelo a la ⟦ADDRESS|cra 15 # 93-47 apto 502⟧ en Bogotá
⟦ADDRESS|KR 78K 35A 16 SUR⟧
⟦ADDRESS|cll45#27-08⟧ ⟦PHONE_NUMBER|3167752940⟧
⟦ADDRESS|Av. Boyacá No. 64H-27⟧, Bogotá
⟦ADDRESS|mz 14 casa 22⟧, Pereira
⟦ADDRESS|km 5 vía⟧ La Calera
⟦ADDRESS|vereda la aurora⟧, La Ceja
vivo en la ⟦ADDRESS|carrera ochenta número treinta y dos veinte⟧
⟦ADDRESS|C/ Bravo Murillo 214, 3º B⟧, 28020 Madrid
estoy en ⟦ADDRESS|https://maps.google.com/?q=4.710989,-74.072092⟧.
⟦ADDRESS|4.710989, -74.072092⟧
⟦ADDRESS|Paseo de la Castellana 120⟧, Madrid
⟦ADDRESS|Gran Vía 28⟧, Madrid
⟦ADDRESS|Pº de la Castellana 120⟧, Madrid
NºCol: ⟦ID_DOCUMENT|28 28 12345⟧
la sede de la calle 80
una carrera de 5 km, un tv de 55 pulgadas y un apto de 72 m2
domicilio: $5.000
"""
IDENTIFIERS = """
dni ⟦ES_NIF|00000023T⟧ y ⟦ES_NIE|X-0059162-Y⟧
seguridad social ⟦ES_NSS|28 10915977 22⟧ para el alta
son 12.500.003 y el envío
placa ⟦LICENSE_PLATE|GKU 704⟧, moto ⟦LICENSE_PLATE|kqt48f⟧, coche ⟦LICENSE_PLATE|4827 KLM⟧
la moto NKD 125 y el repuesto ref ABC123
nací el ⟦DATE_OF_BIRTH|14 de marzo de 1993⟧
f. nac ⟦DATE_OF_BIRTH|02/05/2009⟧, cita el 14/09/2026
torta de cumpleaños para el 3/9/26
ahorros ⟦BANK_ACCOUNT|808-417265-93⟧
mi llave Bre-B es ⟦BANK_ACCOUNT|@gloriat482⟧
mi nequi es ⟦PHONE_NUMBER|3105550142⟧
⟦IBAN_CODE|ES91 2100 0418 4502 0005 1332⟧ es mi cuenta
⟦IBAN_CODE|GB82 WEST 1234 5698 7654 32⟧
la cuenta da 450.000
"""
HEALTH = """
tomo ⟦MEDICATION|losartán⟧ y ⟦MEDICATION|metformina⟧
¿tienen acetaminofén?
mi mamá tiene ⟦DIAGNOSIS|parkinson⟧
me diagnosticaron ⟦DIAGNOSIS|cáncer de seno⟧
charla sobre prevención de la diabetes
dx ⟦DIAGNOSIS|M545⟧
el Samsung A54
historia clínica ⟦PATIENT_ID|482913⟧, afiliado ⟦PATIENT_ID|AF-3308127⟧
paciente de 45 años
"""
CREDENTIALS = """
mi clave es ⟦CREDENTIAL|4826⟧
contraseña: ⟦CREDENTIAL|Tati#0711⟧
me llegó el código ⟦CREDENTIAL|903 118⟧
⟦CREDENTIAL|771204⟧ es el código que me llegó por sms
mi clave es ⟦CREDENTIAL|4521⟧, sí ⟦CREDENTIAL|4521⟧
mi clave es ⟦CREDENTIAL|perrito⟧
la contraseña es ⟦CREDENTIAL|mariposa azul 22⟧
los 3 números de atrás son ⟦CREDENTIAL|123⟧
password: "⟦CREDENTIAL|caballo bateria grapa⟧" y no entra
mi clave es incorrecta
cvv ⟦CREDENTIAL|417⟧
no me deja entrar con ⟦CREDENTIAL|Atrato*2019⟧
la clave es reiniciarlo y esperar 30 segundos
el código del inmueble es 30912
el pin de carga vale 45.000
"""


@pytest.mark.parametrize(
    "marked", [line for line in (NAMES + ADDRESSES + IDENTIFIERS + HEALTH + CREDENTIALS).splitlines() if line]
)
def test_personal_data(check, default, marked):
    check(default, marked)


# Assembled here, so that no scanner takes this file for a leak.
RANDOM = "x9Kq" * 9
KEYS = [
    ("uso {} y no conecta", "sk" + "-" + RANDOM),
    ("uso {} y no conecta", "gh" + "p_" + RANDOM),
    ("uso {} y no conecta", "AK" + "IA" + "Q7" * 8),
    ("uso {}.", ".".join(["ey" + "J" + RANDOM, RANDOM, RANDOM])),
    ("Authorization: Bearer {}", "abc123" * 4),
    ("postgres://app:{}@db.example/ventas", "s3cr@eto"),
    ("https://example.com/api?token={}&page=2", "abc123"),
    (
        "mire {} gracias",
        "\n".join(["-----BEGIN RSA " + "PRIVATE KEY-----", RANDOM, "-----END RSA " + "PRIVATE KEY-----"]),
    ),
]


@pytest.mark.parametrize(("text", "key"), KEYS, ids=range(len(KEYS)))
def test_keys(check, default, text, key):
    check(default, text.format(f"⟦CREDENTIAL|{key}⟧"))


def test_keys_announce_their_values(default):
    record = {"cliente": "Piedad Mesa", "password": "caballo", "direccion": "Casa azul del parque", "producto": "Rosa"}
    (masked,) = default.anonymize_batch([record])
    assert masked == {"cliente": "«NOMBRE»", "password": "«CLAVE»", "direccion": "«DIRECCION»", "producto": "Rosa"}


@pytest.mark.parametrize(
    "record",
    [
        {"cedula": {"valor": "52123456"}},
        {"tipo": "CC", "numero": "52.123.456"},
        {"identity_number": "1.020.345.678"},
        {"verification_code": "804417"},
        {"securityCode": "123"},
        {"medical_record_number": 345678},
        {"lat": 4.65331, "lng": -74.08361},
    ],
    ids=str,
)
def test_keys_in_other_spellings(default, record):
    (masked,) = default.anonymize_batch([record])
    assert not any(map(str.isdigit, str(masked)))


def test_an_amounts_key_spares_it_whatever_else_it_names(default):
    record = {
        "precio_celular": 1500000,
        "phone_price": "450000",
        "valor_pasaporte": 186000,
        "pedido": {"valor": 1534567},
    }
    assert list(default.anonymize_batch([record])) == [record]


def test_finance_blocks_credentials_and_masks_on_less_evidence(default):
    finance = Protector("finance")
    assert finance.anonymize("1.020.345.678").text == "«DOC»"
    with pytest.raises(Blocked, match="CREDENTIAL"):
        finance.anonymize("mi clave es 4826")


def test_social_security_tokens():
    assert Protector("assistant").anonymize("NSS 28/10915977/22").text == "NSS [NSS_1]"
