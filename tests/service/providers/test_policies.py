"""The policy's switches, on a provider's reply. The gateway runs the same exchange as `wrap`."""

import openai
import pytest

from presidio_co import Blocked, Protector, RedisVault
from presidio_co.integrations import wrap

CALL = {"id": "a", "type": "function", "function": {"name": "precio", "arguments": "{}"}}
HISTORY = [
    {"role": "system", "content": "El envío cuesta $12.000."},
    {"role": "user", "content": "quiero 2 pares, cel tres diez cinco cinco cinco cero uno cuarenta y dos"},
    {"role": "assistant", "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "a", "content": '{"precio": 89900}'},
]


@pytest.fixture(params=[False, True], ids=["whole", "streamed"])
def ask(request, provider):
    def ask(protector, **options):
        client = wrap(openai.OpenAI(base_url=f"{provider.url}/v1", api_key="k", max_retries=0), protector)
        options = {"model": "m", "messages": HISTORY} | options
        if not request.param:
            return client.chat.completions.create(**options).choices[0].message
        with client.chat.completions.stream(**options) as stream:
            return stream.get_final_completion().choices[0].message

    return ask


def test_a_shop_may_calculate_but_not_with_a_requests_metadata(provider, ask):
    provider.says("2 pares son $179.800, más $12.000 de envío. Antes, $97.350.")
    reply = ask(Protector("shop"), metadata={"precio": "97350"})
    assert reply.content == "2 pares son $179.800, más $12.000 de envío. Antes, $…."


def test_a_guard_that_blocks(provider, ask):
    provider.says("Son $97.350.")
    events = []
    with pytest.raises(Blocked, match="UNGROUNDED_FIGURE"):
        ask(Protector({"extends": "shop", "guard": {"action": "block"}}, audit=events.append))
    assert (events[-1]["policy_decision"], events[-1]["failed"]) == ("block", False)


def test_replies_are_scanned_and_a_tool_gets_digits(provider, ask):
    provider.says("Escriba a m.q@correo.example", ['{"cel": "[TEL_1]"}'])
    reply = ask(Protector({"extends": "assistant", "scan_replies": True}))
    assert (reply.content, reply.tool_calls[0].function.arguments) == ("Escriba a «EMAIL»", '{"cel": "3105550142"}')


def test_another_process_continues_a_stored_conversation(provider, ask, redis_url, vault_key, request):
    stored = {"extra_headers": {"X-Conversation-Id": request.node.name}}
    for said, answer in [("cel 3205550177", "Bien."), ("hola", "Al [TEL_1].")]:
        provider.says(answer)
        protector = Protector("assistant", vault=RedisVault(redis_url))
        reply = ask(protector, messages=[{"role": "user", "content": said}], **stored)
    assert reply.content == "Al 3205550177."
