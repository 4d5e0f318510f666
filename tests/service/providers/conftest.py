"""A stand-in for OpenAI and Anthropic on loopback, and the two ways of reaching it."""

import json
import socket
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

import anthropic
import openai
import pytest
import yaml

from presidio_co import Protector
from presidio_co.integrations import wrap
from presidio_co.service.keys import hash_of

PROVIDER_KEY, TENANT_KEY = "the-providers-key", "the-tenants-key"
POLICY = {"extends": "assistant", "entities": {"CREDIT_CARD": {"action": "block"}}}
SIGNATURE = "Eq3105550142AB=="


@dataclass
class Says:
    """One reply of the model, in whichever format it is asked for."""

    text: str = ""
    calls: tuple = ()
    """The arguments of each call to the tool `saldo`."""
    thinking: str = ""
    cut: int | None = None
    """Where a stream cuts each text in two. By default it sends one character at a time."""
    stops_after: int | None = None
    """How many events are sent before the connection closes, or stalls."""
    stalls: bool = False

    def pieces(self, text):
        return list(text) if self.cut is None else [text[: self.cut], text[self.cut :]]


def chat_completion(says):
    calls = [
        {"id": f"call_6831055501425{at}", "type": "function", "function": {"name": "saldo", "arguments": arguments}}
        for at, arguments in enumerate(says.calls)
    ]
    reason = "tool_calls" if calls else "stop"
    head = {"id": f"chatcmpl-{uuid4()}", "created": 1, "model": "m"}
    usage = {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}
    message = {"role": "assistant", "content": says.text or None, **({"tool_calls": calls} if calls else {})}
    deltas = [{"role": "assistant"}, *({"content": piece} for piece in says.pieces(says.text))]
    for index, call in enumerate(calls):
        deltas.append({"tool_calls": [{**call, "index": index, "function": {"name": "saldo", "arguments": ""}}]})
        pieces = says.pieces(call["function"]["arguments"])
        deltas += [{"tool_calls": [{"index": index, "function": {"arguments": piece}}]} for piece in pieces]
    choices = [[{"index": 0, "delta": delta}] for delta in deltas]
    choices.append([{"index": 0, "delta": {}, "finish_reason": reason}])
    chunks = [{**head, "object": "chat.completion.chunk", "choices": each} for each in choices]
    whole = {**head, "object": "chat.completion", "usage": usage}
    whole["choices"] = [{"index": 0, "finish_reason": reason, "message": message}]
    return whole, [*chunks, {**chunks[0], "choices": [], "usage": usage}, "[DONE]"]


def response(says):
    items, events = [], []

    def add(item, empty, *between):
        place = {"output_index": len(items)}
        events.append({"type": "response.output_item.added", "item": item | empty, **place})
        events.extend(
            {"type": f"response.{kind}", "item_id": item["id"], **place, **fields} for kind, fields in between
        )
        events.append({"type": "response.output_item.done", "item": item, **place})
        items.append(item)

    if says.thinking:
        summary = [{"type": "summary_text", "text": says.thinking}]
        add({"type": "reasoning", "id": "rs_68310555014255", "summary": summary, "encrypted_content": SIGNATURE}, {})
    if says.text:
        part, at = {"type": "output_text", "text": says.text, "annotations": []}, {"content_index": 0}
        add(
            {"type": "message", "id": "msg_68310555014255", "role": "assistant", "status": "completed"}
            | {"content": [part]},
            {"content": []},
            ("content_part.added", {**at, "part": part | {"text": ""}}),
            *(("output_text.delta", {**at, "delta": piece, "logprobs": []}) for piece in says.pieces(says.text)),
            ("output_text.done", {**at, "text": says.text, "logprobs": []}),
            ("content_part.done", {**at, "part": part}),
        )
    for at, arguments in enumerate(says.calls):
        ids = {"id": f"fc_{at}", "call_id": f"call_6831055501425{at}"}
        add(
            {"type": "function_call", **ids, "name": "saldo", "arguments": arguments},
            {"arguments": ""},
            *(("function_call_arguments.delta", {"delta": piece}) for piece in says.pieces(arguments)),
            ("function_call_arguments.done", {"arguments": arguments, "name": "saldo"}),
        )
    whole = {"id": f"resp_{uuid4()}", "object": "response", "created_at": 1, "model": "m", "output": items, "tools": []}
    whole |= {"parallel_tool_calls": True, "tool_choice": "auto", "status": "completed"}
    events.insert(0, {"type": "response.created", "response": whole | {"output": [], "status": "in_progress"}})
    whole["usage"] = {"input_tokens": 11, "output_tokens": 7, "total_tokens": 18}
    whole["usage"]["input_tokens_details"] = {"cached_tokens": 0, "cache_write_tokens": 0}
    whole["usage"]["output_tokens_details"] = {"reasoning_tokens": 0}
    events.append({"type": "response.completed", "response": whole})
    return whole, [event | {"sequence_number": number} for number, event in enumerate(events)]


