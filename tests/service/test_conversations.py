import http.client
import json
import uuid

import pytest

TURN = {"tool_results": [{"total": 812400}]}
MODEL = "<think>digo 5</think>C-1: son 812.400, no 800.000. Te llamo al [TEL_1] o al [TEL_9]"
SHOWN = "Zulema Quintanar: son 812.400, no …. Te llamo al 310 555 0142 o al [TEL_9]"
HISTORY = "C-1: son 812.400, no …. Te llamo al [TEL_1] o al [TEL_9]"


@pytest.fixture
def chat(server):
    path = f"/conversations/{uuid.uuid4()}"
    protected = server.ok(f"{path}/protect", {"text": "soy Zulema Quintanar, cel 310 555 0142"}, tenant="acme")
    assert protected == {"text": "soy C-1, cel [TEL_1]"}
    return path


def line(record):
    return json.dumps(record).encode() + b"\n"


def streamed(server, chat, content):
    response = server.post(f"{chat}/reply/stream", content=content, tenant="acme")
    assert response.headers["content-type"] == "application/x-ndjson"
    return [json.loads(each) for each in response.content.splitlines()]


def test_a_reply_is_verified_and_restored(server, chat):
    reply = server.ok(f"{chat}/reply", {"text": MODEL, **TURN}, tenant="acme")
    assert [SHOWN[each["start"] : each["end"]] for each in reply.pop("figures")] == ["812.400", "…"]
    assert reply == {"text": SHOWN, "history": HISTORY, "replaced": 1, "unknown_tokens": 1}


def test_messages_and_data_keep_their_shape_and_share_tokens(server, chat):
    body = {"messages": [{"role": "user", "content": "llama a Wenceslao Urrutia al 3105550142"}]}
    protected = server.ok(f"{chat}/protect", body | {"contacts": ["Wenceslao Urrutia"]}, tenant="acme")
    assert protected == {"messages": [{"role": "user", "content": "llama a C-2 al [TEL_1]"}]}
    assert server.ok(f"{chat}/protect", {"data": {"tel": 3205550199}}, tenant="acme") == {"data": {"tel": "[TEL_2]"}}
    restored = server.ok(f"{chat}/restore", {"data": {"to": "[TEL_2]", "n": 5}}, tenant="acme")
    assert restored == {"data": {"to": "3205550199", "n": 5}}


@pytest.mark.parametrize("body", [{}, {"text": "a", "data": "b"}, {"messages": ["a"]}])
def test_protect_takes_exactly_one_kind_of_content(server, chat, body):
    assert server.post(f"{chat}/protect", body, tenant="acme").status_code == 422


def test_protect_refuses_blocked_data(server, chat):
    response = server.post(f"{chat}/protect", {"text": "tarjeta 4111111111111111"}, tenant="acme")
    assert (response.status_code, response.json()["entity_types"]) == (403, ["CREDIT_CARD"])


@pytest.mark.parametrize("other", ["beta", "keyless", None])
def test_another_tenant_cannot_reach_the_same_id(server, chat, other):
    assert server.post(f"{chat}/restore", {"text": "[TEL_1]"}, tenant=other).status_code == 404
    assert server.send("DELETE", chat, tenant=other).status_code == 404
    server.ok(f"{chat}/protect", {"text": "hola"}, tenant=other)
    assert server.ok(f"{chat}/restore", {"text": "[TEL_1]"}, tenant=other) == {"text": "[TEL_1]"}
    assert server.ok(f"{chat}/restore", {"text": "[TEL_1]"}, tenant="acme") == {"text": "310 555 0142"}


def test_a_deleted_conversation_is_gone(server, chat):
    assert server.send("DELETE", chat, tenant="acme").status_code == 204
    for route in ("restore", "reply", "reply/stream"):
        assert server.post(f"{chat}/{route}", {"text": "[TEL_1]"}, tenant="acme").status_code == 404
    assert server.post(f"{chat}/protect", {"text": "hola", "create": False}, tenant="acme").status_code == 404


def test_a_conversation_outlives_a_reload(server, wait_until):
    server.ok("/conversations/kept/protect", {"text": "cel 3105550142"}, tenant="keyless")
    (server.policies / "keyless.yaml").write_text("extends: assistant")
    wait_until(lambda: "keyless.yaml is loaded" in server.log)
    assert server.ok("/conversations/kept/restore", {"text": "[TEL_1]"}, tenant="keyless") == {"text": "3105550142"}


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_a_stream_joins_to_the_whole_reply_however_it_is_cut(server, chat, size):
    pieces = [None, *(MODEL[at : at + size] for at in range(0, len(MODEL), size))]
    body = line({"text": "", **TURN}) + b"\r\n" + b"".join(line({"text": piece}) for piece in pieces).rstrip()
    records = streamed(server, chat, (body[at : at + 13] for at in range(0, len(body), 13)))
    assert "".join(record["text"] for record in records) == SHOWN
    assert [each["status"] for each in records[-1].pop("figures")] == ["quoted", "invented"]
    assert records[-1] == {"text": "", "history": HISTORY, "replaced": 1, "unknown_tokens": 1, "done": True}


def test_text_comes_back_before_the_request_has_ended(server, chat):
    connection = http.client.HTTPConnection("127.0.0.1", server.http.base_url.port, timeout=30)
    connection.putrequest("POST", f"/tenants/acme{chat}/reply/stream")
    connection.putheader("X-API-Key", server.key_of("acme"))
    connection.putheader("Transfer-Encoding", "chunked")
    first = line({"text": "Hola C-1, con mucho gusto te ayudo con ese pedido. " * 3})
    connection.endheaders(b"%x\r\n%s\r\n" % (len(first), first))
    response = connection.getresponse()
    assert json.loads(response.readline())["text"].startswith("Hola Zulema Quintanar")
    connection.send(b"0\r\n\r\n")
    assert json.loads(response.read().splitlines()[-1])["done"]
    connection.close()


def test_a_bad_line_ends_the_stream_with_an_error_and_releases_nothing_held(server, chat):
    records = streamed(server, chat, line({"text": "Son 800"}) + b"{broken\n" + line({"text": " pesos"}))
    assert "not JSON" in records[-1]["error"]
    assert "800" not in json.dumps(records)
