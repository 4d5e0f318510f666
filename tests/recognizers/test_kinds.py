"""Other countries' numbers, English, addresses on the network, handles, traits and what only looks like them."""

import random
import re

import phonenumbers
import pytest
from stdnum import iban

from presidio_co import Protector

MASKED = """
mi curp es ⟦ID_DOCUMENT|GOMJ850312HDFNRN09⟧
RFC ⟦ID_DOCUMENT|GOTM840519K72⟧
facturen a ⟦ID_DOCUMENT|GOTM840519K72⟧
⟦ID_DOCUMENT|V-12.345.678⟧
rif ⟦ID_DOCUMENT|J-30714528-5⟧
cédula ecuatoriana ⟦ID_DOCUMENT|171482093-6⟧
RUC ⟦ID_DOCUMENT|1792060346001⟧
mi RUC es ⟦ID_DOCUMENT|10457382916⟧, cuenta ⟦BANK_ACCOUNT|19100447182⟧
DNI ⟦ID_DOCUMENT|46720918-3⟧
mi rut es ⟦ID_DOCUMENT|20.184.337-K⟧
mi rut es ⟦ID_DOCUMENT|12.531.909-2⟧
mi rut es ⟦CO_NIT|79.614.208-8⟧
CUIL ⟦ID_DOCUMENT|20-31448276-5⟧
es ⟦ID_DOCUMENT|20-26756539-3⟧
CPF ⟦ID_DOCUMENT|418.207.663-50⟧
a ⟦ID_DOCUMENT|16.727.230/0001-97⟧
cédula ⟦ID_DOCUMENT|8-914-2276⟧
it's ⟦ID_DOCUMENT|521-48-9037⟧
EIN ⟦ID_DOCUMENT|91-1144442⟧
Pasaporte: ⟦ID_DOCUMENT|C7K2M91XR⟧
pasaporte ecuatoriano ⟦ID_DOCUMENT|A8841207⟧
my driver's license is ⟦ID_DOCUMENT|D4471-20938-55012⟧
clave de elector ⟦ID_DOCUMENT|GMVLMR85070114H300⟧
mi carnet es ⟦ID_DOCUMENT|6748213 LP⟧
⟦ID_DOCUMENT|BKD482913⟧
mi CLABE es ⟦BANK_ACCOUNT|012180004471938265⟧
mi alias es ⟦BANK_ACCOUNT|nube.faro.mate⟧
⟦IBAN_CODE|IT60 X054 2811 1010 0000 0123 456⟧ y ya
⟦IBAN_CODE|IT61 X054 2811 1010 0000 0123 456⟧
⟦EMAIL_ADDRESS|luz@example.xn--p1ai⟧
placa ⟦LICENSE_PLATE|CD1234⟧
placa ⟦LICENSE_PLATE|A83BK5F⟧
write to ⟦EMAIL_ADDRESS|jo_reed at yahoo dot co dot uk⟧
aboné 20$ del ⟦PHONE_NUMBER|0426.555.05.82⟧
placa diplomática ⟦LICENSE_PLATE|CD 1234⟧
tráiler ⟦LICENSE_PLATE|S61904⟧
patente ⟦LICENSE_PLATE|AD 482 KL⟧, cochera fija
the van, registration ⟦LICENSE_PLATE|LD68 XNP⟧
autorizo el vehículo ⟦LICENSE_PLATE|KUP 650⟧
el carro es el ⟦LICENSE_PLATE|hache jota ele cinco cero dos⟧
I live at ⟦ADDRESS|42 Maple Street, Apt 3⟧
send it to ⟦ADDRESS|flat 2, 19 cavendish road⟧ please
⟦ADDRESS|305 E 11th St #4R⟧
⟦ADDRESS|PO Box 118⟧
⟦ADDRESS|cra 40 # 18-62 torre B 1104⟧
my password is ⟦CREDENTIAL|sunflower⟧ and it fails
the code you texted is ⟦CREDENTIAL|882 140⟧
date of birth: ⟦DATE_OF_BIRTH|3rd of March 1985⟧
born on ⟦DATE_OF_BIRTH|August 9th, 2001⟧
nació en el ⟦DATE_OF_BIRTH|2016⟧
I have ⟦DIAGNOSIS|asthma⟧ and take ⟦MEDICATION|metformin⟧
mi ip es ⟦IP_ADDRESS|190.85.14.203⟧
ip ⟦IP_ADDRESS|1.200.100.250⟧
entraron desde ⟦IP_ADDRESS|181.152.104.177⟧.
⟦IP_ADDRESS|192.168.0.23⟧:8080
⟦IP_ADDRESS|2800:e2:180:5a::1f⟧
⟦IP_ADDRESS|2001:0db8:85a3:0000:0000:8a2e:0370:7334⟧
mi insta es ⟦SOCIAL_HANDLE|@luz.ospina88⟧
mi tiktok es ⟦SOCIAL_HANDLE|@lunaticaverde⟧
miren a ⟦SOCIAL_HANDLE|@luz.ospina88⟧ en @latienda
⟦SOCIAL_HANDLE|instagram.com/luz.ospina88⟧
⟦SOCIAL_HANDLE|https://www.linkedin.com/in/luz-ospina⟧/
mi discord es ⟦SOCIAL_HANDLE|zorrita#4471⟧
mi llave es ⟦BANK_ACCOUNT|@luzospina88⟧
estoy afiliada al ⟦SENSITIVE_TRAIT|sindicato⟧
me afilié a ⟦SENSITIVE_TRAIT|Sintraejemplo⟧
soy ⟦SENSITIVE_TRAIT|víctima de desplazamiento forzado⟧
pertenezco al ⟦SENSITIVE_TRAIT|pueblo wayuu⟧
soy ⟦SENSITIVE_TRAIT|testigo de Jehová⟧
mi papá es ⟦SENSITIVE_TRAIT|evangélico⟧ y yo soy ⟦SENSITIVE_TRAIT|liberal⟧
soy ⟦SENSITIVE_TRAIT|mujer trans⟧
Religión: ⟦SENSITIVE_TRAIT|católica⟧
I'm ⟦SENSITIVE_TRAIT|Muslim⟧
evento ⟦LONG_NUMBER|1761234567895⟧
⟦LONG_NUMBER|20260914083015⟧_clientes.sql
soy asociado ⟦CO_CEDULA|6.758.302⟧
para los puntos: ⟦CO_CEDULA|52.330.871⟧
pa la factura ⟦CO_CEDULA|1.026.581.334⟧
de mi prima ⟦SOCIAL_HANDLE|@caro.uribe.m⟧
we're at ⟦ADDRESS|14b Alder Terrace, EH1 2JL⟧
la tarjeta terminada en ⟦CREDIT_CARD|4471⟧
mi cédula termina en ⟦CO_CEDULA|3456⟧
7,⟦PHONE_NUMBER|3105550142⟧
cc ⟦CO_CEDULA|52.123456⟧
"""
KEPT = """
versión 10.2.14.1
1.200.100.250
son $120.150.200.110
máscara 255.255.255.0 y dns 8.8.8.8
a las 10:30:45
@latienda
síguenos en instagram.com/casaverde
vi instagram.com/p/Cx12ab
mi insta es privado
mochila wayuu
la mochila es wayuu
el bolso es negro
soy víctima de un cobro doble
estoy en el uso de mi garantía
TRM 4123,4567891
tasa 0.12345678
2.4119000000000001E-2
33.333333333333336
ref 521-48-9037
taladro 710W DWD024
placa base B450M y placa de yeso 12mm
matrícula de 2025, matrícula 450 mil
Inyector Diésel Bosch 0 445 110 369
la factura de 12.384.617
el pedido termina en 4471 y mi tarjeta termina en 2028
sale error CE-34878
my order number is AB12345X
my password is wrong, password reset please
it is a 10 minute drive, 2 blocks down the road
do you sell insulin?
"""


