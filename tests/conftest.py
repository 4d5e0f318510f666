import importlib.util
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

# Stock Presidio's email recognizer would fetch a suffix list over the network.
os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""


def pytest_addoption(parser):
    parser.addoption("--compiled", action="store_true", help="the installed rules must be the compiled ones")


def _missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def _program(name):
    return shutil.which(name) or _missing(f"{name} is not on PATH; install Debian's or conda-forge's")


@pytest.fixture(scope="session")
def nginx():
    return _program("nginx")


@pytest.fixture(scope="session")
def free_port():
    def find():
        with socket.create_server(("127.0.0.1", 0)) as placeholder:
            return placeholder.getsockname()[1]

    return find


@pytest.fixture(scope="session")
def eventually():
    """Waits until a function gives a true value, and returns it."""

    def wait(condition, seconds=40):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, "it did not happen in time"
            time.sleep(0.02)
        return result

    return wait


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """The paths of a self-signed certificate for 127.0.0.1, and of its key."""
    folder = tmp_path_factory.mktemp("tls")
    request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = [_program("openssl"), *request.split(), "-out", "cert.pem", "-keyout", "key.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem", folder / "key.pem"


@pytest.fixture(scope="session")
def start_redis(tmp_path_factory, free_port):
    """A context manager that runs a real redis-server on loopback, with lines of redis.conf, and gives its URL."""
    program = _program("redis-server")

    @contextmanager
    def running(*settings, port=None, sentinel=False):
        port, folder = port or free_port(), tmp_path_factory.mktemp("redis")
        common = ["bind 127.0.0.1", f"port {port}", f"logfile {folder}/redis.log"]
        common += [] if sentinel else ['save ""', "repl-diskless-sync-delay 0"]
        (folder / "redis.conf").write_text("\n".join([*common, *settings, ""]))
        log, ready = folder / "redis.log", "+monitor" if sentinel else "ready to accept"
        log.touch()
        with subprocess.Popen([program, "redis.conf", *["--sentinel"] * sentinel], cwd=folder) as server:
            try:
                deadline = time.monotonic() + 30
                while ready not in log.read_text().lower():
                    if server.poll() is not None or time.monotonic() > deadline:
                        pytest.fail(f"redis-server did not start; see {log}")
                    time.sleep(0.02)
                yield f"redis://127.0.0.1:{port}/0"
            finally:
                server.kill()

    return running


@pytest.fixture(scope="session")
def redis_url(start_redis):
    """One server for the whole run. Tests keep apart by id, and share the key of `vault_key`."""
    with start_redis() as url:
        yield url


@pytest.fixture
def vault_key(monkeypatch):
    """Puts a key in the environment, where child processes find it too."""
    key = "a key for tests only " * 2
    monkeypatch.setenv("PRESIDIO_CO_VAULT_KEY", key)
    return key


@pytest.fixture(scope="session")
def spanish_model():
    if not importlib.util.find_spec("es_core_news_md"):
        _missing("es_core_news_md is not installed; scripts/run_tests.py installs it")
