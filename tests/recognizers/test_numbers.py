"""Numbers and emails, which `default` and `sales` treat alike."""

import unicodedata

import pytest

from presidio_co import Protector

MASKED = """
tarjeta ⟦CREDIT_CARD|4111 1111 1111 1111⟧ gracias
cel ⟦CREDIT_CARD|378282246310005⟧
⟦CREDIT_CARD|2221-0000-0000-0009⟧
⟦CREDIT_CARD|4111111111111111⟧ vence 08/28 ⟦CREDENTIAL|417⟧
factura a ⟦CO_NIT|900.123.456-7⟧
⟦CO_NIT|900123456-8⟧ es el de la empresa
nit ⟦CO_NIT|900123456⟧
CÉDULA ⟦CO_CEDULA|52.123.456⟧
cedula ⟦CO_CEDULA|52123456⟧
c.c. No. ⟦CO_CEDULA|79.456.123⟧ de Bogotá
CC⟦CO_CEDULA|1020345678⟧
CC ⟦CO_CEDULA|3105550142⟧, gracias
cc ⟦CO_CEDULA|1020345678⟧ ⟦PHONE_NUMBER|3105551234⟧
⟦CO_CEDULA|1.020.345.678⟧ es mi cédula
la mía es ⟦CO_CEDULA|1.020.345.678⟧
pasaporte ⟦ID_DOCUMENT|AW482917⟧
TI ⟦ID_DOCUMENT|1031805427⟧ y PPT ⟦ID_DOCUMENT|6204871⟧
registro civil ⟦ID_DOCUMENT|1.222.114.906⟧
⟦PHONE_NUMBER|3105550142⟧ ⟦PHONE_NUMBER|3205550177⟧
llame al ⟦PHONE_NUMBER|+57 310 555 0142⟧ o al ⟦PHONE_NUMBER|(601) 555-0142⟧
fijo ⟦PHONE_NUMBER|555 01 42⟧
⟦PHONE_NUMBER|310.555.0142⟧
⟦PHONE_NUMBER|+34 600 55 01 42⟧
mi cel es ⟦PHONE_NUMBER|tres diez, cinco cinco cinco, cero uno cuarenta y dos⟧
cc ⟦CO_CEDULA|52.123.456⟧. Sí, ⟦CO_CEDULA|52.123.456⟧
la cédula para la factura es ⟦CO_CEDULA|52.123.456⟧
mi cédula no es ⟦CO_CEDULA|52.123.456⟧ sino ⟦CO_CEDULA|52.123.465⟧
cc ⟦CO_CEDULA|52.123.456⟧ y el carro que vimos ayer por 45.678.321
mi cédula es ⟦CO_CEDULA|79.450.000⟧
cc ⟦CO_CEDULA|1.020.345 678⟧
ID ⟦CO_CEDULA|52.123.456⟧
nit ⟦CO_NIT|900.123.456-7⟧, 2.345.678 con iva
⟦EMAIL_ADDRESS|aruiz85@@hotmail.com⟧ o ⟦EMAIL_ADDRESS|aruiz85@.gmail.com⟧
es ⟦EMAIL_ADDRESS|aruizarrobagmailpuntocom⟧
⟦EMAIL_ADDRESS|a.ruiz@gmail.com⟧.Gracias
son ⟦LONG_NUMBER|1500000⟧
guía ⟦LONG_NUMBER|700148263952⟧
escriba a ⟦EMAIL_ADDRESS|a.ruiz+1@correo.com.co⟧.
mi correo es ⟦EMAIL_ADDRESS|aruiz@gmail,com⟧
mi correo es ⟦EMAIL_ADDRESS|aruiz arroba gmail punto com⟧
es ⟦EMAIL_ADDRESS|juan m arroba gmail punto com⟧
es ⟦EMAIL_ADDRESS|lina s torres arroba gmail punto com⟧
pagó el 10-10-2026 cc ⟦CO_CEDULA|3.418.552⟧
"""
KEPT = """
son 1.500.000 o 1'500.000
$ 3.200.000.000
1.500.000.Pago
450000
450.000-500.000
2026-09-03 o 03-09-2026
vigencia 2026-2027
tallas 38 39 40 41
pedidos 10482 10483 10490
precio del duplicado de la cédula: 68.900
foto para cédula 15.000
con tu cédula 2.000.000 de cupo
celular 1 299 900
la cuenta es de 688.565.800
el saldo de la tarjeta es 3.775.454.400
accesorio 45678
moto de 12500 cc
CC Santafé local 204
contrato CT-2026-0153
1.500.000 - 3 cuotas
1.020.345.678
"""


@pytest.mark.parametrize("marked", (MASKED + KEPT).replace("\n\n", "\n").strip().splitlines())
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_numbers(check, default, sales, marked, form):
    check(default, unicodedata.normalize(form, marked))
    check(sales, unicodedata.normalize(form, marked))


@pytest.mark.parametrize(
    "marked",
    [
        "cédula:\n⟦CO_CEDULA|52.123.456⟧",
        "pago con ⟦CREDIT_CARD|5180 3120\n8234 5331⟧",
        "al \u202a⟦PHONE_NUMBER|+57\u00a0310\u2011555\u20110142⟧\u202c ya",
        "al ⟦PHONE_NUMBER|310\u200b555\u200b0142⟧",
        "al ⟦PHONE_NUMBER|３１０５５５０１４２⟧",
        "dni ⟦ID_DOCUMENT|00000023t⟧",
    ],
)
def test_line_breaks_and_odd_characters(check, sales, marked):
    check(sales, marked)


def test_a_right_check_digit_raises_the_score(sales):
    (right,), (wrong,) = sales.analyze("900.123.456-8"), sales.analyze("900.123.456-7")
    assert right.score > wrong.score


def test_a_policy_can_spare_money(check):
    check(Protector({"spare_money": True}), "son $1500000, guía ⟦LONG_NUMBER|70014826⟧")


def test_a_cedula_without_a_cue_is_a_candidate_without_its_value(default):
    (candidate,) = default.anonymize("1.020.345.678").candidates
    assert (candidate.entity_type, candidate.shape, candidate.masked) == ("CO_CEDULA", "9.999.999.999", False)
