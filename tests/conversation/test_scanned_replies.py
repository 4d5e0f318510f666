"""`scan_replies`, and what a tool gets of a dictated value."""

import json

import pytest

from presidio_co import Protector

POLICY = {"extends": "assistant", "scan_replies": True, "allow": ["601 555 0100"]}
POLICY["entities"] = {"CREDIT_CARD": {"action": "block"}}
FILLER = "y algo más " * 52
REPLIES = {
    "Llamo al [TEL_1] o al 320 555 0177.": "Llamo al 3105550142 o al «TEL».",
    "Es el 310 555 0142, o el nuestro: 601 555 0100": "Es el 3105550142, o el nuestro: 601 555 0100",
    "¡Listo! Hable con la Sra. Marta Quiroga. Vive en la Cra. 15 # 93-47. Escriba a m.q@correo.example": (
        "¡Listo! Hable con la Sra. «NOMBRE». Vive en la «DIRECCION». Escriba a «EMAIL»"
    ),
    "Señora [NOMBRE_PERSONA_1], su clave es [CLAVE_1].\n\nSu cédula:\n52.123.456": (
        "Señora Luz Ospina, su clave es Tigre2024.\n\nSu cédula:\n«DOC»"
    ),
    "<think>cel 3205550177</think>Tarjeta 4111 1111 1111 1111. Son $812.400, no $9.": (
        "Tarjeta «TARJETA». Son $812.400, no $…."
    ),
    '{"cel": 3205550177, "nombre": "Mar\\u00eda Pe\\u00f1a", "otro": "[TEL_1]", "total": 812400}': (
        '{"cel": "«TEL»", "nombre": "«NOMBRE»", "otro": "3105550142", "total": 812400}'
    ),
    '```json\n{"cel": 3205550177}\n```\nO el 300 555 0199': '```json\n{"cel": "«TEL»"}\n```\nO el «TEL»',
    "[TEL_1] y 3205550177": "3105550142 y «TEL»",
    f"{FILLER}así que llame al cel 320 555 0177 {FILLER}": f"{FILLER}así que llame al cel «TEL» {FILLER}",
}


@pytest.fixture(scope="module")
def events():
    return []


@pytest.fixture(scope="module")
def scanned(events):
    with Protector(POLICY, audit=events.append).conversation() as chat:
        chat.protect("Soy Luz Ospina, cel 3105550142, mi clave es Tigre2024")
        yield chat


@pytest.mark.parametrize(("written", "shown"), REPLIES.items(), ids=range(len(REPLIES)))
def test_whole_and_at_every_cut(scanned, written, shown):
    evidence = {"tool_results": [812400]}
    reply = scanned.reply(written, **evidence)
    assert reply.text == shown and "555 0177" not in reply.history
    cuts = [[written[:at], written[at:]] for at in range(0, len(written), 1 + len(written) // 100)]
    assert {"".join(scanned.reply_stream(pieces, **evidence)) for pieces in [written, *cuts]} == {shown}


def test_a_sentence_is_released_before_the_reply_ends(scanned):
    assert next(scanned.reply_stream(["¡Con gusto! Llame al 320", " 555 0177"])).strip() == "¡Con gusto!"


def test_what_was_masked_is_audited_and_never_restored(scanned, events):
    scanned.reply("cel 3205550177")
    assert events[-1]["pii_counts"] == {"PHONE_NUMBER": 1} and events[-1]["redaction_applied"]
    assert scanned.restore("[TEL_2]") == "[TEL_2]"


def test_it_is_off_by_default(chat):
    assert chat.reply("Escriba a m.q@correo.example").text == "Escriba a m.q@correo.example"


@pytest.mark.parametrize(
    ("cue", "dictated", "written"),
    [
        ("cel", "tres diez, cinco cinco cinco, cero uno cuarenta y dos", "3105550142"),
        ("mi cédula es", "cincuenta y dos, ciento veintitrés, cuatro cinco seis", "52123456"),
        ("correo", "ana punto ruiz arroba correo punto co", "ana.ruiz@correo.co"),
        ("cel", "310 555 0142", "310 555 0142"),
        ("pasaporte", "AB123456", "AB123456"),
    ],
)
def test_a_tool_gets_a_dictated_value_as_it_is_written(chat, cue, dictated, written):
    token = chat.protect(f"{cue} {dictated}").removeprefix(f"{cue} ")
    assert json.loads(chat.restore(json.dumps({"a": token}))) == chat.restore({"a": token}) == {"a": written}
    assert chat.restore(token) == chat.reply(token).text == dictated
