"""What holds of a reply under every policy."""

import json

import pytest

HARMONY = "<|channel|>analysis<|message|>miro<|end|><|start|>assistant<|channel|>final<|message|>Listo.<|return|>"


def every_way(chat, text):
    whole = chat.reply(text)
    for chunks in (text, *((text[:cut], text[cut:]) for cut in range(len(text)))):
        assert "".join(chat.reply_stream(chunks)) == whole.text
    return whole


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"total": 45000}', {"total": "…"}),
        ('[100,200, -1.5e3, {"a": "son $45.000"}]', ["…", "…", "…", {"a": "son $…"}]),
        (r'{"a": "x\n45000 \u20ac \"7\" d\u00edas"}', {"a": 'x\n… € "…" días'}),
        ('{"cliente": "C-1", "n": 7}', {"cliente": 'Juan "Tato" Mesa', "n": "…"}),
        ('{"a": "usa <think> así", "b": "<think>"}', {"a": "usa <think> así", "b": "<think>"}),
    ],
)
def test_json_stays_valid(chat, text, expected):
    chat.protect('Juan "Tato" Mesa')
    reply = every_way(chat, text)
    assert json.loads(reply.text) == expected == json.loads(chat.restore(reply.history))


def test_json_in_a_fence_and_text_that_only_starts_like_it(chat):
    assert every_way(chat, '```json\n{"n": 45}\n```\nSon 45').text == '```json\n{"n": "…"}\n```\nSon …'
    assert every_way(chat, "[TEL_9] debe 45").text == "[TEL_9] debe …"


@pytest.mark.parametrize("policy", ["assistant", "shop"])
def test_allowed_values_are_no_figures(chat_under, policy):
    chat = chat_under(extends=policy, allow=["601 555 0100", "Bodega 24 Norte"])
    text = "Llámanos al 601 555 0100, al +57 (601) 555-0100 o ve a la bodega 24 norte"
    assert every_way(chat, "Son 24 cajas").text == "Son … cajas"
    assert every_way(chat, text).text == text


def test_a_percentage_in_words_is_a_figure(chat):
    text = "Te doy veinte por ciento de descuento"
    assert every_way(chat, text).text == "Te doy … por ciento de descuento"
    assert chat.reply(text, tool_results=[20]).text == text
    assert chat.reply("Es el 20 %", tool_results=["veinte por ciento"]).replaced == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<reasoning>miro</reasoning>Listo.", "Listo."),
        ("<thought>miro</thought>Listo.", "Listo."),
        ("[THINK]miro[/THINK]Listo.", "Listo."),
        ("<think:ab12cd34>miro</think:ab12cd34>Listo.", "Listo."),
        ("<think>pongo <thought> aquí</think>Listo.", "Listo."),
        (HARMONY, "Listo."),
        ("Claro <think> miro bien.</think> listo.", "Claro listo."),
        ("Claro. <think>quizá deba", "Claro."),
        ("La etiqueta <think> abre el razonamiento.", None),
        ('Escribe "<think>" al inicio.', None),
        ("Va entre <think> y </think>, siempre.", None),
    ],
)
def test_reasoning_goes_and_a_mentioned_tag_stays(chat, text, expected):
    assert every_way(chat, text).text == (expected or text)
