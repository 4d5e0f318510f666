import json

import pytest

from presidio_co import NotInVault
from presidio_co.conversation.restoring import Restorer

VALUES = {
    "[NOMBRE_PERSONA_1]": "Luz Ospina",
    "[NOMBRE_PERSONA_2]": 'Juan "Tato" Mesa',
    "[TEL_1]": "3105550142",
    "[DIRECCION_1]": "cra 15 # 93-47",
    "[LITERAL_1]": "[TEL_1]",
    "C-1": "Ana Ruiz",
}


@pytest.mark.parametrize(
    ("written", "restored"),
    [
        ("Ayer NOMBRE_PERSONA_1 pagó", "Ayer Luz Ospina pagó"),
        ("a [NOMBRE\\_PERSONA\\_1] y", "a Luz Ospina y"),
        ("a &#91;NOMBRE_PERSONA_1&#93; y", "a Luz Ospina y"),
        ("a \\[TEL\\_1\\] y [tel_1] y [ TEL_1 ]", "a 3105550142 y 3105550142 y 3105550142"),
        ("[NOMBRE PERSONA 1], [TEL-1], 【TEL_1】", "Luz Ospina, 3105550142, 3105550142"),
        ("en [DIRECCIÓN_1]", "en cra 15 # 93-47"),
        ("_TEL_1_ **C-1** c‑1", "_3105550142_ **Ana Ruiz** Ana Ruiz"),
        ("[TEL_1, NOMBRE_PERSONA_1]", "[3105550142, Luz Ospina]"),
        ("[C-1](tel:%5BTEL_1%5D)", "[Ana Ruiz](tel:3105550142)"),
        ("x[TEL_1]2 y C-1,3", "x31055501422 y Ana Ruiz,3"),
        ("[LITERAL_1]", "[TEL_1]"),
    ],
)
def test_mangled_tokens_are_restored(written, restored):
    assert Restorer(VALUES.get).restore(written) == restored


@pytest.mark.parametrize(
    ("written", "unknown"),
    [
        *[(token, 1) for token in ("[TEL_9]", "C-12", "[TEL_01]", "TEL_12", "[MI_TEL_1]")],
        *[(text, 0) for text in ("[TEL]", "HOTEL_1", "TEL_1_2", "tel_1_fijo", "ABC-1", "C-1.5", "[Tel 1]", "SKU_7")],
    ],
)
def test_a_number_is_never_guessed(written, unknown):
    restorer = Restorer(VALUES.get)
    assert (restorer.restore(written), restorer.unknown) == (written, unknown)


def test_json_stays_valid_and_keeps_its_layout():
    arguments = '{"para":"[NOMBRE_PERSONA_2]",  "total": 1.50, "tel_1": ["\\u005bTEL_1]"], '
    arguments += '"C-1": "{\\"n\\": \\"NOMBRE_PERSONA_2\\"}"}'
    restored = Restorer(VALUES.get).restore(arguments)
    assert restored.startswith('{"para":"Juan \\"Tato\\" Mesa",  "total": 1.50, "tel_1": ["3105550142"], "Ana Ruiz":')
    assert json.loads(json.loads(restored)["Ana Ruiz"]) == {"n": 'Juan "Tato" Mesa'}


def test_a_key_takes_tokens_only_as_they_were_issued():
    assert Restorer(VALUES.get).restore({"tel_1 c-1 [TEL_1]": 5}) == {"tel_1 c-1 3105550142": 5}


def test_tool_arguments_are_restored(chat):
    assert chat.protect('Juan "Tato" Mesa').startswith("C-1")
    assert json.loads(chat.restore('{"n": "C-1"}')) == chat.restore({"n": "C-1"})


def test_a_reply_counts_the_tokens_it_left(chat):
    chat.protect("Luz Ospina, cel 3105550142")
    reply = chat.reply("C-12 y c-1: [TEL_9] o [TEL 1]")
    assert (reply.text, reply.history) == ("C-12 y Luz Ospina: [TEL_9] o 3105550142", "C-12 y C-1: [TEL_9] o [TEL_1]")
    assert (reply.unknown_tokens, reply.replaced) == (2, 0)
    assert "Luz" not in repr(reply)


def test_what_was_replaced_never_comes_back(protector_of):
    with protector_of("default").conversation() as chat:
        assert chat.protect("cel 3105550142") == "cel «TEL»"
        assert chat.reply("«TEL» [TEL_1]").text == "«TEL» [TEL_1]"


def test_tokens_belong_to_one_conversation(protector_of, chat):
    chat.protect("cel 3105550142")
    with protector_of("assistant").conversation() as other:
        assert other.restore("[TEL_1]") == "[TEL_1]"


def test_tokens_die_on_exit_unless_the_conversation_has_an_id(protector_of):
    protector = protector_of("assistant")
    with protector.conversation() as passing, protector.conversation("lasting") as lasting:
        assert passing.protect("cel 3105550142") == lasting.protect("cel 3105550142")
    with pytest.raises(NotInVault):
        passing.restore("[TEL_1]")
    resumed = protector.conversation("lasting", create=False)
    assert resumed.restore("[TEL_1]") == "3105550142"
    resumed.delete()
    for id in (passing.id, "lasting"):
        with pytest.raises(NotInVault):
            protector.conversation(id, create=False)