def message(says):
    blocks, events = [], []

    def add(block, empty, deltas):
        index = {"index": len(blocks)}
        events.append({"type": "content_block_start", "content_block": block | empty, **index})
        events.extend({"type": "content_block_delta", "delta": delta, **index} for delta in deltas)
        events.append({"type": "content_block_stop", **index})
        blocks.append(block)

    if says.thinking:
        deltas = [{"type": "thinking_delta", "thinking": piece} for piece in says.pieces(says.thinking)]
        deltas.append({"type": "signature_delta", "signature": SIGNATURE})
        add({"type": "thinking", "thinking": says.thinking, "signature": SIGNATURE}, {"thinking": ""}, deltas)
    if says.text:
        deltas = [{"type": "text_delta", "text": piece} for piece in says.pieces(says.text)]
        add({"type": "text", "text": says.text}, {"text": ""}, deltas)
    for at, arguments in enumerate(says.calls):
        use = {"type": "tool_use", "id": f"toolu_6831055501425{at}", "name": "saldo", "input": json.loads(arguments)}
        add(use, {"input": {}}, [{"type": "input_json_delta", "partial_json": each} for each in says.pieces(arguments)])
    whole = {"id": f"msg_{uuid4()}", "type": "message", "role": "assistant", "model": "m", "content": blocks}
    whole["usage"] = {"input_tokens": 11, "output_tokens": 7}
    events.insert(0, {"type": "message_start", "message": whole | {"content": []}})
    whole["stop_reason"] = "tool_use" if says.calls else "end_turn"
    events.append({"type": "message_delta", "delta": {"stop_reason": whole["stop_reason"]}, "usage": whole["usage"]})
    return whole, [*events, {"type": "message_stop"}]


@dataclass
class Received:
    path: str
    headers: dict
    raw: bytes

    @property
    def body(self):
        return json.loads(self.raw)


@dataclass
class Provider:
    url: str
    script: deque = field(default_factory=deque)
    received: list = field(default_factory=list)
    hung_up: threading.Event = field(default_factory=threading.Event)

    def says(self, *arguments, **options):
        self.script.append(Says(*arguments, **options))

    def answers(self, body, status=200, **headers):
        self.script.append((status, body if isinstance(body, bytes) else json.dumps(body).encode(), headers))

    def streams(self, *events):
        self.answers(b"".join(map(_encoded, events)), **{"Content-Type": "text/event-stream"})

    @property
    def every_byte(self):
        return "".join(f"{each.path}{each.headers}{each.raw.decode()}" for each in self.received)


def _encoded(event):
    if isinstance(event, str):
        return f"data: {event}\n\n".encode()
    return ((f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}\n\n").encode()


class Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        provider = self.server.provider
        raw = self.rfile.read(int(self.headers.get("content-length", 0)))
        provider.received.append(Received(self.path, {k.lower(): v for k, v in self.headers.items()}, raw))
        if not isinstance(says := provider.script.popleft(), Says):
            return self._send(*says)
        route = self.path.partition("?")[0].rpartition("/")[2]
        whole, events = {"completions": chat_completion, "responses": response, "messages": message}[route](says)
        if json.loads(raw).get("stream"):
            self._send(200, b"".join(map(_encoded, events[: says.stops_after])), {"Content-Type": "text/event-stream"})
        elif not says.stalls:
            self._send(200, json.dumps(whole).encode(), {})
        if says.stalls and not self.connection.recv(1):
            provider.hung_up.set()
        return None

    do_GET = do_POST  # noqa: N815

    def _send(self, status, body, headers):
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="package")
def listening():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def provider(listening):
    listening.provider = Provider(f"http://127.0.0.1:{listening.server_port}")
    return listening.provider


@pytest.fixture(scope="package")
def gateway(start_server, listening, wait_until):
    """The tenant `shop` has a key. The others differ from it in one thing each."""
    url = f"http://127.0.0.1:{listening.server_port}"

    def upstreams(url=url, **options):
        options = {"api_key_env": "PROVIDER_KEY"} | options
        return {"openai": {"base_url": f"{url}/v1", **options}, "anthropic": {"base_url": url, **options}}

    with (
        socket.socket() as not_listening,
        start_server("--root-path", "/privacy", environment={"PROVIDER_KEY": PROVIDER_KEY}) as server,
    ):
        not_listening.bind(("127.0.0.1", 0))
        services = {
            "shop": {"api_keys": [hash_of(TENANT_KEY)], "open_stateless_routes": True, "gateway": upstreams()},
            "media": {"gateway": upstreams() | {"allow_media": True}},
            "hasty": {"gateway": upstreams(timeout=0.3)},
            "down": {"gateway": upstreams(f"http://127.0.0.1:{not_listening.getsockname()[1]}")},
            "unset": {"gateway": upstreams(api_key_env="NO_SUCH_VARIABLE")},
        }
        for tenant, service in services.items():
            (server.policies / f"{tenant}.yaml").write_text(yaml.safe_dump(POLICY | {"service": service}))
        wait_until(lambda: all(server.http.get(f"/tenants/{tenant}/health").is_success for tenant in services))
        yield server


@pytest.fixture(scope="package")
def events():
    return []


@pytest.fixture(scope="package")
def protector(events):
    return Protector(POLICY, audit=events.append)


def _client(sdk, url, key, is_async=False):
    if sdk == "anthropic":
        return (anthropic.AsyncAnthropic if is_async else anthropic.Anthropic)(base_url=url, api_key=key, max_retries=0)
    return (openai.AsyncOpenAI if is_async else openai.OpenAI)(base_url=f"{url}/v1", api_key=key, max_retries=0)


@pytest.fixture
def through_gateway(gateway, provider):
    return lambda sdk, tenant="shop", **options: _client(sdk, f"{gateway.url}/tenants/{tenant}", TENANT_KEY, **options)


@pytest.fixture
def wrapped(provider, protector):
    return lambda sdk, **options: wrap(_client(sdk, provider.url, PROVIDER_KEY, **options), protector)


@pytest.fixture(params=["through_gateway", "wrapped"])
def client_of(request):
    return request.getfixturevalue(request.param)
