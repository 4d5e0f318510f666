import copy
import json

import pytest
from pydantic import BaseModel

from presidio_co import Blocked, InputError, LimitError


def user(content):
    return {"role": "user", "content": content}


def assistant(content):
    return {"role": "assistant", "content": content}


def over_the_wire(value):
    return json.loads(json.dumps(value))


def test_two_people_keep_their_tokens_across_turns(chat):
    assert chat.protect("habla Luz Ospina") == "habla C-1"
    chat.reply("Hola.")
    assert chat.protect("llamen a Iván Cuéllar") == "llamen a C-2"
    assert chat.protect("IVAN CUELLAR y luz ospina") == "C-2 y C-1"
    assert chat.restore("C-1, C-2") == "Luz Ospina, Iván Cuéllar"


def test_records_keep_their_shape_and_types(chat):
    assert chat.protect(["hola", "", None, "cel 3105550142"]) == ["hola", "", None, "cel [TEL_1]"]
    record = {"tel": 3105551234, "cedula": "1.020.345.678", "total": 1500000, "fecha": "2026-09-03"}
    assert chat.protect(record) == {**record, "tel": "[TEL_2]", "cedula": "[DOC_1]"}
    assert chat.protect({"Celular": "3,10555E+09"}) == {"Celular": "[TEL_3]"}
    assert chat.protect([]) == []


def test_an_openai_list(chat):
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,3105550142AAAA", "detail": "low"}}
    call = {"name": "buscar_3105550142", "arguments": '{"cel":"3105550142","n":"Mar\\u00eda Pe\\u00f1a"}'}
    messages = [
        {"role": "system", "content": "Atiende a Luz Ospina."},
        {"role": "user", "name": "Luz Ospina", "content": [{"type": "text", "text": "cel 3105550142"}, image]},
        {
            "role": "assistant",
            "content": None,
            "tool_calls": [{"id": "3205550177", "type": "function", "function": call}],
        },
        {
            "role": "tool",
            "tool_call_id": "3205550177",
            "name": call["name"],
            "content": '{"tel": 3005550111, "total": 5}',
        },
    ]
    before = copy.deepcopy(messages)
    system, question, calling, result = chat.protect(messages)
    assert messages == before
    assert system == {"role": "system", "content": "Atiende a C-1."}
    assert question == {"role": "user", "name": "C-1", "content": [{"type": "text", "text": "cel [TEL_1]"}, image]}
    assert json.loads(calling["tool_calls"][0]["function"]["arguments"]) == {"cel": "[TEL_1]", "n": "C-2"}
    calling["tool_calls"][0]["function"]["arguments"] = call["arguments"]
    assert calling == messages[2]
    assert result == {**messages[3], "content": '{"tel": "[TEL_2]", "total": 5}'}


def test_an_anthropic_list(chat):
    def messages(phone):
        image = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "3105550142AA"}}
        document = {"type": "document", "title": phone, "source": {"type": "text", "data": f"cel {phone}"}}
        thinking = {"type": "thinking", "thinking": f"busco {phone}", "signature": ""}
        use = {"type": "tool_use", "id": "3205550177", "name": "buscar", "input": {"id": phone, "limit": 5}}
        result = {"type": "tool_result", "tool_use_id": "3205550177", "content": [{"type": "text", "text": phone}]}
        cached = {"type": "text", "text": phone, "cache_control": {"type": "ephemeral"}}
        return [user([image, document, cached]), assistant([thinking, use]), user([{**result, "is_error": False}])]

    assert chat.protect(messages("3105550142")) == messages("[TEL_1]")


def test_a_responses_list(chat):
    def items(phone):
        return [
            {"type": "message", "role": "user", "content": [{"type": "input_text", "text": phone}]},
            {"type": "function_call", "call_id": "3205550177", "name": "f", "arguments": f'{{"a": "{phone}"}}'},
            {"type": "function_call_output", "call_id": "3205550177", "output": phone},
        ]

    assert chat.protect(items("3105550142")) == items("[TEL_1]")


@pytest.mark.parametrize(
    "value",
    [
        {"role": "user", "content": "hola", "metadata": {"id": "3105550142"}},
        {"role": "assistant", "content": None, "refusal": "no llamo al 3105550142"},
        user([{"type": "something_new", "id": "3105550142", "data": "3105550142"}]),
        user([{"type": "image_url", "image_url": "data:,", "caption": "3105550142"}]),
        {"role": "tool", "content": [{"id": "3105550142", "name": "3105550142", "type": "text"}]},
        [{"role": "admin", "id": "3105550142", "content": ""}, {"role": "user", "id": "3105550142"}],
        [user("hola"), "3105550142"],
    ],
)
def test_what_is_not_known_structure_is_scanned(chat, value):
    assert "3105550142" not in json.dumps(chat.protect(value))


