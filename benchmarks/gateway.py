"""What the gateway adds to a streamed call, and whether many open streams keep apart: python benchmarks/gateway.py

The provider is a stand-in in this process, so one clock times both ends. The server is one worker with its defaults.
"""

import argparse
import asyncio
import json
import re
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx2
import uvloop

from presidio_co.service.keys import hash_of, new_key

HISTORY, STREAMS, TARGET_MS = 20, 200, 15
CHAT = Path(__file__).parent.parent / "tests/data/chat.jsonl"
REPLY = "Claro, con gusto. Te llamo al {} para confirmar el saldo de $812.400."


class Provider:
    """Repeats the last word that it was sent, three characters at a time."""

    def __init__(self) -> None:
        self.asked_at = 0.0
        self.last_words: list[str] = []
        self.all_open: asyncio.Barrier | None = None

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(asyncio.CancelledError):  # Idle connections outlive the run.
            await self._answer(reader, writer)

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while not reader.at_eof() and (line := await reader.readline()):
            length = re.search(rb"(?i)content-length: (\d+)", line + await reader.readuntil(b"\r\n\r\n"))
            raw = await reader.readexactly(int(length[1]))
            self.asked_at = time.perf_counter()
            self.last_words.append(json.loads(raw)["messages"][-1]["content"].split()[-1])
            text = REPLY.format(self.last_words[-1])
            writer.write(b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked\r\n\r\n")
            for at in range(0, len(text), 3):
                writer.write(event(json.dumps({"choices": [{"index": 0, "delta": {"content": text[at : at + 3]}}]})))
                if self.all_open and at == text.index("_") // 3 * 3:  # Every stream waits in the middle of its token.
                    await self.all_open.wait()
            writer.write(event("[DONE]") + b"0\r\n\r\n")


def event(data: str) -> bytes:
    body = f"data: {data}\n\n".encode()
    return b"%x\r\n%s\r\n" % (len(body), body)


@asynccontextmanager
async def gateway_to(upstream: str, key: str, policy: dict[str, object]) -> AsyncIterator[str]:
    with TemporaryDirectory() as folder:
        service = {"api_keys": [hash_of(key)], "gateway": {"openai": {"base_url": upstream}}}
        Path(folder, "acme.yaml").write_text(json.dumps(policy | {"service": service}))
        log = Path(folder, "log")
        with log.open("w") as output:
            command = ["-m", "presidio_co", "serve", "--port", "0", "--policies", folder]
            server = await asyncio.create_subprocess_exec(sys.executable, *command, stderr=output)
        try:
            while not (address := re.search(r"http://127\.0\.0\.1:\d+", log.read_text())):
                if server.returncode is not None:
                    raise SystemExit(log.read_text())
                await asyncio.sleep(0.1)
            yield f"{address[0]}/tenants/acme/v1"
        finally:
            server.terminate()
            await server.wait()


def history(texts: Iterator[str], phone: str, new: int) -> list[dict[str, object]]:
    """Customers' messages on both sides, which hold more personal data than an assistant's would."""
    call = {"id": "call_1", "type": "function", "function": {"name": "saldo", "arguments": '{"pedido": 4821}'}}
    seen = list(islice(texts, HISTORY - 4))
    unseen = [f"{text} ({phone[-3:]})" for text in seen[len(seen) - new :]]
    said = zip(cycle(["user", "assistant"]), seen[: len(seen) - new] + unseen)
    return [
        {"role": "system", "content": "Atiendes una tienda de calzado. Sé breve y consulta los saldos."},
        *({"role": role, "content": text} for role, text in said),
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "call_1", "content": '{"saldo": 812400}'},
        {"role": "user", "content": f"llámame al {phone}"},
    ]


async def ask(
    http: httpx2.AsyncClient, url: str, texts: Iterator[str], number: int, new: int = 0
) -> tuple[float, float]:
    """When the call began and when its first text came. It stops the run if the reply is not this customer's."""
    phone = f"31055{number:05}"
    body = {"model": "m", "stream": True, "messages": history(texts, phone, new)}
    began, first_text, text = time.perf_counter(), 0.0, ""
    async with http.stream("POST", f"{url}/chat/completions", json=body) as response:
        async for each in httpx2.EventSource(response.raise_for_status()):
            if each.data != "[DONE]" and (piece := json.loads(each.data)["choices"][0]["delta"].get("content")):
                first_text, text = first_text or time.perf_counter(), text + piece
    if text != REPLY.format(phone):
        raise SystemExit("a wrong reply, or a crossed token")
    return began, first_text


async def main(calls: int, policy: str, new: int) -> None:
    texts = cycle(json.loads(line)["text"] for line in CHAT.read_text("utf-8").splitlines())
    provider, key = Provider(), new_key()
    listener = await asyncio.start_server(provider.serve, "127.0.0.1", 0, backlog=STREAMS)
    direct = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}/v1"
    http = httpx2.AsyncClient(
        headers={"Authorization": f"Bearer {key}"}, limits=httpx2.Limits(), timeout=120, trust_env=False
    )
    async with gateway_to(direct, key, {"extends": policy}) as gateway, http:
        added: dict[str, list[float]] = {"before the request": [], "to the first text": []}
        for number in range(-20, calls):
            times = []
            for url in (direct, gateway):
                began, first_text = await ask(http, url, texts, abs(number), new)
                times.append((provider.asked_at - began, first_text - began))
            if number >= 0:
                for samples, without, through in zip(added.values(), *times, strict=True):
                    samples.append((through - without) * 1000)
        for name, samples in added.items():
            slow = quantiles(samples, n=20)[-1]
            print(f"Added {name}: median {median(samples):.1f} ms (target {TARGET_MS}), 95% within {slow:.1f} ms")

        provider.all_open, provider.last_words = asyncio.Barrier(STREAMS), []
        began = time.perf_counter()
        await asyncio.gather(*(ask(http, gateway, texts, number) for number in range(STREAMS)))
        if not all(word.startswith("[TEL_") for word in provider.last_words):
            raise SystemExit("a phone reached the provider")
        print(f"{STREAMS} streams open at once: no crossed token, {time.perf_counter() - began:.1f} s in all")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=200)
    parser.add_argument("--policy", default="assistant")
    parser.add_argument("--new", type=int, default=2, help="of the 16 earlier messages, how many it has never seen")
    uvloop.run(main(**vars(parser.parse_args())))