@pytest.fixture(scope="module")
def rules():
    return Protector({"extends": "default", "tagger": False})


@pytest.mark.parametrize("marked", (MASKED.strip() + KEPT.rstrip()).split("\n"))
def test_message(check, rules, marked):
    check(rules, marked)


def test_a_month_that_is_also_a_name_leaves_no_birth_date(rules):
    assert not re.search(r"\d|June", rules.anonymize("I was born on June 5th, 1990").text)


@pytest.mark.parametrize("text", ["evento 1761234567895", "20260914083015_clientes.sql"])
def test_a_timestamp_is_no_card_even_where_cards_are_refused(text):
    protector = Protector({"extends": "finance", "entities": {"CREDIT_CARD": {"action": "block"}}})
    assert "«NUM»" in protector.anonymize(text).text


@pytest.mark.parametrize("number", ["MT84MALT011000012345MTLCAST001S", "GE29NB0000000101904917", "NO9386011117947"])
@pytest.mark.parametrize("width", [1, 2, 3, 4, 5, 40])
@pytest.mark.parametrize("gap", [" ", "-", "  "])
def test_an_iban_however_it_is_spaced(check, rules, number, width, gap):
    assert iban.is_valid(number, check_country=False)
    rest = gap.join(number[start : start + width] for start in range(4, len(number), width))
    check(rules, f"a ⟦IBAN_CODE|{number[:4]}{gap}{rest}⟧ por favor")


