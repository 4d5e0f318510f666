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
