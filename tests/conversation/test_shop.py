import json
import random
from collections import Counter
from pathlib import Path

import pytest

from presidio_co import Blocked, MemoryVault, Protector
from presidio_co.conversation import evidence
from presidio_co.numeric_guard import verify

SHOES = [{"nombre": "Tenis Nube", "precio": 89900, "cantidad": 2, "talla": 40}]
CALL = {"id": "c1", "type": "function", "function": {"name": "buscar", "arguments": '{"cantidad": 3}'}}
LEAST = {"quoted": 0.98, "derived": 0.9, "invented": 0.9}
RESULT = '{"precio": 89900}'


@pytest.fixture
def shop(protector_of):
    with protector_of("shop").conversation() as conversation:
        yield conversation


def shop_with(audit=None, **guard):
    return Protector({"extends": "shop", "guard": guard}, audit=audit).conversation()


@pytest.mark.parametrize(
    ("results", "text", "expected"),
    [
        ([{"precio": "89.900"}], "Vale $89.900", None),
        ([{"precio": "$ 89.900 COP"}], "Vale 89.900 pesos", None),
        (SHOES, "2 pares son $179.800", None),
        (SHOES, "2 pares son $189.800", "2 pares son $…"),
        (SHOES, "Te doy 40 % de descuento en talla 40", "Te doy … % de descuento en talla 40"),
        (SHOES, "Llega en 40 minutos o en cinco días", "Llega en … minutos o en … días"),
        (SHOES, "Un momento: los dos cuestan casi $180.000", None),
        ([{"plazo_horas": 48}], "Son 2 días, no 48 días", "Son 2 días, no … días"),
        ([{"tel": "+576015550100"}], "Llama al 601 555 0100 o al 601 555 0101", "Llama al 601 555 0100 o al …"),
        ([[{"n": "a"}, {"n": "b"}, {"n": "c"}]], "Hay 3 productos, no 8 productos", "Hay 3 productos, no … productos"),
        ([{"precio": float("nan"), "saldo": 10**400}], "Son $5.000", "Son $…"),
    ],
)
def test_figures_by_kind_and_calculation(shop, results, text, expected):
    assert shop.reply(text, tool_results=results).text == (expected or text)


def test_a_total_said_twice_has_one_calculation(shop):
    reply = shop.reply("Por 2 son $179.800. ¿Le cobro $179.800?", tool_results=[{"precio": 89900, "cantidad": 2}])
    assert [figure.calculation for figure in reply.figures[1:]] == ["89900 × 2", "89900 × 2"]


@pytest.mark.parametrize("amount", ["1.234.567", "≈ $199.000", "49 €"])
def test_signs_beside_an_amount(shop, amount):
    evidence = [{"precio": 1234567}, {"precio": 198_750}, {"precio": 49}]
    assert shop.reply(f"¿Le sirve en {amount}?", tool_results=evidence).figures[0].status != "invented"


