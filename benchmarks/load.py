"""The service under 32 clients of 2 tenants, beside stock Presidio in process: python benchmarks/load.py

With --fairness, one tenant's waits while another sends the slowest inputs known.
Every response is checked. The server is one worker with its default settings, so the access log is on.
"""

import argparse
import asyncio
import json
import random
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count, cycle, islice
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import uvloop
from stock import stock_analyzer, through

from presidio_co import Protector
from presidio_co.service.keys import hash_of, new_key

CLIENTS = 32
BATCH_SIZE = 100
TARGET = 15
FAIRNESS_TARGET = 5
CHAT = Path(__file__).parent.parent / "tests/data/chat.jsonl"
# They mask the same message differently, so an answer under the other's policy shows.
POLICIES = {"acme": "defaults: {operator: tokenize}", "beta": "entities: {PHONE_NUMBER: {operator: tokenize}}"}


class Tenant(NamedTuple):
    name: str
    key: str
    expected: dict[str, str]
    """Each message as the library masks it."""


class Exchange(NamedTuple):
    path: str
    body: object
    messages: int
    """How many messages are done once this is answered."""


class WrongAnswer(Exception):
    pass


Script = Generator[Exchange, Any, None]


def one_message(tenant: Tenant, texts: Iterator[str], client: int) -> Script:
    for text in texts:
        answer = yield Exchange("/anonymize", {"text": text}, 1)
        check(answer["text"] == tenant.expected[text])


def analyze_then_anonymize(tenant: Tenant, texts: Iterator[str], client: int) -> Script:
    for text in texts:
        results = yield Exchange("/analyze", {"text": text, "language": "en"}, 0)
        answer = yield Exchange("/anonymize", {"text": text, "analyzer_results": results}, 1)
        check(answer["text"] == tenant.expected[text])


def batch(tenant: Tenant, texts: Iterator[str], client: int) -> Script:
    while True:
        items = [next(texts) for _ in range(BATCH_SIZE)]
        answer = yield Exchange("/anonymize/batch", {"items": items}, BATCH_SIZE)
        check(answer["items"] == [tenant.expected[text] for text in items])


def conversation(tenant: Tenant, texts: Iterator[str], client: int) -> Script:
    """Both tenants use the same ids and get the same tokens, each for a phone that no other client sends."""
    for turn in count():
        path, phone = f"/conversations/{client // 2}-{turn // 10}", f"310{client:02}{turn:05}"
        sent = yield Exchange(f"{path}/protect", {"text": f"cel {phone}. {next(texts)}"}, 1)
        token = re.match(r"cel (\[TEL_\d+\])", sent["text"])
        shown = yield Exchange(f"{path}/reply", {"text": f"Te llamo al {token and token[1]}"}, 1)
        check(shown["text"] == f"Te llamo al {phone}")


SCENARIOS = {
    "one message a request": one_message,
    "/analyze, then /anonymize": analyze_then_anonymize,
    f"batches of {BATCH_SIZE}": batch,
    "conversations: protect, reply": conversation,
}


