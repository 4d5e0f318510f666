"""Messages a second on one core, the pack beside stock Presidio. It needs es_core_news_md.

python benchmarks/speed.py
"""

import json
import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"

from presidio_anonymizer import AnonymizerEngine
from stock import stock_analyzer, through

from presidio_co import Protector, install

CHAT = Path(__file__).parent.parent / "tests" / "data" / "chat.jsonl"
LAPS = 7

System = Callable[[list[str]], object]


def one_at_a_time(call: Callable[[str], object]) -> System:
    return lambda texts: [call(text) for text in texts]


def in_stock_engines(policy: str) -> System:
    analyzer, anonymizer = stock_analyzer(model=False), AnonymizerEngine()
    operators = install(analyzer, anonymizer, policy)
    return one_at_a_time(lambda text: anonymizer.anonymize(text, analyzer.analyze(text, "es"), operators))


def main() -> None:
    health = Protector("health")
    systems: dict[str, System] = {
        "stock": one_at_a_time(through(stock_analyzer())),
        "stock, no model": one_at_a_time(through(stock_analyzer(model=False))),
        "default": one_at_a_time(Protector("default").anonymize),
        "default, tagger: false": one_at_a_time(Protector({"tagger": False}).anonymize),
        "sales": one_at_a_time(Protector("sales").anonymize),
        "default, in stock engines": in_stock_engines("default"),
        "sales, in stock engines": in_stock_engines("sales"),
        "health, in batches": lambda texts: list(health.anonymize_batch(texts)),
        "health, one at a time": one_at_a_time(health.anonymize),
    }
    messages = [json.loads(line)["text"] for line in CHAT.read_text("utf-8").splitlines()]
    rates: dict[str, list[float]] = {name: [] for name in systems}
    # Systems take turns, so that a busy moment slows them alike. No text comes twice. The first lap warms up.
    for lap in range(LAPS + 1):
        texts = [message + " ok" * (lap + 1) for message in messages]
        for name, system in systems.items():
            started = time.process_time()
            system(texts)
            rates[name].append(len(texts) / (time.process_time() - started))
    rate = {name: statistics.median(laps[1:]) for name, laps in rates.items()}
    print(f"{'':28}{'messages/s':>12}{'x stock':>10}{'x no model':>12}")
    for name in systems:
        print(
            f"{name:28}{rate[name]:12.0f}{rate[name] / rate['stock']:10.1f}{rate[name] / rate['stock, no model']:12.1f}"
        )


if __name__ == "__main__":
    main()