@pytest.mark.parametrize(
    "turn",
    [
        [{"role": "assistant", "tool_calls": [CALL]}, {"role": "tool", "tool_call_id": "c1", "content": RESULT}],
        [
            {"role": "assistant", "content": [{"type": "tool_use", "id": "c", "name": "b", "input": {"cantidad": 3}}]},
            {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c", "content": RESULT}]},
        ],
        [
            {"type": "function_call", "call_id": "c", "name": "b", "arguments": '{"cantidad": 3}'},
            {"type": "function_call_output", "call_id": "c", "output": RESULT},
        ],
    ],
)
def test_what_passed_through_protect_is_evidence(shop, chat, chat_under, turn):
    messages = [{"role": "system", "content": "Envío: $12.000."}, {"role": "user", "content": "hola"}, *turn]
    strict = chat_under(guard={"trust_system_prompt": True, "trust_tool_messages": True})
    for each in (shop, chat, strict):
        each.protect(messages)
    text = "3 a $89.900, envío $12.000: $281.700"
    assert [each.reply(text).replaced for each in (shop, strict, chat)] == [0, 1, 4]
    assert [each.reply(text).replaced for each in (shop, strict)] == [0, 3]


def test_a_new_system_prompt_takes_the_place_of_the_old(shop):
    for price in ("$12.000", "$14.500"):
        shop.protect([{"role": "system", "content": f"Envío: {price}."}])
    assert shop.reply("Era $12.000 y es $14.500").text == "Era $… y es $14.500"


@pytest.mark.parametrize("as_request", [False, True])
def test_a_customers_claim_may_be_denied_but_not_granted(shop, as_request):
    messages = [{"role": "user", "content": "me dijeron que valía 50 mil"}]
    shop.protect({"model": "m", "messages": messages} if as_request else messages)
    assert shop.reply("No cuesta $50.000.").replaced == 0
    assert shop.reply("Listo, son $50.000.", tool_inputs=[{"precio": 50000}]).replaced == 1


def test_each_figure_has_its_place_and_its_reason(shop):
    shop.protect("soy yo, cel 3105550142")
    reply = shop.reply("[TEL_1]: a $7.777 no, a $89.900 son $179.800", tool_results=SHOES)
    assert [(each.text, reply.text[each.start : each.end], *each[3:]) for each in reply.figures] == [
        ("7.777", "…", "invented", None, None),
        ("89.900", "89.900", "quoted", "tool_result", None),
        ("179.800", "179.800", "derived", None, "89900 × 2"),
    ]
    assert "89" not in repr(reply.figures)


def test_monitor_counts_and_leaves_the_text():
    events = []
    chat = shop_with(events.append, action="monitor")
    for _ in range(2):
        reply = chat.reply("Son $89.900 y $7.777", tool_results=SHOES)
        assert (reply.text, reply.replaced) == ("Son $89.900 y $7.777", 1)
    assert events[-1]["figure_counts"] == {"invented": 1, "quoted": 1}
    assert "7.777" not in json.dumps(events)


@pytest.mark.parametrize("lasting", [False, True])
def test_block_raises_and_the_next_try_has_the_same_evidence(lasting):
    events = []
    chat = shop_with(events.append, action="block", trust_earlier_turns=lasting)
    chat.block(SHOES)
    with pytest.raises(Blocked, match="UNGROUNDED_FIGURE"):
        chat.reply("Son $7.777")
    assert (events[-1]["policy_decision"], events[-1]["failed"]) == ("block", False)
    shown = []
    with pytest.raises(Blocked):
        shown.extend(chat.reply_stream("Son $7.777. Gracias"))
    assert "".join(shown) == "Son $"
    assert chat.reply("Son $89.900").replaced == 0


def test_the_oldest_evidence_goes_past_the_bound(shop, monkeypatch):
    monkeypatch.setattr(evidence, "MOST_EVIDENCE", 200)
    for price in range(11_111, 11_131):
        shop.protect({"precio": price})
    assert shop.reply("$11.111 o $11.130").text == "$… o $11.130"


def test_evidence_of_the_first_format_still_grounds():
    vault = MemoryVault()
    protector = Protector("assistant", vault=vault)
    vault.open(protector.policy.tenant, "old").add_notes("evidence", ['["n812400", "tpesa 7 kg"]'])
    assert protector.conversation("old").reply("812.400, 7 kg, 9 kg").text == "812.400, 7 kg, … kg"


@pytest.mark.parametrize("count", [10, 100, 1000])
def test_a_random_price_seldom_passes_among_many_rows(count):
    rng = random.Random(count)
    prices = rng.sample(range(10_000, 900_000, 100), count + 100)
    rows = [{"precio": price, "cantidad": rng.randrange(1, 6)} for price in prices[:count]]
    replaced = [verify(f"Son ${price}", tool_results=rows, arithmetic=True).replaced for price in prices[count:]]
    assert sum(replaced) >= 99


@pytest.mark.parametrize("name", ["shop_replies.jsonl", "more_shop_replies.jsonl"])
def test_the_labelled_replies(name):
    protector, right, total = Protector({"extends": "shop", "defaults": {"action": "off"}}), Counter(), Counter()
    for line in (Path(__file__).parents[1] / "data" / name).read_text(encoding="utf-8").splitlines():
        case, chat = json.loads(line), protector.conversation()
        chat.protect([{"role": "system", "content": case["system"]}, *case["messages"]])
        stream = chat.reply_stream(case["text"], tool_inputs=case["tool_inputs"], tool_results=case["tool_results"])
        assert "".join(stream) == stream.reply.text
        shift, removed = 0, set()
        for figure in stream.reply.figures:
            if figure.status == "invented":
                removed.update(range(figure.start + shift, figure.start + shift + len(figure.text)))
                shift += len(figure.text) - (figure.end - figure.start)
        for span in case["figures"]:
            total[span["label"]] += 1
            right[span["label"]] += (span["start"] in removed) == (span["label"] == "invented")
    assert all(right[label] >= least * total[label] for label, least in LEAST.items())
