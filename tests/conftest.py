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


@pytest.fixture(scope="session")
def start_redis(tmp_path_factory):
    """A context manager that runs a real redis-server on loopback and gives its URL."""
    program = shutil.which("redis-server")
    if not program:
        _missing("redis-server is not on PATH; install Debian's or conda-forge's")

    @contextmanager
    def running():
        with socket.create_server(("127.0.0.1", 0)) as placeholder:
            port = placeholder.getsockname()[1]
        folder = tmp_path_factory.mktemp("redis")
        options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--logfile", "redis.log"]
        with subprocess.Popen([program, *options], cwd=folder) as server:
            try:
                log, deadline = folder / "redis.log", time.monotonic() + 30
                while not (log.exists() and "ready to accept" in log.read_text().lower()):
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
