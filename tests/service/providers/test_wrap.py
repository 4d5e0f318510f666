"""What only `wrap` does."""

import subprocess
import sys

import httpx
import httpx2
import openai
import pytest

from presidio_co import Blocked, InputError
from presidio_co.integrations import wrap

ASK = {"model": "m", "max_tokens": 9, "messages": [{"role": "user", "content": "cel 3105550142"}]}


@pytest.mark.parametrize("library", [httpx2, httpx])
def test_the_original_is_left_alone_and_its_http_client_still_sends(provider, protector, library):
    http = library.Client(headers={"X-Team": "ventas"})
    plain = openai.OpenAI(base_url=f"{provider.url}/v1", api_key="k", http_client=http)
    assert plain.chat
    protected = wrap(plain, protector)
    for client, stream in [(protected, False), (protected.with_options(http_client=http), True), (plain, False)]:
        provider.says("al [TEL_1]")
        list(client.chat.completions.create(**ASK, stream=stream))
    assert isinstance(protected, openai.OpenAI)
    assert [b"3105550142" in each.raw for each in provider.received] == [False, False, True]
    assert {each.headers["x-team"] for each in provider.received} == {"ventas"}


def test_a_refusal_is_not_tried_again(wrapped, events):
    events.clear()
    card = {"role": "user", "content": "tarjeta 4111 1111 1111 1111"}
    with pytest.raises(Blocked):
        wrapped("anthropic").with_options(max_retries=2).messages.create(**ASK | {"messages": [card]})
    assert [event["policy_decision"] for event in events] == ["block"]


def test_the_sdks_retries_are_protected(wrapped, provider):
    provider.answers({}, 500, **{"retry-after-ms": "1"})
    provider.says("al [TEL_1]")
    raw = wrapped("anthropic").with_options(max_retries=1).messages.with_raw_response.create(**ASK)
    assert raw.parse().content[0].text == "al 3105550142"
    assert len(provider.received) == 2 and "3105550142" not in provider.every_byte


def test_a_websocket_is_refused(wrapped, provider):
    client = wrapped("openai")
    for connect in (client.responses.connect, lambda: client.realtime.connect(model="m")):
        with pytest.raises(InputError, match="WebSocket"), connect():
            pass
    assert provider.received == []


def test_a_batch_is_refused(wrapped, provider):
    with pytest.raises(InputError, match="cannot be protected"):
        wrapped("anthropic").messages.batches.create(requests=[{"custom_id": "a", "params": ASK}])
    assert provider.received == []


def test_closing_a_stream_cancels_the_call_and_audits_it(wrapped, provider, events):
    provider.says("Hola", stops_after=2, stalls=True)
    events.clear()
    with wrapped("openai").chat.completions.create(**ASK, stream=True) as stream:
        next(stream)
    assert provider.hung_up.wait(30)
    assert [(event["operation"], event["failed"]) for event in events] == [("protect", False), ("reply", False)]


def test_it_takes_a_client_once(wrapped, protector):
    for client, words in [(object(), "takes a client"), (wrapped("openai"), "already")]:
        with pytest.raises(InputError, match=words):
            wrap(client, protector)


def test_no_sdk_is_imported_until_it_is_used():
    code = "import sys, presidio_co.service.app; print({'openai', 'anthropic', 'langchain_core'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
