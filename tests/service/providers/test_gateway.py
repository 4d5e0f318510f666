"""What only the gateway does: keys, its own connection to the provider, and the audit trail."""

import json
import subprocess
import sys
from pathlib import Path

import anthropic
import httpx
import openai
import pytest

from presidio_co import PolicyError, load_policy

ASK = {"model": "m", "max_tokens": 9, "messages": [{"role": "user", "content": "cel 3105550142"}]}
KEY = {"Authorization": "Bearer the-tenants-key"}
CHAT = "/v1/chat/completions"
EXAMPLES = Path(__file__).parents[3] / "examples"


def events_since(gateway, before):
    return [json.loads(line) for line in gateway.audit[len(before) :].splitlines()]


@pytest.mark.parametrize("path", [CHAT, "/v1/messages", "/v1/embeddings", "/v1/anything"])
def test_every_route_needs_the_key_even_where_stateless_ones_are_open(gateway, provider, path):
    response = gateway.post(path, ASK, tenant="shop", headers={"Authorization": "Bearer the-providers-key"})
    assert (response.status_code, response.json()["error"]["type"]) == (401, "authentication_error")
    assert ("type" in response.json()) == (path == "/v1/messages")
    assert gateway.post(path, ASK, tenant="media", headers={"Host": "tienda.example"}).status_code == 401
    assert provider.received == []


@pytest.mark.parametrize("padding", ["", " " * 20_000], ids=["short", "large"])
def test_a_request_id_and_a_subject_stay_here(gateway, provider, padding):
    provider.answers({"choices": []}, **{"X-Request-Id": "the provider's"})
    own = {"X-Request-Id": "call-9", "X-Conversation-Id": "ticket-9", "X-Subject": "señor-9".encode()}
    before = gateway.audit
    response = gateway.http.post(f"/tenants/shop{CHAT}", content=json.dumps(ASK) + padding, headers=KEY | own)
    assert response.headers["X-Request-Id"] == "call-9"
    assert [event["request_id"] for event in events_since(gateway, before)] == ["call-9"] * 2
    assert not {name.lower() for name in own} & set(provider.received[0].headers)
    assert gateway.ok("/erase", {"subject": "señor-9"}, tenant="shop", headers=KEY) == {"deleted": 1}


def test_only_known_headers_go_either_way(gateway, provider):
    headers = KEY | {"X-API-Key": "the-tenants-key", "Cookie": "cel=3205550177", "X-Customer": "3205550177"}
    for _ in range(2):
        provider.answers({"choices": []}, **{"Set-Cookie": "visit=first", "x-ratelimit-limit-requests": "5"})
        response = gateway.post(f"{CHAT}?cel=3205550177", ASK, tenant="shop", headers=headers | {"OpenAI-Beta": "a"})
    assert "set-cookie" not in response.headers and response.headers["x-ratelimit-limit-requests"] == "5"
    assert [each for each in ("the-tenants-key", "3205550177", "visit") if each in provider.every_byte] == []
    sent = provider.received[1].headers
    assert (sent["authorization"], sent["openai-beta"]) == ("Bearer the-providers-key", "a")


@pytest.mark.parametrize(
    ("tenant", "status", "words"),
    [
        ("nobody", 404, "no such tenant"),
        ("keyless", 404, "service.gateway.anthropic"),
        ("unset", 503, "NO_SUCH_VARIABLE"),
        ("down", 502, "connection to the provider failed"),
        ("hasty", 504, "in time"),
    ],
)
def test_failures_have_the_providers_shape(through_gateway, provider, tenant, status, words):
    provider.says(stalls=True)
    with pytest.raises(anthropic.APIStatusError, match=words) as raised:
        through_gateway("anthropic", tenant).messages.create(**ASK)
    assert raised.value.status_code == status
    anthropic.types.ErrorResponse.model_validate(raised.value.body)


@pytest.mark.parametrize(
    ("body", "status"),
    [(b'{"messages": "cel 3105550142', 400), (b'["3105550142"]', 422), (b"[" * 5000, 413), (b" " * 11_000_000, 413)],
    ids=["cut", "a list", "deep", "large"],
)
def test_a_bad_body_is_refused_and_audited(gateway, provider, body, status):
    before = gateway.audit
    response = gateway.http.post(f"/tenants/shop{CHAT}", content=body, headers=KEY)
    assert response.status_code == status and "3105550142" not in response.text
    openai.types.ErrorObject.model_validate(response.json()["error"])
    assert [event["failed"] for event in events_since(gateway, before)] == [True]
    assert provider.received == []


def test_a_redirect_is_not_followed(gateway, provider):
    provider.answers(b"", 307, Location=f"{provider.url}/elsewhere")
    response = gateway.post(CHAT, ASK, tenant="shop", headers=KEY)
    assert response.status_code == 502 and "location" not in response.headers
    assert len(provider.received) == 1


