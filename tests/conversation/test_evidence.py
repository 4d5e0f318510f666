import runpy
import sqlite3
from collections import namedtuple
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import pytest

from presidio_co import InputError

ROWS = [{"ciudad": "Cali", "total": Decimal("812400")}, {"ciudad": "Pasto", "total": 95300, "iva": 0.19}]


def test_figures_are_verified_before_tokens_are_restored(chat):
    chat.protect("cel 3105550142")
    reply = chat.reply("[TEL_1] debe 812.400 en 4 cuotas de 7", tool_inputs=[{"n": 7}], tool_results=[{"t": 812400}])
    assert (reply.text, reply.replaced) == ("3105550142 debe 812.400 en … cuotas de 7", 1)
    assert reply.history == "[TEL_1] debe 812.400 en … cuotas de 7"


def test_a_block_grounds_one_reply(chat):
    assert chat.block(ROWS, "chart") == {"type": "chart", "columns": ["ciudad", "total", "iva"], "row_count": 2}
    assert chat.reply("Hay 2 ciudades y 812.400 pesos").replaced == 0
    assert chat.reply("Hay 2 ciudades y 812.400 pesos").replaced == 2


def test_evidence_stays_in_its_conversation(protector_of, chat):
    chat.block(ROWS)
    assert protector_of("assistant").conversation().reply("Son 812.400 pesos").replaced == 1


def test_a_refused_reply_does_not_end_the_turn(chat):
    chat.block(ROWS)
    with pytest.raises(InputError):
        chat.reply("Son 812.400 pesos", tool_results=[object()])
    assert chat.reply("Son 812.400 pesos").replaced == 0


def test_an_abandoned_stream_ends_the_turn(chat):
    chat.block(ROWS)
    stream = chat.reply_stream(["Hola.", " Son 812.400 pesos"])
    next(stream)
    assert chat.reply("Son 812.400 pesos").replaced == 1


def test_a_block_shown_during_a_stream_grounds_that_stream_alone(chat):
    def model():
        yield "Consulto. "
        chat.block(ROWS)
        yield "Son 812.400 pesos."

    assert "".join(chat.reply_stream(model())) == "Consulto. Son 812.400 pesos."
    assert chat.reply("Son 812.400 pesos").replaced == 1


@pytest.mark.parametrize(
    ("rows", "options", "columns", "count"),
    [
        (812400, {}, ["value"], 1),
        ({"suma": 812400, "media": 5}, {}, ["suma", "media"], 1),
        (iter([("Cali", 812400)]), {"columns": ["ciudad", "total"]}, ["ciudad", "total"], 1),
        ([namedtuple("Row", "total")(812400)] * 3, {}, ["total"], 3),
        ([{"Luz Ospina": 812400, "3105550142": 1}], {}, ["C-1", "[TEL_1]"], 1),
    ],
)
def test_the_shapes_of_rows(chat, rows, options, columns, count):
    assert chat.block(rows, "stats", **options) == {"type": "stats", "columns": columns, "row_count": count}
    assert chat.reply("Son 812.400 pesos").replaced == 0


def test_a_cursor_and_its_rows(chat):
    with closing(sqlite3.connect(":memory:")) as database:
        assert chat.block(database.execute("select 1 as n where 0")) == {
            "type": "table",
            "columns": ["n"],
            "row_count": 0,
        }
        database.row_factory = sqlite3.Row
        assert chat.block(database.execute("select 812400 as total").fetchall())["columns"] == ["total"]
    assert chat.reply("Hay 0 filas y 812.400 pesos").replaced == 0


def test_a_bad_block_says_why(chat):
    with pytest.raises(InputError, match="did you mean table"):
        chat.block(ROWS, "tabla")
    with pytest.raises(InputError, match="no column names"):
        chat.block([(1, 2)])


def test_the_language_is_the_policys_unless_the_call_names_one(chat, chat_under):
    text, evidence = "Total: 812,400", {"tool_results": [812400]}
    assert chat.reply(text, **evidence, language="en").replaced == 0
    assert chat_under(language="en").reply(text, **evidence).replaced == 0
    assert chat_under(language="en").reply("Total: 812.400", **evidence).replaced == 1


@pytest.mark.parametrize(
    ("switch", "text", "replaced_by_default"),
    [
        ({"trust_user_figures": True}, "Tiene 500.000 pesos", 1),
        ({"trust_earlier_turns": True}, "Eran 95.300 pesos y 41 cajas", 2),
        ({"percent_from_fraction": True}, "El descuento es del 15 %", 1),
        ({"trust_tool_inputs": False}, "Busqué 30 cajas", 0),
        ({"enabled": False}, "Son 777 cajas", 1),
    ],
)
def test_each_switch_changes_what_survives(chat, chat_under, switch, text, replaced_by_default):
    def replaced(chat):
        chat.block(ROWS)
        chat.reply("Listo.", tool_results=[41])
        chat.protect("tengo 500.000")
        return chat.reply(text, tool_inputs=[{"limit": 30}], tool_results=[0.15]).replaced

    assert replaced(chat) == replaced_by_default
    assert replaced(chat_under(guard=switch)) == int(not replaced_by_default)


def test_trusted_user_figures_are_this_turns_and_never_personal(chat_under):
    chat = chat_under(guard={"trust_user_figures": True})
    said = [("user", "quiero 12 cajas"), ("assistant", "Son 33 cajas"), ("user", "mejor 14 cajas, cc 52.123.456")]
    chat.protect([{"role": role, "content": text} for role, text in said])
    assert chat.reply("12 cajas, 33 cajas, 14 cajas, $52.123.456").text == "… cajas, … cajas, 14 cajas, $…"


def test_the_sqlite_example(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "sqlite_blocks.py"), run_name="__main__")
    lines = capsys.readouterr().out.splitlines()
    seen_by_the_model = "".join(line for line in lines if line.startswith("model"))
    assert '"row_count": 2' in seen_by_the_model
    assert not any(value in seen_by_the_model for value in ("Ospina", "812400", "Cali"))
    assert lines[-1] == "reader reads: Luz Ospina compró en 2 ciudades, por unos $… en total."


def test_a_query_that_found_nothing_has_no_rows(chat):
    assert chat.block(None, kind="value")["row_count"] == 0
