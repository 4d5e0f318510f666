"""Times the numeric guard: python benchmarks/guard.py

A 2 KB reply against 10,000 rows must take under 100 ms, and hostile text must cost linear time. On 100 rows, a reply
under `shop` must cost under 3 times one under `assistant`. A random price must pass under 2 % of the time.
"""

import datetime
import json
import random
import statistics
import sys
import time
import uuid
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from presidio_co import Protector
from presidio_co.numeric_guard import verify
from presidio_co.numeric_guard.stream import Options, StreamVerifier

ROWS = 10_000
TARGET = f"{ROWS:,} rows"
TARGET_MS = 100
HOSTILE = ("9", "1.", "1 ", "1,", "1-", ".", " ", "-", "a", "a1", "mil ", "dos ", "1 de ", "|1", "http://a/1", "½")
WORST_GROWTH = 8  # for four times the text; quadratic cost would give 16
MOST_FOR_ARITHMETIC = 3
MOST_CHANCE = 0.02
POLICIES = ("assistant", "shop")

Row = dict[str, object]


def make_rows(rng: random.Random) -> list[Row]:
    return [
        {
            "total": rng.randrange(10_000, 9_000_000),
            "margen": round(rng.uniform(0, 60), 2),
            "saldo": f"{rng.uniform(1000, 900_000):.2f}",
            "ciudad": rng.choice(("Bogotá", "Cali", "Medellín", "Pasto")),
            "nota": f"Pedido PR{number:05} con {rng.randrange(100, 900)} unidades",
            "fecha": str(datetime.date(2024, 1, 1) + datetime.timedelta(rng.randrange(1000))),
        }
        for number in range(ROWS)
    ]


def make_reply(rng: random.Random, rows: list[Row]) -> str:
    reply = ""
    while len(reply.encode()) < 2048:
        row = rng.choice(rows)
        total, balance = f"{row['total']:,}".replace(",", "."), str(row["saldo"]).replace(".", ",")
        reply += (
            f"- El {rng.randrange(1, 29)} de mayo de 2026, {row['ciudad']} vendió ${total} y dejó un saldo de "
            f"${balance}; calculo unos {rng.randrange(61, 99)} clientes y {rng.randrange(2, 9)},5 millones más.\n"
        )
    return reply


def shapes(rng: random.Random, rows: list[Row]) -> dict[str, tuple[object, str]]:
    """Each shape of evidence, and the same rows as JSON."""
    keyed = [
        (str(uuid.UUID(int=rng.getrandbits(128))), f"{row['fecha']}T08:{n % 60:02}:00Z", Decimal(str(row["saldo"])))
        for n, row in enumerate(rows)
    ]
    wide = [
        {f"{name}{part}": cell for part, row in enumerate(parts) for name, cell in row.items()}
        for parts in zip(rows, make_rows(rng), make_rows(rng), strict=True)
    ]
    lines = ["| " + " | ".join(map(str, row.values())) + " |" for row in rows]
    table = "\n".join([" | ".join(["", *rows[0], ""]), "|---" * 6 + "|", *lines])
    as_json = json.dumps(rows)
    return {
        TARGET: (rows, as_json),
        "the rows as one JSON string": (as_json, as_json),
        "the rows as one markdown table": (table, as_json),
        "rows three times as wide": (wide, json.dumps(wide)),
        "rows of a UUID, a timestamp and a Decimal": (keyed, json.dumps(keyed, default=str)),
    }


def in_turns(*runs: Callable[[], object]) -> list[float]:
    """The runs take turns, so that a busy machine slows them alike."""
    laps = [[milliseconds(run) for run in runs] for _ in range(15)]
    return [statistics.median(times) for times in zip(*laps, strict=True)]


def milliseconds(run: Callable[[], object], rounds: int = 1) -> float:
    laps = []
    for _ in range(rounds):
        start = time.process_time()
        run()
        laps.append(1000 * (time.process_time() - start))
    return statistics.median(laps)


