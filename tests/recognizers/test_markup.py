"""HTML and the escapes of logged JSON hide no value, and stay as they were written."""

import pytest


@pytest.mark.parametrize(
    "marked",
    [
        "<b>Contraseña:</b> ⟦CREDENTIAL|Tomate77⟧",
        "<p>Clave: <strong>⟦CREDENTIAL|4471⟧</strong></p><p>Gracias</p>",
        "<td>Cédula</td><td>⟦CO_CEDULA|52.114.778⟧</td>",
        "Cel:&nbsp;⟦PHONE_NUMBER|310&nbsp;555&nbsp;0142⟧&nbsp;o al correo",
        "C&eacute;dula: ⟦CO_CEDULA|52.114.778⟧, son &#36;1.500.000",
        "⟦PERSON|Mar&iacute;a G&#xF3;mez⟧ &amp; familia",
        "<b>⟦PERSON|Marcela⟧</b><br><b>⟦PHONE_NUMBER|3105550142⟧</b>",
        r'INFO {"text":"vivo en\n⟦ADDRESS|cra 15 # 93-47⟧\n⟦PERSON|Leidy Mosquera⟧"}',
        r"soy ⟦PERSON|Mar\u00eda Pe\u00f1a⟧ \ud83d\ude00 \u0000",
        r"C:\fotos\⟦PERSON|tatiana⟧",
        "<td>45.000 $</td><td>⟦PHONE_NUMBER|310 555 0142⟧</td><td>310</td><td>450</td><td>1200</td>",
        "clave: ⟦CREDENTIAL|Tomate&nbsp;77x⟧",
        r'{"a":"b"} C:\fotos\⟦PERSON|tatiana⟧',
        "R&D <nuevo> &nada; 3 < 4",
    ],
)
def test_markup(check, default, marked):
    check(default, marked)


@pytest.mark.parametrize(
    "marked",
    [
        "correo=⟦EMAIL_ADDRESS|luz%40example.com⟧&cel=⟦PHONE_NUMBER|310%20555%200142⟧",
        "⟦ADDRESS|cra+15+%23+93-47⟧",
        "⟦EMAIL_ADDRESS|luz%2540example.com⟧",
        "https://tienda.example/?de=⟦PERSON|Mar%C3%ADa+Pe%C3%B1a⟧&tel=⟦PHONE_NUMBER|%2B57+310+555+0142⟧",
        "de=⟦PERSON|Mar%EDa%20Pe%F1a⟧",
        "correo=⟦EMAIL_ADDRESS|luz+tienda@example.com⟧",
        "clave=⟦CREDENTIAL|Tomate7+verde+9⟧",
        "https://tienda.example/silla%20450000",
        "con el 10%25.000 menos, 50%de descuento, 310+555+1420 da 2285",
        "con 10%⟦PHONE_NUMBER|2345678⟧",
    ],
)
def test_percent_encoding(check, default, marked):
    check(default, marked)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n"])
@pytest.mark.parametrize(
    "marked",
    [
        "mi cel es ⟦PHONE_NUMBER|310 555\n0142⟧",
        "⟦PHONE_NUMBER|+57 310\n555 0142⟧ gracias",
        "⟦EMAIL_ADDRESS|luz.ospina@\nexample.com⟧",
        "⟦EMAIL_ADDRESS|luz.ospina\n@example.com⟧",
        "⟦EMAIL_ADDRESS|luz.ospina@example.\ncom⟧",
        "⟦EMAIL_ADDRESS|luz.ospina@exam\nple.com⟧",
        "cédula ⟦CO_CEDULA|1.020.\n345.678⟧",
        "cédula ⟦CO_CEDULA|1020\n345678⟧",
        "⟦CREDIT_CARD|41111111\n11111111⟧",
        "⟦ADDRESS|cra 15 #\n93-47⟧",
        "350.000\n4.500",
        "350000\n4500",
        "$315 900\n2450",
        "son 45.000.\n120.000 con envío",
        "⟦EMAIL_ADDRESS|luz@example.com⟧\n⟦EMAIL_ADDRESS|ana@example.com⟧",
    ],
)
def test_wrapped_lines(check, default, marked, line_end):
    check(default, marked.replace("\n", line_end))