@pytest.mark.parametrize(
    ("carrier", "style"), [("es el {} gracias", "INTERNATIONAL"), ("{}", "E164"), ("mi celular es {}", "NATIONAL")]
)
def test_any_countrys_mobile(sales, carrier, style):
    chance, leaked = random.Random(0), []
    for region in sorted(phonenumbers.SUPPORTED_REGIONS):
        if number := phonenumbers.example_number_for_type(region, phonenumbers.PhoneNumberType.MOBILE):
            number.national_number += chance.randrange(1, 100) - number.national_number % 100
            written = phonenumbers.format_number(number, getattr(phonenumbers.PhoneNumberFormat, style))
            if len(written) > 4 and re.search(r"\d", sales.anonymize(carrier.format(written)).text):
                leaked.append(written)
    assert leaked == []


@pytest.mark.parametrize("key", ["Codeudor", "Titular", "Titular del préstamo", "deudor_solidario", "Fiador 2"])
@pytest.mark.parametrize("cedula", ["52.123.456", "79.456.100", "1.020.345.678"])
def test_a_lenders_people_go_by_their_cedulas(rules, key, cedula):
    assert list(rules.anonymize_batch([{key: cedula}])) == [{key: "«DOC»"}]


def test_a_lenders_amounts_stay(rules):
    amounts = {"mora": 1250000, "desembolso": 15000000, "Saldo deudor": "52.123.456", "seguro de vida": 1284650}
    (masked,) = rules.anonymize_batch([amounts | {"No. préstamo": "48291377", "Etnia": "Wiwa"}])
    assert masked == amounts | {"No. préstamo": "«NUM»", "Etnia": "«DATO_SENSIBLE»"}


@pytest.mark.parametrize(
    ("question", "answer", "stays"),
    [
        ("¿Cuánto quiere abonar?", "1500000", True),
        ("¿Cuánto quiere abonar?", "2845317", True),
        ("¿Cuánto quiere pasar a su cuenta?", "unos 12000000", True),
        ("¿Algo más?", "gano 2800000", True),
        ("¿Algo más?", "necesito que me presten como 8000000", True),
        ("¿Algo más?", "1500000", False),
        ("¿Su cédula?", "79450000", False),
        ("¿Cuánto quiere abonar?", "3105550142", False),
        ("¿Cuánto quiere abonar?", "mi cédula es 79450000", False),
        ("¿Algo más?", "los pago a la 10238845671", False),
        ("¿Su cédula y cuánto gana?", "52123456", False),
    ],
)
@pytest.mark.parametrize("spare_money", [True, False])
def test_an_amount_stays_only_under_spare_money(question, answer, stays, spare_money):
    with Protector({"extends": "sales", "spare_money": spare_money}).conversation() as chat:
        sent = chat.protect([{"role": "assistant", "content": question}, {"role": "user", "content": answer}])
    assert (sent[-1]["content"] == answer) == (stays and spare_money)


def test_triage_keeps_the_diagnosis_and_not_the_patient():
    protector = Protector({"extends": "health", "use_model": False})
    text = "soy Luz Ospina, HC 482913, tengo Parkinson y tomo losartán"
    masked = protector.anonymize(text, context="triage").text
    assert masked == "soy [NOMBRE_PERSONA_1], HC [ID_PACIENTE_1], tengo Parkinson y tomo losartán"
    assert "Parkinson" not in protector.anonymize(text).text
