"""Questions that stay open, values in pieces, corrections and products on offer."""

import json
import uuid

import pytest

from presidio_co import MemoryVault, Protector, RedisVault

ASSISTANT = Protector("assistant")
RULES_ONLY = Protector({"extends": "assistant", "tagger": False})
DIALOGUES = [
    "A: ¿Me regala su cédula? · espere · tiene garantía? · A: Sí, un año. · 52.847.193 > [DOC_1]",
    "A: ¿Su celular? · 310 555 > [TEL_1] · 0142 > [TEL_2] · 38",
    "mi cel es 310 555 > mi cel es [TEL_1] · 0142 > [TEL_2]",
    "A: ¿Cuál es su clave? · un momento · ya · girasol > [CLAVE_1] · gracias",
    "A: Indíqueme nombre, documento y fecha de nacimiento · A: Aquí espero. · 1.020.345.678 > [DOC_1]"
    " · 3/5/2019 > [NACIMIENTO_1] · Edinson Mosquera > [NOMBRE_PERSONA_1]",
    "A: ¿Su correo? · luz.ospina88 > [EMAIL_1] · @example.com > [EMAIL_2]",
    "cel 310 555 0142 > cel [TEL_1] · A: Anotado. · perdón, termina en 43 > perdón, termina en [TEL_2]",
    "A: ¿Me da la placa? · ya · KTX > [PLACA_1] · 482 > [PLACA_2] · 350",
    "ahorros 8471305521 > ahorros [CUENTA_1] · llámame al 3105550142 > llámame al [TEL_1]",
    "A: ¿A qué cuenta le devolvemos? · sirve la de mi esposa? · A: Sí. · 0550 4412 8893 > [CUENTA_1]",
    "A: ¿Me regala un celular? · 314 > [TEL_1] · 555 0142 > [TEL_2]",
    "A: ¿A qué número le envío el cobro? · +1 305 > [TEL_1]",
    "nit 832004719 > nit [NIT_1] · guion 5 > guion [NIT_2]",
    "A: ¿Por qué valor llegó? · 187450",
    "el curso termina en 15",
    "cel 310 555 0142 > cel [TEL_1] · mi plan termina en 15 días",
    "A: ¿Su cédula? · espere · A: ¿Y cuánto pagó? · 1.284.657",
    "A: ¿Su cédula? · A: Tranquila, no es necesario. · 1.284.657",
    "A: ¿Su cédula? · 52.847.193 > [DOC_1] · A: Gracias. · 1.284.657",
    "A: ¿Qué celular busca? · 350",
]


def messages_of(dialogue):
    for turn in dialogue.split(" · "):
        text, _, masked = turn.removeprefix("A: ").partition(" > ")
        yield "assistant" if turn.startswith("A: ") else "user", text, masked or text


@pytest.mark.parametrize("protector", [ASSISTANT, RULES_ONLY], ids=["tagger", "rules"])
@pytest.mark.parametrize("dialogue", DIALOGUES)
def test_as_a_list_of_messages(protector, dialogue):
    messages = list(messages_of(dialogue))
    with protector.conversation() as chat:
        protected = chat.protect([(role, text) for role, text, _ in messages])
    assert protected == [(role, masked) for role, _, masked in messages]


@pytest.mark.parametrize("dialogue", DIALOGUES)
def test_turn_by_turn_through_redis(redis_url, vault_key, dialogue):
    id = uuid.uuid4().hex
    for role, text, masked in messages_of(dialogue):
        chat = Protector("assistant", vault=RedisVault(redis_url)).conversation(id)
        if role == "assistant":
            chat.reply(text)
        else:
            assert chat.protect(text) == masked


@pytest.mark.parametrize(
    ("texts", "whole"),
    [
        (["310 555", "0142"], "3105550142"),
        (["310", "555", "01 42"], "3105550142"),
        (["310 555 0142", "perdón, termina en 43"], "3105550143"),
    ],
)
def test_a_tool_gets_the_whole_value(texts, whole):
    with ASSISTANT.conversation() as chat:
        chat.reply("¿Su celular?")
        tokens = [chat.protect(text).rpartition(" ")[2] for text in texts]
        assert json.loads(chat.restore(json.dumps({"cel": tokens[-1]})))["cel"].replace(" ", "") == whole
        if "termina" not in texts[-1]:
            assert chat.restore("".join(tokens)).replace(" ", "") == whole
            assert "".join(chat.reply_stream(iter(" ".join(tokens)))).replace(" ", "") == whole


def test_a_product_on_offer_is_no_person():
    with ASSISTANT.conversation() as chat:
        chat.reply("Tenemos dos sofás: Valentina y Mateo. ¿Cuál prefiere?")
        assert chat.protect("me gusta Valentina") == "me gusta Valentina"
        assert chat.protect("me llamo Valentina Rojas") == "me llamo [NOMBRE_PERSONA_1]"


def test_a_policy_without_the_rule_gains_nothing_from_a_question():
    with Protector("sales").conversation() as chat:
        assert chat.protect([("assistant", "¿Su clave?"), ("user", "girasol")])[1] == ("user", "girasol")


def test_what_is_kept_is_bounded_and_holds_no_value():
    vault = MemoryVault()
    chat = Protector("default", vault=vault).conversation("a")
    chat.protect([("user", text) for text in ("mi clave es Girasol77", "mi cel es 310 555", "0142", "sí, Girasol77")])
    (note,) = vault.open("default", "a").notes("dialogue")
    assert "girasol" not in note.lower() and "0142" not in note and "555" not in note
    chat.protect([(role, "¿me da su cédula, su correo y algo más? " * 200) for role in ["user", "assistant"] * 20])
    (note,) = vault.open("default", "a").notes("dialogue")
    assert len(note) < 4000


def test_a_message_that_comes_again_is_read_with_its_own_question_and_contacts():
    def last(question, answer, contacts=None):
        with ASSISTANT.conversation(contacts=contacts) as chat:
            return chat.protect([("assistant", question), ("user", answer)])[-1][1]

    for _ in range(2):
        assert last("¿Cuánto pagó?", "1.284.657") == "1.284.657"
        assert last("¿Su cédula?", "1.284.657") == "[DOC_1]"
        assert last("¿Qué busca?", "mesa redonda") == "mesa redonda"
        assert last("¿Qué busca?", "mesa redonda", ["Mesa Redonda"]) == "C-1"