def test_a_models_name_cannot_lead_to_another_route(gateway, provider):
    assert gateway.send("GET", "/v1/models/a%2F..%2F..%2Ffiles", tenant="shop", headers=KEY).status_code == 404
    assert provider.received == []


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [
        (401, {"error": {"message": "bad key the-providers-key"}}, "bad key ..."),
        (500, {"error": {"message": "Bearer the-providers-key"}}, "Bearer ..."),
        (503, b"<html>down</html>", "the provider answered 503"),
    ],
)
def test_an_error_is_json_without_the_providers_key(gateway, provider, status, body, message):
    provider.answers(body, status)
    response = gateway.post(CHAT, ASK, tenant="shop", headers=KEY)
    assert (response.status_code, response.json()["error"]["message"]) == (status, message)


def test_a_reply_has_a_limit(gateway, provider):
    provider.answers(b" " * (64 * 1024 * 1024 + 1))
    response = gateway.post(CHAT, ASK, tenant="shop", headers=KEY)
    assert response.status_code == 502 and "64 MB" in response.text


def test_a_stream_that_stalls_times_out(through_gateway, provider):
    provider.says("Hola", stops_after=2, stalls=True)
    with pytest.raises(openai.APIError, match="in time"):
        list(through_gateway("openai", "hasty").chat.completions.create(**ASK, stream=True))


def test_hanging_up_on_a_stream_cancels_the_call(through_gateway, provider):
    provider.says("Hola", stops_after=2, stalls=True)
    with through_gateway("openai").chat.completions.create(**ASK, stream=True) as stream:
        next(stream)
    assert provider.hung_up.wait(30)


def test_hanging_up_before_the_reply_cancels_the_call(gateway, provider, wait_until):
    provider.says(stalls=True)
    before = gateway.audit
    with pytest.raises(httpx.ReadTimeout):
        gateway.post(CHAT, ASK, tenant="shop", headers=KEY, timeout=1)
    assert provider.hung_up.wait(30)
    wait_until(lambda: "reply" in [event["operation"] for event in events_since(gateway, before)])


def test_a_policy_can_let_media_through(through_gateway, provider):
    provider.says("Bien.")
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,3105550142AA"}}
    content = [image, {"type": "text", "text": "cel 3205550177"}]
    through_gateway("openai", "media").chat.completions.create(
        model="m", messages=[{"role": "user", "content": content}]
    )
    assert provider.received[0].body["messages"][0]["content"] == [image, {"type": "text", "text": "cel [TEL_1]"}]


@pytest.mark.parametrize("stream", [False, True])
def test_a_call_gives_two_events_and_no_value_is_written(gateway, provider, wait_until, stream):
    provider.says("[TEL_1] debe $987.650", ['{"a": "[TEL_7]"}'])
    before = gateway.audit
    assert gateway.post(CHAT, ASK | {"stream": stream}, tenant="shop", headers=KEY).is_success
    out, back = wait_until(lambda: len(events := events_since(gateway, before)) == 2 and events)
    assert (out["operation"], out["pii_counts"], out["tenant_id"]) == ("protect", {"PHONE_NUMBER": 1}, "shop")
    assert (back["operation"], back["figures_replaced"], back["unknown_tokens"]) == ("reply", 1, 1)
    assert out["request_id"] == back["request_id"] and not back["failed"]
    assert [each for each in ("3105550142", "-key", "Traceback") if each in gateway.audit + gateway.log] == []


@pytest.mark.parametrize(
    ("upstream", "words"),
    [
        ({"base_url": "api.tienda.example/v1"}, "write a URL"),
        ({"base_url": "https://ana:secreto@tienda.example"}, "no password"),
        ({"base_url": "https://tienda.example", "api_key_env": "sk-secreto"}, "not the key"),
        ({"base_url": "https://tienda.example", "api_key_env": "PRESIDIO_CO_VAULT_KEY"}, "pack's own"),
    ],
)
def test_a_wrong_upstream_is_named_without_its_secret(upstream, words):
    with pytest.raises(PolicyError, match=words) as raised:
        load_policy({"service": {"gateway": {"openai": upstream}}})
    assert "secreto" not in str(raised.value)


def test_the_example_shop_assistant(gateway, provider):
    assert load_policy(EXAMPLES / "tenants/tienda.yaml").service.gateway.openai
    provider.says(calls=['{"celular": "[TEL_1]"}'])
    provider.says("[NOMBRE_PERSONA_1], debe $89.900.")
    command = [sys.executable, EXAMPLES / "shop_assistant.py", f"{gateway.url}/tenants/media/v1", "m"]
    said = "pago con la 4111 1111 1111 1111\n¿cuánto debo? cel 310 555 0142\n"
    refusal, reply = subprocess.check_output(command, input=said, encoding="utf-8").splitlines()
    assert "CREDIT_CARD" in refusal and reply == "Luz Ospina, debe $89.900."
    assert [value for value in ("4111 1111", "555 0142", "Ospina") if value in provider.every_byte] == []