def test_an_sdk_message_becomes_a_dict(chat):
    class Message(BaseModel):
        role: str
        content: str
        refusal: str | None = None

    assert chat.protect([Message(role="assistant", content="cel 3105550142")]) == [assistant("cel [TEL_1]")]


@pytest.mark.parametrize("value", [b"cel 3105550142", user(object())])
def test_what_cannot_be_scanned_is_refused(chat, value):
    with pytest.raises(InputError, match="cannot scan"):
        chat.protect(value)


def test_deep_nesting_is_refused(chat):
    content = "hola"
    for _ in range(2000):
        content = [{"type": "tool_result", "content": content}]
    for refuses in (chat.protect, chat.restore):
        with pytest.raises(LimitError, match="100 levels"):
            refuses([user(content)])


def test_a_blocked_message_blocks_the_list(chat_under):
    with pytest.raises(Blocked, match="PHONE_NUMBER"):
        chat_under(entities={"PHONE_NUMBER": {"action": "block"}}).protect([user("hola"), user("cel 3105550142")])


class TestThePreviousMessage:
    def test_in_a_list(self, chat):
        messages = [assistant("¿Su cédula?"), user("un momento"), user("1.020.345.678")]
        assert chat.protect(messages)[-1] == user("[DOC_1]")

    @pytest.mark.parametrize("says", ["reply", "protect"])
    def test_across_calls_and_on_a_retry(self, protector_of, says):
        with protector_of("default").conversation() as chat:
            getattr(chat, says)("¿Su cédula?")
            assert [chat.protect("1.020.345.678") for _ in range(2)] == ["«DOC»", "«DOC»"]

    def test_lasts_until_the_next_reply_and_spares_prices(self, chat):
        chat.reply("¿Su cédula?")
        assert chat.protect("ya pagué 1.500.000") == "ya pagué 1.500.000"
        chat.reply("¿Cuánto fue?")
        assert chat.protect("1.284.650") == "1.284.650"


class TestAValueSeenBefore:
    @pytest.mark.parametrize("again", ["1.020.345.678", "1020345678", "1 020 345 678", "1.020.\u200b345.678"])
    def test_keeps_its_token_without_its_cue(self, chat, again):
        chat.protect("cc 1.020.345.678")
        chat.reply("Gracias.")
        assert chat.protect(f"sí, {again}.") == "sí, [DOC_1]."

    def test_is_hidden_when_a_restored_reply_is_pasted_back(self, chat):
        chat.protect("cc 52.123.456")
        reply = chat.reply("Anoté [DOC_1].")
        assert chat.protect([assistant(reply.text)]) == [assistant(reply.history)]

    def test_is_found_within_one_list_even_if_it_is_never_stored(self, protector_of):
        with protector_of("default").conversation() as chat:
            protected = chat.protect([user("cc 52.123.456"), assistant("Bien."), user("sí, 52.123.456")])
        assert protected[-1] == user("sí, «DOC»")

    def test_does_not_take_prices_or_everyday_words(self, chat):
        chat.protect("cc 52.123.456, cc 80.000.000; hablé con la señora blanco")
        chat.reply("Gracias.")
        business = "vale $ 80.000.000 o $ 152.123.456 en blanco"
        assert chat.protect(business) == business


