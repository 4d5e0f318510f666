"""Nothing here listens: the application that would be served is called in process."""

import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from presidio_co.cli import main

BEYOND = ("--host", "0.0.0.0")
TEXT = {"text": "tarjeta 4111111111111111"}


@pytest.fixture
def run(monkeypatch, capsys):
    def running(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["presidio-co", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        captured = capsys.readouterr()
        return stopped.value.code, captured.out + captured.err

    return running


@pytest.fixture
def serve(run, monkeypatch):
    """Gives a client of the application, or the words with which the command refused to start."""

    def serving(*arguments):
        apps = []
        monkeypatch.delenv("PRESIDIO_CO_REDIS_URL", raising=False)
        monkeypatch.setattr("uvicorn.run", lambda app, **options: apps.append(app))
        code, output = run("serve", *arguments)
        assert bool(code) != bool(apps)
        return TestClient(apps[0], base_url="http://localhost") if apps else output

    return serving


@pytest.fixture
def keyed(run, tmp_path):
    """Writes a tenant with a key from `presidio-co key`, and gives the header for it."""

    def writing(tenant):
        _, key, _, hashed = run("key")[1].split()
        (tmp_path / f"{tenant}.yaml").write_text(f"service:\n  api_keys:\n    - {hashed}\n")
        return {"Authorization": f"Bearer {key}"}

    return writing


def test_it_starts_with_no_set_up(serve):
    assert serve().post("/anonymize", json=TEXT).json()["text"] == "tarjeta «TARJETA»"


def test_beyond_loopback_every_tenant_needs_a_key(serve, keyed, tmp_path):
    assert "--allow-no-keys" in serve(*BEYOND)
    keyed("acme")
    (tmp_path / "beta.yaml").write_text("extends: sales")
    assert "there are none for beta;" in serve(*BEYOND, "--policies", tmp_path)


def test_beyond_loopback_the_root_is_closed_until_default_yaml_has_a_key(serve, keyed, tmp_path):
    acme = keyed("acme")
    client = serve(*BEYOND, "--policies", tmp_path)
    assert client.post("/tenants/acme/anonymize", json=TEXT, headers=acme).status_code == 200
    assert client.post("/anonymize", json=TEXT, headers=acme).status_code == 401
    assert [client.get(path).status_code for path in ("/health", "/metrics")] == [200, 401]
    root = keyed("default")
    client = serve(*BEYOND, "--policies", tmp_path)
    assert [client.get("/metrics", headers=key).status_code for key in (root, acme)] == [200, 401]


def test_the_flag_opens_no_route_that_restores(serve):
    client = serve(*BEYOND, "--allow-no-keys")
    assert [client.post(path, json=TEXT).status_code for path in ("/anonymize", "/deanonymize")] == [200, 401]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.yaml": "extends: sale"}, "did you mean sales"),
        ({"a.yaml": ""}, "a.yaml"),
        ({"a.yaml": "extends: a.yaml"}, "circle"),
        ({"a.yaml": r'contacts: "\0"'}, "a.yaml"),
        ({"a.yaml": "tenant: b", "b.yaml": "extends: sales"}, "same name"),
        ({"a.yaml": "tenant: default"}, "default.yaml"),
        ({"a.yaml": "tenant: x/y"}, "URL"),
    ],
)
def test_a_broken_policy_stops_the_start(serve, tmp_path, files, words):
    for name, policy in files.items():
        (tmp_path / name).write_text(policy)
    assert words in serve("--policies", tmp_path)


def test_several_workers_need_redis(serve):
    assert "--redis" in serve("--workers", 2)


def test_redis_needs_its_key_and_must_answer(serve, start_redis, monkeypatch):
    monkeypatch.delenv("PRESIDIO_CO_VAULT_KEY", raising=False)
    with start_redis() as url:
        assert "PRESIDIO_CO_VAULT_KEY" in serve("--redis", url)
        monkeypatch.setenv("PRESIDIO_CO_VAULT_KEY", "k" * 40)
        client = serve("--redis", url)
    assert client.post("/conversations/a/protect", json=TEXT).status_code == 503
    assert client.post("/anonymize", json=TEXT).status_code == 200
    assert "did not answer" in serve("--redis", url)


def test_without_an_audit_file_blocked_data_is_logged(serve, tmp_path, caplog):
    (tmp_path / "a.yaml").write_text("entities: {CREDIT_CARD: {action: block}}")
    assert serve("--policies", tmp_path).post("/tenants/a/anonymize", json=TEXT).status_code == 200
    assert '"policy_decision": "block"' in caplog.text


def test_an_unexpected_failure_is_logged_without_its_message(serve, monkeypatch, caplog):
    def fail(text, *options):
        raise KeyError(text)

    monkeypatch.setattr("presidio_co.service.stateless.verify_against", fail)
    response = serve().post("/verify", json=TEXT)
    assert response.status_code == 500
    assert "KeyError" in caplog.text
    assert "4111" not in caplog.text + response.text


def test_a_missing_extra_gives_the_install_command(serve, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    assert "pip install 'presidio-co[server]'" in serve()


def test_help_imports_neither_presidio_nor_fastapi():
    command = [sys.executable, "-X", "importtime", "-m", "presidio_co", "serve", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Redis" in done.stdout
    assert not [name for name in ("presidio_analyzer", "presidio_anonymizer", "fastapi") if name in done.stderr]