def _text(piece: str, size: int) -> str:
    return piece * (size // len(piece))


class Nuisance(NamedTuple):
    path: str
    body: object
    clients: int
    first: object = None
    """What the conversation is told beforehand."""


_PATTERN = {"supported_entity": "X", "patterns": [{"regex": r"(a|aa)+\d", "score": 1}]}
_ROWS = [{"precio": 1000 + 37 * row, "cantidad": row % 9} for row in range(300)]
_FIGURES = " ".join(f"${987_001 + 1013 * n}" for n in range(200))
NUISANCES = {
    "1 KB of addresses": Nuisance("/anonymize", {"text": _text("calle 1 # ", 1000)}, 16),
    "16 KB of names": Nuisance("/anonymize", {"text": _text("maria gomez ", 16_000)}, 16),
    "500 KB of addresses": Nuisance("/anonymize", {"text": _text("calle 1 # ", 500_000)}, 1),
    "9 MB of digits": Nuisance("/anonymize", {"text": _text("7", 9_000_000)}, 1),
    "a batch of 10,000": Nuisance("/anonymize/batch", {"items": ["Ana Ruiz cc 52.123.456"] * 10_000}, 1),
    "a pattern that times out": Nuisance("/analyze", {"text": "a" * 60 + "!1", "ad_hoc_recognizers": [_PATTERN]}, 4),
    "arithmetic to search": Nuisance("/verify", {"text": _FIGURES, "tool_results": _ROWS}, 4),
    "a stream of figures": Nuisance(
        "/conversations/a/reply/stream", {"text": _text("1 ", 15_000)}, 4, {"text": "hola"}
    ),
    # The secret is too long for the worker, so storing it does not yet give its tenant away as slow.
    "restoring 9 MB": Nuisance(
        "/conversations/a/restore", {"text": "[CLAVE_1] " * 500}, 4, {"text": "mi clave es " + _text("a1-", 18_000)}
    ),
}


def check(is_right: bool) -> None:
    if not is_right:
        raise WrongAnswer("a response differs from what its tenant should get")


async def run_client(port: int, tenant: Tenant, script: Script, deadline: float) -> tuple[int, list[float]]:
    """Speaks HTTP/1.1 by hand, since a client library would cost more than the server and they share the cores."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    headers = f"Host: localhost\r\nAuthorization: Bearer {tenant.key}\r\nContent-Type: application/json"
    messages, waits, exchange = 0, [], next(script)
    while (started := time.perf_counter()) < deadline:
        body = json.dumps(exchange.body)
        start = f"POST /tenants/{tenant.name}{exchange.path} HTTP/1.1"
        writer.write(f"{start}\r\n{headers}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 200"):
            raise WrongAnswer(head.decode().splitlines()[0])
        answer = await reader.readexactly(int(head.partition(b"content-length: ")[2].split()[0]))
        waits.append(time.perf_counter() - started)
        messages += exchange.messages
        exchange = script.send(json.loads(answer))
    writer.close()
    return messages, waits


async def measure(
    port: int,
    tenants: list[Tenant],
    scenario: Callable[..., Script],
    texts: list[str],
    seconds: float,
    how_many: int = CLIENTS,
) -> tuple[float, float, float]:
    """Messages a second, the wait that 99% of requests stay under, and the longest."""
    started, clients = time.perf_counter(), []
    for client, tenant in zip(range(how_many), cycle(tenants)):
        first = client * len(texts) // CLIENTS
        script = scenario(tenant, cycle(texts[first:] + texts[:first]), client)
        clients.append(run_client(port, tenant, script, started + seconds))
    results = await asyncio.gather(*clients)
    waits = sorted(wait for _, each in results for wait in each)
    rate = sum(messages for messages, _ in results) / (time.perf_counter() - started)
    return rate, waits[len(waits) * 99 // 100], waits[-1]


def disturb(port: int, tenant: str, nuisance: Nuisance, body: bytes, stop: threading.Event) -> None:
    """In a thread, which only moves bytes and so leaves the measuring loop alone."""
    while not stop.is_set():
        post(port, f"/tenants/{tenant}{nuisance.path}", body)


def post(port: int, path: str, body: bytes) -> None:
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST", path, body)
        response = connection.getresponse()
        while response.read(2**16):
            pass
    check(response.status in (200, 413))


def fairness(texts: list[str], seconds: float, rounds: int, clients: int) -> None:
    """Each disturbance comes from a tenant not seen before, so the time to notice it counts."""
    print(f"{clients} client(s) of a quiet tenant; the target is a p99 within {FAIRNESS_TARGET} × its own when alone")
    with TemporaryDirectory() as folder:
        quiet = [write_tenant(Path(folder), "beta", texts)]
        for number in range(len(NUISANCES) * rounds):
            Path(folder, f"noisy{number}.yaml").write_text("extends: shop\n")
        with serving(Path(folder)) as port, ThreadPoolExecutor(CLIENTS) as pool:

            def waits() -> tuple[float, float]:
                return uvloop.run(measure(port, quiet, one_message, texts, seconds, clients))[1:]

            waits()
            tenants = (f"noisy{number}" for number in count())
            for name, nuisance in NUISANCES.items():
                results, body = [], json.dumps(nuisance.body).encode()
                for tenant in islice(tenants, rounds):
                    if nuisance.first:
                        post(port, f"/tenants/{tenant}/conversations/a/protect", json.dumps(nuisance.first).encode())
                    alone, stop = waits()[0], threading.Event()
                    noise = [pool.submit(disturb, port, tenant, nuisance, body, stop) for _ in range(nuisance.clients)]
                    try:
                        results.append((alone, *waits()))
                    finally:
                        stop.set()
                    for each in noise:
                        each.result()
                alone, disturbed, longest = (1000 * median(each) for each in zip(*results, strict=True))
                figures = f"{alone:5.1f} → {disturbed:5.1f} ms{disturbed / alone:6.1f} ×   longest {longest:,.0f} ms"
                print(f"{name:28}p99 {figures}", flush=True)


def rate_of(anonymize: Callable[[str], object], texts: Iterator[str], seconds: float) -> float:
    started, done = time.perf_counter(), 0
    while time.perf_counter() - started < seconds:
        anonymize(next(texts))
        done += 1
    return done / (time.perf_counter() - started)


def write_tenant(folder: Path, name: str, texts: list[str]) -> Tenant:
    key, path = new_key(), folder / f"{name}.yaml"
    path.write_text(f"{POLICIES[name]}\nservice: {{api_keys: ['{hash_of(key)}']}}\n")
    protector = Protector(path)
    return Tenant(name, key, {text: protector.anonymize(text).text for text in texts})


@contextmanager
def serving(folder: Path) -> Iterator[int]:
    log = folder / "log"
    command = [sys.executable, "-m", "presidio_co", "serve", "--port", "0", "--policies", str(folder)]
    with log.open("w") as output, subprocess.Popen(command, stderr=output) as server:
        try:
            while not (address := re.search(r"http://127\.0\.0\.1:(\d+)", log.read_text())):
                if server.poll() is not None:
                    sys.exit(log.read_text())
                time.sleep(0.1)
            yield int(address[1])
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="for each scenario in each round")
    parser.add_argument("--rounds", type=int, default=3, help="they alternate with stock, and the median counts")
    parser.add_argument("--fairness", type=int, nargs="?", const=1, metavar="CLIENTS", help="of the quiet tenant")
    options = parser.parse_args()
    texts = [json.loads(line)["text"] for line in CHAT.read_text(encoding="utf-8").splitlines()]
    random.Random(0).shuffle(texts)
    if options.fairness:
        fairness(texts, options.seconds, options.rounds, options.fairness)
        return
    stock = partial(rate_of, through(stock_analyzer()), cycle(texts))
    stock_rates: list[float] = []
    results: dict[str, list[tuple[float, float, float]]] = {name: [] for name in SCENARIOS}
    with TemporaryDirectory() as folder:
        tenants = [write_tenant(Path(folder), name, texts) for name in POLICIES]
        with serving(Path(folder)) as port:
            stock(0.5)
            uvloop.run(measure(port, tenants, one_message, texts, 0.5))
            for _ in range(options.rounds):
                stock_rates.append(stock(options.seconds))
                for name, scenario in SCENARIOS.items():
                    results[name].append(uvloop.run(measure(port, tenants, scenario, texts, options.seconds)))
    print(f"{len(texts)} messages of {mean(map(len, texts)):.0f} characters; the target is {TARGET} × stock")
    print(f"{'stock Presidio, in process':32}{median(stock_rates):8,.0f} messages/s")
    for name, rounds in results.items():
        rate, slowest, _ = map(median, zip(*rounds, strict=True))
        print(
            f"{name:32}{rate:8,.0f} messages/s{rate / median(stock_rates):7.1f} × stock   p99 {slowest * 1000:,.0f} ms"
        )
    print("no error and no crossed token")


if __name__ == "__main__":
    main()