class TestTypedTokens:
    TYPED = ("[TEL_1]", "bodega C-1", "tel_1", "c-1", "[TEL\\_1]", "&#91;TEL_1&#93;", "[TEL 1]", "[LITERAL_1]")

    @pytest.mark.parametrize("typed", TYPED)
    def test_typed_first(self, chat, typed):
        assert chat.protect(typed) == typed
        values = chat.protect("Luz Ospina 3105550142")
        assert chat.reply(f"{typed} y {values}").text.replace("…", "1") == f"{typed} y Luz Ospina 3105550142"

    @pytest.mark.parametrize("typed", TYPED)
    def test_typed_beside_the_value(self, chat, typed):
        text = f"Luz Ospina 3105550142 y {typed}"
        assert chat.restore(chat.protect(text)) == text

    @pytest.mark.parametrize("typed", TYPED)
    @pytest.mark.parametrize("shape", [str, lambda text: [user(text)], lambda text: {"nota": text}])
    def test_typed_after_it_was_issued(self, chat, typed, shape):
        chat.protect(shape("3105550142"))
        chat.protect("Luz Ospina y TEL_1")
        assert chat.restore(chat.protect(shape(typed))) == shape(typed)

    def test_in_a_tool_result_and_its_keys(self, chat):
        chat.protect("Luz Ospina")
        result = {"role": "tool", "content": '{"C-1": 40, "bodega": "C-1"}'}
        assert chat.protect(result)["content"] == '{"[LITERAL_1]": 40, "bodega": "[LITERAL_1]"}'

    def test_stays_the_customers_when_the_restored_reply_comes_back(self, chat):
        chat.protect("Luz Ospina")
        reply = chat.reply(f"Está en la {chat.protect('bodega C-1')}.")
        assert reply.text == "Está en la bodega C-1."
        assert chat.protect([assistant(reply.text)]) == [assistant(reply.history)]

    def test_history_from_an_expired_conversation_never_gains_a_value(self, chat):
        protected = chat.protect([assistant("Llamo al [TEL_1]."), user("mejor al 3205550177")])
        assert protected == [assistant("Llamo al [TEL_1]."), user("mejor al [TEL_2]")]


SAID = ["3105550142", "soy Luz Ospina, cc 52.123.456", "[TEL_1]", "bodega C-1 y [TEL_2]", "o al 3205550177"]
SENT = ["[TEL_1]", "soy C-1, cc [DOC_1]", "[LITERAL_1]", "bodega [LITERAL_2] y [TEL_2]", "o al [TEL_3]"]


@pytest.mark.parametrize("keeps", ["raw", "protected", "nothing"])
def test_protecting_the_whole_list_each_turn_gives_the_same_tokens(protector_of, keeps):
    # Kept protected, a text that spells out an earlier message casts doubt on that one too.
    said = [text.replace("[TEL_1]", "ya [TEL_1]") if keeps == "protected" else text for text in SAID]
    sent = [text.replace("[LITERAL_1]", "ya [LITERAL_1]") if keeps == "protected" else text for text in SENT]
    history, expected = [], []
    for turn, (text, safe) in enumerate(zip(said, sent, strict=True)):
        with protector_of("assistant").conversation(
            None if keeps == "nothing" else keeps, contacts=["Luz Ospina"]
        ) as chat:
            protected = chat.protect(over_the_wire([*history, user(text)]))
            assert protected == [*expected, user(safe)], turn
            answer = assistant(chat.reply(f"Anotado: {safe}").history)
        history = [*protected, answer] if keeps == "protected" else [*history, user(text), answer]
        expected = [*protected, answer]


def test_protecting_our_own_result_again_changes_nothing(chat):
    text = chat.protect("cel 3105550142")
    assert chat.protect(text) == text
    assert chat.protect([user(text)]) == [user("cel [TEL_1]")]


@pytest.mark.parametrize(
    "row",
    [
        {"type": "url", "url": "https://wa.me/573105550142"},
        {"type": "custom", "id": "cel 3105550142"},
        {"type": "base64", "data": "cel 3105550142"},
        {"id": "cel 3105550142", "function": {"name": "ventas"}},
    ],
)
def test_a_tools_row_is_scanned_even_if_it_looks_like_a_source_or_a_call(chat, row):
    for content in (row, [row]):
        assert "3105550142" not in json.dumps(chat.protect({"role": "tool", "tool_call_id": "a", "content": content}))


def test_a_text_announces_the_next_in_a_list(chat):
    assert chat.protect(["¿Su cédula?", None, "1.020.345.678"]) == ["¿Su cédula?", None, "[DOC_1]"]


def test_a_part_announces_the_next_in_a_message(chat):
    parts = [{"type": "text", "text": "mi cédula es"}, {"type": "text", "text": "1.020.345.678"}]
    assert chat.protect(user(parts))["content"][1]["text"] == "[DOC_1]"


@pytest.mark.parametrize("shape", [lambda text: [text], lambda text: [{"type": "text", "text": text}]])
def test_the_last_reply_announces_content_that_comes_without_its_message(chat, shape):
    chat.reply("¿Su cédula?")
    assert chat.protect(shape("1.020.345.678")) == shape("[DOC_1]")
