"""Opt-in: set PRESIDIO_CO_LITELLM to the `litellm` command of an environment that has litellm[proxy].

It runs the real proxy, with the guardrail as docs/service.md gives it, in front of a stand-in model on loopback.
"""

import json
import os
import re
import socket
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest
import yaml

COMMAND = os.environ.get("PRESIDIO_CO_LITELLM")
DOCS = Path(__file__).parents[2] / "docs/service.md"
TEXT = "CC 79.456.123, NIT 800.197.268-4, cel 3105550142, total $1.500.000"
# What LiteLLM fetches unless it is told to use its own copy.
DOWNLOADS = ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "AUTOROUTER_PRESETS", "BLOG_POSTS", "POLICY_TEMPLATES")

pytestmark = pytest.mark.skipif(not COMMAND, reason="PRESIDIO_CO_LITELLM is not set")


class EchoingModel(BaseHTTPRequestHandler):
    def do_POST(self):
        prompt = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]["content"]
        self.server.prompts.append(prompt)
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": prompt}}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"id": "1", "object": "chat.completion", "choices": [choice]}).encode())


@pytest.fixture(scope="module")
def model():
    with ThreadingHTTPServer(("127.0.0.1", 0), EchoingModel) as running:
        running.prompts = []
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture(scope="module")
def ask(server, model, tmp_path_factory, wait_until):
    """Sends a message through one guardrail, and gives the response and what reached the model."""
    block = re.search(r"```yaml\n(guardrails:.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)[1]
    documented = yaml.safe_load(block)["guardrails"][0]["litellm_params"] | {"default_on": False}
    listed = {"output_parse_pii": False, "pii_entities_config": dict.fromkeys(["CO_NIT", "US_SSN"], "MASK")}
    variants = {"documented": {}, "bare": {"output_parse_pii": False}, "listed": listed}
    guardrails = [
        {
            "guardrail_name": f"{name} {tenant}",
            "litellm_params": documented
            | changes
            | {f"presidio_{half}_api_base": f"{server.url}/tenants/{tenant}" for half in ("analyzer", "anonymizer")},
        }
        for name, changes in variants.items()
        for tenant in ("gateway", "acme")
    ]
    echo = {"model": "openai/echo", "api_key": "none", "api_base": f"http://127.0.0.1:{model.server_port}"}
    folder = tmp_path_factory.mktemp("litellm")
    config = {"model_list": [{"model_name": "echo", "litellm_params": echo}], "guardrails": guardrails}
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    key = "sk-" + os.urandom(24).hex()
    command = [COMMAND, "--config", "config.yaml", "--host", "127.0.0.1", "--port", str(port)]
    offline = {f"LITELLM_LOCAL_{name}": "True" for name in DOWNLOADS} | {
        "LITELLM_MASTER_KEY": key,
        "NO_PROXY": "127.0.0.1",
    }
    log = folder / "log"

    def asking(guardrail, text=TEXT):
        model.prompts.clear()
        body = {"model": "echo", "messages": [{"role": "user", "content": text}], "guardrails": [guardrail]}
        headers = {"Authorization": f"Bearer {key}"}
        url = f"http://127.0.0.1:{port}/chat/completions"
        return httpx.post(url, json=body, headers=headers, timeout=60, trust_env=False), list(model.prompts)

    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=folder, env=os.environ | offline, stdout=output, stderr=output) as proxy,
    ):
        try:
            wait_until(lambda: proxy.poll() is not None or "Uvicorn running" in log.read_text(), 240)
            assert proxy.poll() is None, log.read_text()
            yield asking
        finally:
            proxy.terminate()


def test_the_documented_guardrail_masks_and_keeps_the_price(ask):
    response, prompts = ask("documented gateway")
    assert prompts == ["CC <CO_CEDULA_1>, NIT <CO_NIT_2>, cel <PHONE_NUMBER_3>, total $1.500.000"]
    assert response.json()["choices"][0]["message"]["content"] == TEXT


def test_without_restoring_the_tenants_operators_apply(ask):
    assert ask("bare gateway")[1] == ["CC «DOC», NIT «NIT», cel «TEL», total $1.500.000"]


def test_a_list_of_entities_may_hold_stock_names_and_blocked_data_is_masked_anyway(ask):
    _, prompts = ask("listed gateway", "NIT 800.197.268-4, tarjeta 4111111111111111, cel 3105550142")
    assert prompts == ["NIT «NIT», tarjeta «TARJETA», cel 3105550142"]


@pytest.mark.parametrize(("variant", "reaches_the_model"), [("documented", []), ("listed", []), ("bare", [TEXT])])
def test_which_settings_fail_closed(ask, variant, reaches_the_model):
    """This tenant wants a key, which LiteLLM cannot send, so the service answers 401."""
    assert ask(f"{variant} acme")[1] == reaches_the_model
