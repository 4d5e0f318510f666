"""Request ids, erasing, readiness, a path prefix and stopping."""

import json
import os
import re
import signal
import subprocess
from http.client import IncompleteRead

import httpx
import pytest
import redis

LARGE = " " * 20_000
"""Takes a body to a side process."""


def events_of(server, request_id):
    return [event for event in map(json.loads, server.audit.splitlines()) if event["request_id"] == request_id]


@pytest.mark.parametrize("padding", ["", LARGE], ids=["short", "large"])
@pytest.mark.parametrize("place", ["body", "header", "query", "none"])
def test_every_route_audits_and_returns_a_request_id(server, place, padding):
    text = {"text": f"cel 3105550142{padding}"}
    steps = [(path, text) for path in ("/analyze", "/anonymize", "/deanonymize", "/verify")]
    steps += [(f"/conversations/ids/{step}", text) for step in ("protect", "reply", "reply/stream", "restore")]
    steps += [("/anonymize/batch", {"items": [text]}), ("/erase", {"subject": "nobody"})]
    for path, body in steps:
        given = {"request_id": f"{place} {len(padding)} {path}"}
        options = {"header": {"headers": {"X-Request-Id": given["request_id"]}}, "query": {"params": given}}
        response = server.post(path, body | given if place == "body" else body, **options.get(place, {}))
        returned = response.headers["X-Request-Id"]
        assert response.is_success and len(events_of(server, returned)) == 1, path
        assert (returned == given["request_id"]) == (place != "none")


def test_a_refusal_returns_the_request_id_and_any_id_is_a_safe_header(server):
    assert server.post("/verify", {"request_id": "r-1", "txet": ""}).headers["X-Request-Id"] == "r-1"
    assert server.post("/verify", tenant="nobody", headers={"X-Request-Id": "r-2"}).headers["X-Request-Id"] == "r-2"
    assert server.post("/verify", {"text": "", "request_id": "ñ\r\nA: b"}).headers["X-Request-Id"] == "%C3%B1%0D%0AA: b"
    assert server.post("/verify", {"text": ""}, headers={"X-Request-Id": "r" * 201}).status_code == 400


def test_erasing_and_deleting_work_and_are_audited(server):
    for tenant, id, padding in [("acme", "e1", ""), ("acme", "e2", LARGE), ("beta", "e1", "")]:
        body = {"text": f"cel 3105550142{padding}", "subject": "cliente-77"}
        server.ok(f"/conversations/{id}/protect", body, tenant=tenant)
    assert server.ok("/erase", {"subject": "cliente-77", "request_id": "erasing"}, tenant="acme") == {"deleted": 2}
    assert server.post("/conversations/e2/restore", {"text": "[TEL_1]"}, tenant="acme").status_code == 404
    assert server.send("DELETE", "/conversations/e1?request_id=deleting", tenant="beta").status_code == 204
    events = events_of(server, "erasing") + events_of(server, "deleting")
    assert [(event["operation"], event["deleted"]) for event in events] == [("erase", 2), ("delete", 1)]
    assert "cliente-77" not in server.audit + server.log


def test_an_id_that_is_not_utf8_is_refused(server):
    statuses = [server.post(f"/conversations/{id}/protect", {"text": ""}).status_code for id in ("a%F1", "a%EF%BF%BD")]
    assert statuses == [400, 200]


def test_restoring_past_the_limit_is_refused(server):
    server.ok("/conversations/bomb/protect", {"text": "mi clave es " + "a1-" * 3000}, tenant="keyless")
    for step in ("restore", "reply"):
        assert (
            server.post(f"/conversations/bomb/{step}", {"text": "[CLAVE_1] " * 1500}, tenant="keyless").status_code
            == 413
        )


def test_behind_a_prefix_it_reports_readiness_and_drains(start_server, start_redis, vault_key, wait_until, open_stream):
    with (
        start_redis() as url,
        start_server("--redis", url, "--root-path", "privacy/", "--drain-seconds", "2") as server,
    ):

        def ready():
            response = server.http.get("/privacy/ready")
            return response.status_code, response.json()["vault"], response.json()["policies"]

        for prefix in ("/privacy", ""):
            assert server.ok(f"{prefix}/tenants/keyless/anonymize", {"text": "cel 3105550142"})["text"] == "cel [TEL_1]"
            links = re.findall(r"""(?:src=|href=|url: )["']([^"']+)""", server.http.get(f"{prefix}/docs").text)
            assert len(links) == 4 and all(link.startswith("/privacy/") for link in links)
            assert all(server.http.get(prefix + link.removeprefix("/privacy")).is_success for link in links)
        assert server.http.get("/openapi.json").json()["servers"] == [{"url": "/privacy"}]

        assert ready() == (200, "ok", "ok")
        (server.policies / "beta.yaml").write_text("broken: later")
        wait_until(lambda: ready() == (200, "ok", "stale"))
        (server.policies / "new.yaml").write_text("broken: always")
        wait_until(lambda: ready() == (503, "ok", "failing"))
        (server.policies / "new.yaml").unlink()
        with redis.Redis.from_url(url) as client:
            client.config_set("min-replicas-to-write", 1)
            wait_until(lambda: ready() == (503, "failing", "stale"))
            client.config_set("min-replicas-to-write", 0)

        for id in ("ends", "stalls"):
            server.ok(f"/conversations/{id}/protect", {"text": "cel 3105550142"}, tenant="keyless")
        with open_stream(server.url, "ends") as ends, open_stream(server.url, "stalls") as stalls:
            assert "Hola" in ends("Hola, al [TE")["text"] and "Hola" in stalls("Hola, al [TE")["text"]
            server.process.send_signal(signal.SIGTERM)
            wait_until(lambda: "Waiting for connections" in server.log)
            with pytest.raises(httpx.TransportError):
                server.http.get("/health")
            assert "3105550142" in ends("L_1]", None)["text"] + ends()["text"]
            assert stalls() == {"error": "the server is stopping; try again"}
        server.process.wait(10)
        assert [event["operation"] for event in events_of(server, "stalls")] == ["reply"]
        assert "Traceback" not in server.log


def test_a_stream_whose_process_dies_fails_clearly_and_the_conversation_goes_on(
    start_server, redis_url, vault_key, wait_until, open_stream
):
    def children(pid):
        table = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True).stdout
        return [int(row.split()[0]) for row in table.splitlines() if int(row.split()[1]) == pid]

    def whole_reply():
        with open_stream(server.url, "killed") as exchange:
            return exchange("[TEL_1]", None)["text"]

    with start_server("--redis", redis_url, workers=2) as server:
        server.ok("/conversations/killed/protect", {"text": "cel 3105550142"}, tenant="keyless")
        workers = list(map(int, re.findall(r"Started server process \[(\d+)\]", server.log)))

        def sides_of(worker):
            return [side for child in children(worker) for side in children(child)]

        with open_stream(server.url, "killed") as exchange:
            exchange("Hola, al [TE")
            for side in [side for worker in workers for side in sides_of(worker)]:
                os.kill(side, signal.SIGKILL)
            assert "died" in exchange()["error"]
        wait_until(lambda: not any(map(sides_of, workers)))

        with open_stream(server.url, "killed") as exchange:
            exchange("Hola, al [TE")
            # Only the worker with the stream has started a side process again.
            os.kill(next(filter(sides_of, workers)), signal.SIGKILL)
            with pytest.raises((IncompleteRead, ConnectionError, json.JSONDecodeError)):
                exchange()
        assert whole_reply() == "3105550142"
        assert "3105550142" not in server.log + server.audit
