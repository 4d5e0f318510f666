import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

LIMIT = 10 * 1024 * 1024


def test_a_declared_length_past_the_limit_is_refused_before_the_body_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.http.base_url.port), timeout=30) as connection:
        connection.sendall(b"POST /analyze HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % (LIMIT + 1))
        assert connection.recv(1024).startswith(b"HTTP/1.1 413")


def test_a_chunked_body_past_the_limit_is_refused(server):
    response = server.post("/analyze", content=iter([b" " * (LIMIT // 4)] * 5))
    assert response.status_code == 413
    assert "10 MB" in response.json()["error"]


@pytest.mark.parametrize(("path", "field"), [("/anonymize/batch", "items"), ("/analyze", "text")])
def test_a_batch_past_the_limit_is_refused(server, path, field):
    response = server.post(path, {field: [""] * 10_001})
    assert response.status_code == 413
    assert "10000" in response.json()["error"]


@pytest.mark.parametrize("depth", [102, 900, 100_000])
@pytest.mark.parametrize(
    ("path", "body"), [("/anonymize/batch", '{"items": %s}'), ("/verify", '{"text": "5", "tool_results": %s}')]
)
def test_deep_nesting_is_refused(server, path, body, depth):
    response = server.post(path, content=body % ("[" * depth + "]" * depth))
    assert response.status_code == 413
    assert "100 levels" in response.json()["error"]


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b'{"items": ["\xf1"]}', b'{"items": [NaN]}', b'{"items": [1e999]}', b'{"items": [%s]}' % (b"9" * 5000)],
)
def test_a_body_that_is_not_json_is_a_400(server, body):
    response = server.post("/anonymize/batch", content=body)
    assert response.status_code == 400
    assert response.json()["error"].startswith("the body")


def test_a_byte_order_mark_is_no_error(server):
    assert server.ok("/anonymize", content='{"text": "cel 3105550142"}'.encode("utf-8-sig"))["text"] == "cel «TEL»"


def test_short_requests_are_answered_while_a_large_one_runs(server):
    def batch_events():
        return server.audit.count("\n") - before

    before = server.audit.count("\n")
    with ThreadPoolExecutor(1) as pool:
        large = pool.submit(server.ok, "/anonymize/batch", {"items": ["mi cel es 310 555 0142, gracias"] * 5000})
        while not batch_events() and not large.done():
            pass
        server.ok("/verify", {"text": "hola"})
        large.result()
    # The audit file gives the order in which the server did its work.
    assert '"verify"' in server.audit
    assert '"verify"' not in server.audit.splitlines()[-1]
