"""The service under 32 clients of 2 tenants, beside stock Presidio in process: python benchmarks/load.py

Every response is checked. The server is one worker with its default settings, so the access log is on.
"""

import argparse
import asyncio
import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count, cycle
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
    port: int, tenants: list[Tenant], scenario: Callable[..., Script], texts: list[str], seconds: float
) -> tuple[float, float]:
    """Messages a second, and the wait that 99% of requests stay under."""
    started, clients = time.perf_counter(), []
    for client, tenant in zip(range(CLIENTS), cycle(tenants)):
        first = client * len(texts) // CLIENTS
        script = scenario(tenant, cycle(texts[first:] + texts[:first]), client)
        clients.append(run_client(port, tenant, script, started + seconds))
    results = await asyncio.gather(*clients)
    waits = sorted(wait for _, each in results for wait in each)
    return sum(messages for messages, _ in results) / (time.perf_counter() - started), waits[len(waits) * 99 // 100]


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
    options = parser.parse_args()
    texts = [json.loads(line)["text"] for line in CHAT.read_text(encoding="utf-8").splitlines()]
    random.Random(0).shuffle(texts)
    stock = partial(rate_of, through(stock_analyzer()), cycle(texts))
    stock_rates: list[float] = []
    results: dict[str, list[tuple[float, float]]] = {name: [] for name in SCENARIOS}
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
        rate, slowest = map(median, zip(*rounds, strict=True))
        print(
            f"{name:32}{rate:8,.0f} messages/s{rate / median(stock_rates):7.1f} × stock   p99 {slowest * 1000:,.0f} ms"
        )
    print("no error and no crossed token")


if __name__ == "__main__":
    main()
