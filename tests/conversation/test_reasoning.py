import pytest

STRIPPED = [
    ("<think>miro el saldo</think>Listo.", "Listo."),
    ("Claro. <think>quizá deba", "Claro."),
    ("\n<THINKING>\nmiro\n</THINKING>\n\nListo.\n", "Listo.\n"),
    ("Claro. <think>miro</think> Listo. <think>ya</think>\n", "Claro. Listo."),
    ("<think>uno <think>dos</think> tres</think>Listo.", "Listo."),
    ("<think>cierro con `</think>` luego</think>Listo.", "Listo."),
    ("Pa` usted <think>miro\n`el saldo`</think>sí.", "Pa` usted sí."),
    ("```\nsin cerrar <think>miro", "```\nsin cerrar"),
]
UNCHANGED = ["Use `<think>` así.", "Use ``a <think>`</think> b``.", "```\n<think>a</think>\n```", "  a < b <thin ", ""]


@pytest.mark.parametrize(("written", "shown"), [*STRIPPED, *zip(UNCHANGED, UNCHANGED, strict=True)])
def test_reasoning_is_removed_whole_and_at_every_split(chat, written, shown):
    reply = chat.reply(written)
    assert reply.text == reply.history == shown
    for chunks in [list(written), *([written[:at], written[at:]] for at in range(len(written)))]:
        assert "".join(chat.reply_stream(chunks)) == shown, chunks


def test_a_lone_closing_tag_ends_reasoning_that_a_stream_cannot_foresee(chat):
    assert chat.reply("miro el saldo</think>Listo.").text == "Listo."
    assert "".join(chat.reply_stream(["miro el saldo</think> Listo."])) == "miro el saldo Listo."


def test_a_policy_can_say_that_the_model_starts_in_reasoning(chat_under):
    chat = chat_under(starts_in_reasoning=True)
    for written, shown in [("miro</think>\nListo.", "Listo."), (" <think>miro</think>Listo.", "Listo."), ("miro", "")]:
        assert "".join(chat.reply_stream(written)) == chat.reply(written).text == shown


def test_figures_in_reasoning_are_not_counted(chat):
    assert chat.reply("<think>serán 900 cajas</think>Listo.").replaced == 0