def stream(text: str) -> None:
    verifier = StreamVerifier([], Options())
    for char in text:
        verifier.feed(char)
    verifier.feed("", last=True)


def reply_under(protector: Protector, text: str, rows: list[Row]) -> None:
    with protector.conversation() as conversation:
        conversation.reply(text, tool_results=[rows])


def against_itself(text: str) -> None:
    verify(f"{text} 1; 9; 11", tool_results=[text])
    verify(f"{text} 1; 9; 11", tool_results=[text], arithmetic=True)


def growth(run: Callable[[str], object], unit: str, length: int) -> float:
    small, large = (milliseconds(partial(run, unit * (size // len(unit))), 3) for size in (length, 4 * length))
    return large / small


def chance_of_a_random_price(rng: random.Random, count: int, step: int, trials: int = 500) -> float:
    """How often a price that no row holds passes, in replies that quote none, one or two of the rows."""
    prices = range(10_000, 500_000 if count < 500 else 2_000_000, step)
    passed = 0
    for trial in range(trials):
        if trial % 25 == 0:
            held = rng.choices(prices, k=count)
            rows = [{"ref": f"P{n}", "precio": price, "stock": rng.randrange(50)} for n, price in enumerate(held)]
        while (price := rng.choice(prices)) in held:
            pass
        quoted = "".join(f"Hay uno a ${each}. " for each in rng.sample(held, trial % 3))
        reply = f"{quoted}Por 2 unidades son ${price}."
        verified = verify(reply, tool_inputs=[{"cantidad": 2}], tool_results=[rows], arithmetic=True)
        passed += verified.figures[-1].status != "invented"
    return passed / trials


def main() -> int:
    rng = random.Random(0)
    rows = make_rows(rng)
    reply = make_reply(rng, rows)
    print(f"first call, which compiles the grammar: {milliseconds(lambda: verify(reply)):.0f} ms")
    took = {}
    for name, (evidence, as_json) in shapes(rng, rows).items():
        took[name], parsing = in_turns(partial(verify, reply, tool_results=[evidence]), partial(json.loads, as_json))
        print(f"2 KB reply, {name}: {took[name]:.0f} ms, {took[name] / parsing:.1f} x json.loads of the rows")
    print(f"the reply alone: {milliseconds(lambda: verify(reply), 15):.1f} ms")
    print(f"the reply alone, streamed by character: {milliseconds(lambda: stream(reply), 15):.0f} ms")
    hundred = rows[:100]
    of_a_hundred = make_reply(rng, hundred)
    strict = partial(verify, of_a_hundred, tool_results=[hundred])
    strict_ms, shop_ms = in_turns(strict, partial(strict, arithmetic=True))
    print(f"100 rows: {strict_ms:.1f} ms, and {shop_ms / strict_ms:.1f} x that with arithmetic")
    strict_ms, shop_ms = in_turns(*(partial(reply_under, Protector(name), of_a_hundred, hundred) for name in POLICIES))
    print(f"100 rows under `assistant`: {strict_ms:.1f} ms, and {shop_ms / strict_ms:.1f} x that under `shop`")
    chances = {(n, step): chance_of_a_random_price(rng, n, step) for n in (10, 100, 1000) for step in (100, 1000)}
    for (count, step), chance in chances.items():
        print(f"a random multiple of {step:,} against {count:,} rows passes: {chance:.1%}")
    worst = max(growth(run, unit, size) for unit in HOSTILE for run, size in ((verify, 2000), (stream, 600)))
    worst = max(worst, *(growth(against_itself, unit, 2000) for unit in HOSTILE))
    print(f"hostile text, 4 x as long: at worst {worst:.1f} x the time")
    misses_a_shop_target = shop_ms > MOST_FOR_ARITHMETIC * strict_ms or max(chances.values()) >= MOST_CHANCE
    return int(took[TARGET] >= TARGET_MS or worst > WORST_GROWTH or misses_a_shop_target)


if __name__ == "__main__":
    sys.exit(main())
