"""The manual's proxy configuration, in real nginx."""

import json
import re
import socket
import ssl
import subprocess
from functools import partial
from pathlib import Path

import httpx
import pytest

PAGE = Path(__file__).parents[3] / "docs" / "deploying.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture(scope="module")
def proxy(nginx, gateway, certificate, free_port, eventually, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    block = re.search(r"```nginx\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
    block = block.replace("127.0.0.1:3000", gateway.url.removeprefix("http://"))
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
    block = block.replace("/etc/ssl/presidio-co", str(certificate[0].parent))
    paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in TEMPORARY)
    main = f"user {folder.owner()} {folder.group()}; daemon off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths} {block} }}")

    def is_listening():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    trust = ssl.create_default_context(cafile=certificate[0])
    with subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            eventually(is_listening)
            url, key = f"https://127.0.0.1:{port}/privacy", {"Authorization": "Bearer the-tenants-key"}
            with httpx.Client(base_url=url, headers=key, verify=trust, trust_env=False, timeout=20) as client:
                yield client
        finally:
            process.terminate()


def test_short_and_large_bodies_pass(proxy):
    assert proxy.get("/ready").json()["ready"]
    for padding in ("", " " * 2_000_000):
        body = json.dumps({"text": "cel 3105550142"}) + padding
        response = proxy.post("/tenants/shop/anonymize", content=body, headers={"X-Request-Id": "r-1"})
        assert (response.json()["text"], response.headers["X-Request-Id"]) == ("cel [TEL_1]", "r-1")


def test_the_gateways_events_arrive_while_the_provider_is_still_writing(proxy, provider):
    provider.says("Llamo al [TEL_1] ya mismo, sin falta", stops_after=30, stalls=True)
    ask = {"model": "m", "stream": True, "messages": [{"role": "user", "content": "cel 3105550142"}]}
    with proxy.stream("POST", "/tenants/shop/v1/chat/completions", json=ask) as response:
        assert any("3105550142" in line for line in response.iter_lines())
    assert provider.hung_up.wait(20)


def test_a_reply_streams_both_ways_at_once(proxy, certificate, open_stream):
    proxy.post("/tenants/keyless/conversations/proxied/protect", json={"text": "cel 3105550142"})
    secure = partial(ssl.create_default_context(cafile=certificate[0]).wrap_socket, server_hostname="127.0.0.1")
    with open_stream(str(proxy.base_url).rstrip("/"), "proxied", secure) as exchange:
        assert "Hola" in exchange("Hola, al [TE")["text"]
        lines = [exchange("L_1]", None)]
        while "done" not in lines[-1]:
            lines.append(exchange())
    assert "3105550142" in "".join(line["text"] for line in lines)
