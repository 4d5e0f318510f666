import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPResponse
from pathlib import Path

import httpx
import pytest

from presidio_co.service.keys import hash_of

KEYS = {name: f"key of {name}".replace(" ", "-") for name in ("acme", "beta", "gateway")}
POLICIES = {
    "acme": f"""
        defaults: {{operator: tokenize}}
        contacts: lists/acme.txt
        entities:
          CO_CEDULA: {{operator: replace, label: "«ACME-DOC»"}}
          CREDIT_CARD: {{action: block}}
        contexts:
          quiet: {{entities: {{PHONE_NUMBER: {{operator: ellipsis}}}}}}
        service: {{api_keys: ["{hash_of(KEYS["acme"])}"]}}
    """,
    "beta": f"""
        defaults: {{operator: tokenize}}
        guard: {{percent_from_fraction: true}}
        service: {{api_keys: ["{hash_of(KEYS["beta"])}"]}}
    """,
    "gateway": f"""
        entities: {{CREDIT_CARD: {{action: block}}}}
        service: {{api_keys: ["{hash_of(KEYS["gateway"])}"], open_stateless_routes: true}}
    """,
    "keyless": "defaults: {operator: tokenize}",
}


@dataclass
class Server:
    url: str
    folder: Path
    http: httpx.Client
    process: subprocess.Popen

    @property
    def policies(self):
        return self.folder / "policies"

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def audit(self):
        return (self.folder / "audit.jsonl").read_text()

    def key_of(self, tenant):
        return KEYS[tenant]

    def send(self, method, path, body=None, *, tenant=None, **options):
        """As the tenant, with its key if it has one."""
        if tenant in KEYS:
            options.setdefault("headers", {"Authorization": f"Bearer {KEYS[tenant]}"})
        return self.http.request(method, f"/tenants/{tenant}{path}" if tenant else path, json=body, **options)

    def post(self, path, body=None, **options):
        return self.send("POST", path, body, **options)

    def ok(self, path, body=None, **options):
        response = self.post(path, body, **options)
        assert response.is_success, response.text
        return response.json()


def _wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return outcome


@pytest.fixture(scope="session")
def wait_until():
    return _wait_until


@pytest.fixture(scope="session")
def start_server(tmp_path_factory):
    """A context manager that runs `presidio-co serve` on a free loopback port."""

    @contextmanager
    def running(*options, workers=1, environment=None, audit=True):
        folder = tmp_path_factory.mktemp("server")
        (folder / "policies/lists").mkdir(parents=True)
        (folder / "policies/lists/acme.txt").write_text("Zulema Quintanar\n")
        for tenant, policy in POLICIES.items():
            (folder / f"policies/{tenant}.yaml").write_text(policy, encoding="utf-8")
        command = [sys.executable, "-m", "presidio_co", "serve", "--port", "0", "--workers", str(workers), *options]
        command += ["--policies", "policies", *(["--audit", "audit.jsonl"] if audit else [])]
        log = folder / "log"
        with (
            log.open("w") as output,
            subprocess.Popen(
                command, cwd=folder, stdout=output, stderr=output, env=os.environ | (environment or {})
            ) as process,
        ):

            def address():
                text = log.read_text()
                assert process.poll() is None, text
                return text.count("startup complete") == workers and re.search(r"http://127\.0\.0\.1:\d+", text)

            try:
                url = _wait_until(address)[0]
                with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
                    yield Server(url, folder, http, process)
            finally:
                process.terminate()

    return running


@pytest.fixture(scope="session")
def server(start_server):
    with start_server() as running:
        yield running


@pytest.fixture(scope="session")
def open_stream():
    """A context manager for `reply/stream`, read while it is written, which httpx cannot do.

    Its function sends texts, or None to end the request, and returns the response's next line.
    """

    @contextmanager
    def opened(base_url, id, secure=lambda connection: connection):
        url = httpx.URL(f"{base_url}/tenants/keyless/conversations/{id}/reply/stream")
        with secure(socket.create_connection((url.host, url.port), timeout=60)) as connection:
            headers = f"Host: localhost\r\nX-Request-Id: {id}\r\nTransfer-Encoding: chunked"
            connection.sendall(f"POST {url.path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())

            def exchange(*texts):
                for text in texts:
                    line = b"" if text is None else json.dumps({"text": text}).encode() + b"\n"
                    connection.sendall(b"%x\r\n%s\r\n" % (len(line), line))
                response.begin()
                return json.loads(response.readline())

            with HTTPResponse(connection) as response:
                yield exchange

    return opened
