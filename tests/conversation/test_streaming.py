import asyncio
import random

import pytest

from presidio_co import InputError, LimitError
from presidio_co.conversation.reasoning import ReasoningFilter
from presidio_co.conversation.restoring import Restorer, TokenStream

TOKEN_PIECES = [
    *("[TEL_1]", "TEL_1", "tel\\_1", "[TEL 1]", "C-1", "c‑2", "[DOC_1]", "[TEL_9]", "TEL", "C", "[LITERAL_1]"),
    *("[", "]", "\\[", "\\]", "&#91;", "&#93;", "%5B", "%5D", "\\", "_", "-", ".", ",", " ", " ", "1", "2", "a"),
]
PIECES = [
    *TOKEN_PIECES,
    *("<think>", "\n<think>x</think>", "`", "```", "<", "\n", " ", "Son ", " millones", "812.400", "$900"),
]
EVIDENCE = {"tool_results": [812400, 2]}


@pytest.fixture
def chat(chat):
    chat.protect("Luz Ospina e Iván Cuéllar, cel 3105550142, cc 52.123.456")
    chat.protect("bodega C-1")
    return chat


def texts(pieces, count):
    rng = random.Random(20260903)
    return ["".join(rng.choices(pieces, k=rng.randint(1, 8))) for _ in range(count)]


def splits(text):
    return [list(text), *([text[:at], text[at:]] for at in range(1, len(text)))]


async def arriving(chunks):
    for chunk in chunks:
        yield chunk


def test_restoring_is_the_same_at_every_split():
    values = {"[TEL_1]": "<tel>", "[DOC_1]": "<doc>", "C-1": "<uno>", "C-2": "<dos>", "[LITERAL_1]": "C-1"}
    for text in texts(TOKEN_PIECES, 1500):
        whole = Restorer(values.get).text(text)
        for chunks in splits(text):
            stream = TokenStream(values)
            assert "".join(map(stream.feed, chunks)) + stream.feed("", last=True) == whole, chunks


@pytest.mark.parametrize("starts_in_reasoning", [False, True])
def test_reasoning_is_stripped_the_same_at_every_split(starts_in_reasoning):
    def stripped(chunks):
        stream = ReasoningFilter(starts_in_reasoning=starts_in_reasoning)
        return "".join(map(stream.feed, chunks)) + stream.feed("", last=True)

    for text in texts(["<think>", "</think>", "`", "``", "```", "`</think>`", "\n", " ", "a", "<"], 400):
        assert {stripped(chunks) for chunks in splits(text)} == {stripped([text])}, text


def test_a_stream_equals_the_whole_reply_at_every_split(chat):
    for text in texts(PIECES, 250):
        whole = chat.reply(text, **EVIDENCE)
        for chunks in splits(text):
            stream = chat.reply_stream(chunks, **EVIDENCE)
            assert ("".join(stream), stream.reply) == (whole.text, whole), chunks


def test_an_async_stream_equals_the_whole_reply_at_every_split(chat):
    text = "<think>900</think> Hola [C-2], tel\\_1: son 812.400, no 800.000."
    whole = chat.reply(text, **EVIDENCE)
    assert whole.text == "Hola [Iván Cuéllar], 3105550142: son 812.400, no …."

    async def check():
        for chunks in splits(text):
            stream = chat.areply_stream(arriving([None, *chunks]), **EVIDENCE)
            assert ("".join([piece async for piece in stream]), stream.reply) == (whole.text, whole)

    asyncio.run(check())


def test_a_name_split_inside_its_token():
    text = "Hola [NOMBRE_PERSONA_2]."
    for chunks in splits(text):
        stream = TokenStream({"[NOMBRE_PERSONA_2]": "Iván Cuéllar"})
        assert "".join(map(stream.feed, chunks)) == "Hola Iván Cuéllar."


def test_only_the_undecided_tail_is_held(chat):
    text, read = "Ver [1] y [TEL_1] ahora mismo", []
    shown_after = {}
    shown = ""
    for piece in chat.reply_stream((read.append(char) or char for char in text), tool_results=[1]):
        shown_after["".join(read)] = shown = shown + piece
    assert shown_after["Ver [1]"] == "Ver [1]"
    assert shown_after["Ver [1] y [TEL_1]"] == "Ver [1] y 3105550142"


def test_a_stream_cut_short_keeps_what_was_shown_and_drops_the_rest(chat):
    def failing():
        yield "Hola C-1, ya le digo: son 80"
        raise ConnectionError

    stream, shown = chat.reply_stream(failing()), []
    with pytest.raises(InputError, match="has not ended"):
        _ = stream.reply
    with pytest.raises(ConnectionError):
        shown += stream
    assert ("".join(shown), stream.reply.history) == ("Hola Luz Ospina, ya le digo: son ", "Hola C-1, ya le digo: son ")


def test_a_stream_refuses_bytes_and_endless_text(chat):
    with pytest.raises(InputError, match="expected text"):
        list(chat.reply_stream([b"hola"]))
    with pytest.raises(LimitError):
        list(chat.reply_stream(["<think>", *["a" * 2**20] * 11]))


def test_a_token_issued_in_the_middle_of_a_stream_is_restored(chat):
    def model():
        yield "Ya busco. "
        yield from f"Es {chat.protect({'correo': 'luz@example.com'})['correo']}."

    stream = chat.reply_stream(model())
    assert "".join(stream) == "Ya busco. Es luz@example.com."
    assert stream.reply.unknown_tokens == 0


def test_a_stream_closed_before_its_first_piece_ends_the_turn(chat):
    async def model():
        yield "Hola."

    for abandon in (chat.reply_stream(["Hola."]).close, lambda: asyncio.run(chat.areply_stream(model()).aclose())):
        chat.block([{"cajas": 77}])
        abandon()
        assert chat.reply("Son 77 cajas.").text == "Son … cajas."
