"""How time grows with the length of a text, the length of a history and the number of contacts.

python benchmarks/scaling.py [longest text in bytes, 10000000 by default]
"""

import json
import random
import sys
import time
from collections.abc import Callable
from itertools import count, cycle, islice
from pathlib import Path

from presidio_co import Directory, Protector

CHAT = Path(__file__).parent.parent / "tests" / "data" / "chat.jsonl"
MESSAGES = [json.loads(line)["text"] for line in CHAT.read_text("utf-8").splitlines()]
SHAPES = {
    "chat": "\n".join(MESSAGES) + "\n",
    "dense": "Ana Ruiz cc 52.123.456 cel 3105550142 ana@correo.co ",
    "digits": "7",
    "dots": ".",
    "digits and dots": "1.",
    "digits and spaces": "12 ",
    "spaces": " ",
    "at signs": "@",
    "letters and at signs": "a@",
    "letters and dots": "a.",
    "letters": "a",
    "names": "maria gomez ",
    "contacts": "Ana Ruiz ",
    "cues": "calle clave cedula placa ",
    "markup": "<p>C&eacute;dula: <b>52.123.456</b></p>",
    "streets": "calle 1 # ",
    "roads": "km 5 via ",
    "dwellings": "torre 1 apto ",
    "farms": "finca la ",
    "passwords": "clave es ",
    "one long password": "a1-",
    "number words": "uno ",
    "conditions": "tengo asma y ",
    "births": "naci el 1 de ",
    "plates": "placa abc123 ",
    "patients": "hc 1234 ",
    "accounts": "es12 1234 ",
    "prices": "52.123.456 ",
    "tokens": "[TEL_1] C-1 ",
    "titles": "don ",
    "unknown words": "Xiolanda ",
}
CONTACTS = 200_000


def seconds(call: Callable[[], object], laps: int) -> float:
    times = []
    for _ in range(laps):
        started = time.process_time()
        call()
        times.append(time.process_time() - started)
    return min(times)


def lengths(longest: int) -> None:
    protector = Protector("default")

    def cost(piece: str, size: int, calls: int) -> float:
        text = piece * (size // len(piece.encode()))
        return sum(seconds(lambda: protector.anonymize(text, contacts=["Ana Ruiz"]), 1) for _ in range(calls))

    print(f"{'':24}{longest // 10:>12,}{longest:>12,}{'growth':>8}")
    for name, piece in SHAPES.items():
        # Ten short texts around the long one take about as long as it does, so a busy machine slows both alike.
        before, long, after = cost(piece, longest // 10, 5), cost(piece, longest, 1), cost(piece, longest // 10, 5)
        short = (before + after) / 10
        print(f"{name:24}{short:11.2f}s{long:11.2f}s{long / short:8.1f}", flush=True)


def against_dense_text(size: int) -> None:
    """Each shape follows `mi clave es`, and goes twice through a conversation, so that it is also a known value."""
    protector = Protector("assistant")

    def costs(piece: str) -> tuple[float, float]:
        text = "mi clave es " + piece * (size // len(piece.encode()))
        with protector.conversation(contacts=["Ana Ruiz"]) as chat:
            alone = seconds(lambda: protector.anonymize(text, contacts=["Ana Ruiz"]), 1)
            return alone, seconds(lambda: (chat.protect(text), chat.protect(text)), 1)

    costs(SHAPES["dense"])
    dense = costs(SHAPES["dense"])
    print(f"\n{'times dense text':24}{'anonymize':>12}{'conversation':>14}")
    for name, piece in SHAPES.items():
        alone, in_conversation = costs(piece)
        print(f"{name:24}{alone / dense[0]:12.1f}{in_conversation / dense[1]:14.1f}", flush=True)


def history() -> None:
    protector, serial = Protector("assistant"), count()

    def protect(length: int) -> None:
        """No message is seen twice, so none is remembered."""
        texts = (f"{message} ok {next(serial) % 999} {next(serial) // 999}" for message in cycle(MESSAGES))
        with protector.conversation() as chat:
            chat.protect(list(islice(zip(cycle(["user", "assistant"]), texts), length)))

    short, long = seconds(lambda: [protect(200) for _ in range(10)], 3) / 10, seconds(lambda: protect(2000), 3)
    print(f"\na history of 2,000 messages takes {long / short:.1f} times as long as one of 200")


def contacts() -> None:
    chance = random.Random(0)

    def word() -> str:
        return "".join(chance.choice("bcdfglmnprstvz") + chance.choice("aeiouáé") for _ in range(4)).title()

    given, surnames = [word() for _ in range(5_000)], [word() for _ in range(30_000)]
    names = [" ".join([chance.choice(given), *chance.sample(surnames, 2)]) for _ in range(CONTACTS)]
    print(f"\n{CONTACTS:,} contacts load in {seconds(lambda: Directory(names), 3):.2f} s")
    protector, few, many = Protector("sales"), Directory(names[:100]), Directory(names)
    texts = [f"{message} {names[position % 100]}" for position, message in enumerate(MESSAGES)]

    def matching(directory: Directory) -> float:
        return seconds(lambda: [protector.anonymize(text, contacts=directory) for text in texts], 1)

    with_few, with_many = map(min, zip(*((matching(few), matching(many)) for _ in range(30)), strict=True))
    print(f"and matching takes {with_many / with_few:.2f} times as long as with 100")


if __name__ == "__main__":
    longest = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000_000
    lengths(longest)
    against_dense_text(longest // 10)
    history()
    contacts()
