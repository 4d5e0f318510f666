"""The pack beside stock Presidio on a part of training/corpus that no weight has seen. It prints no message.

python benchmarks/corpus.py dev|test
"""

import argparse
import math
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from accuracy import pack, stock
from presidio_analyzer import RecognizerResult

from presidio_co import Protector
from presidio_co.text.tokens import STAND_IN
from presidio_co.tuning.labelled import Example, Span
from presidio_co.tuning.scoring import Outcome, Rate, Scores, judge, score

sys.path.insert(0, str(Path(__file__).parent.parent))
from training.corpus import Message, dialogues_in

Z_95 = 1.96


def example_of(message: Message) -> Example:
    record = message.as_record()
    spans = (tuple(Span(**span) for span in record[group]) for group in ("pii", "keep", "either"))
    return Example("", message.text, message.contacts, *spans)


def in_conversations(policy: Mapping[str, Any], pattern: str) -> Iterator[Outcome]:
    """Each message as it first goes out, at the end of its history."""
    protector = Protector(policy)
    for dialogue in dialogues_in(pattern):
        history = []
        with protector.conversation() as chat:
            for message in dialogue:
                history.append((message.role, message.text))
                yield judge(example_of(message), replaced_in(message.text, chat.protect(history)[-1][1]))


def replaced_in(text: str, masked: str) -> list[RecognizerResult]:
    pieces = re.fullmatch("(.+?)".join(map(re.escape, STAND_IN.sub("\0", masked).split("\0"))), text, re.DOTALL)
    spans = [pieces.span(group + 1) for group in range(len(pieces.groups()))]
    return [RecognizerResult("", start, end, 1) for start, end in spans if not STAND_IN.fullmatch(text, start, end)]


def with_interval(rate: Rate) -> str:
    """Wilson's."""
    count = rate.total + Z_95**2
    middle = (rate.passed + Z_95**2 / 2) / count
    reach = Z_95 * math.sqrt(rate.passed * rate.failed / rate.total + Z_95**2 / 4) / count
    return f"{rate!s:>6} ({100 * (middle - reach):.1f} to {100 * (middle + reach):.1f}) {rate.passed}/{rate.total}"


def report(title: str, scores: Scores) -> None:
    print(f"{title}, {len(scores.outcomes)} messages")
    for name, rate in {"masked": scores.recall, "kept": scores.kept, "clean untouched": scores.untouched}.items():
        print(f"  {name:16}{with_interval(rate)}")
    print("  by type:", ", ".join(f"{label} {rate.passed}/{rate.total}" for label, rate in scores.recall_of.items()))
    print("  by kind:", ", ".join(f"{label} {rate.passed}/{rate.total}" for label, rate in scores.kept_of.items()))


def report_calibration(examples: list[Example]) -> None:
    """Of the tagger's own spans at each score, how many cover personal data."""
    protector, rates = Protector({"defaults": {"threshold": 0.2}}), [[0, 0] for _ in range(4)]
    for example in examples:
        for found in protector.analyze(example.text, contacts=example.contacts):
            outcome = judge(example, [found])
            if found.analysis_explanation.pattern_name == "tagger" and (outcome.right or outcome.false_alarms):
                counts = rates[min(round(found.score * 100) // 20 - 1, 3)]
                counts[:] = counts[0] + len(outcome.right), counts[1] + 1
    for fifth, counts in enumerate(rates, 1):
        print(f"tagger's scores from {fifth / 5}: {with_interval(Rate(*counts))} are personal")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=["dev", "test"])
    part = parser.parse_args().part
    maskers = {"default": pack("default"), "tagger: false": pack({"tagger": False}), "stock": stock()}
    sets = {
        kind: [example_of(message) for (message,) in dialogues_in(f"{part}/{kind}-*")] for kind in ("chat", "abroad")
    }
    for kind, examples in sets.items():
        for name, mask in maskers.items():
            report(f"{kind}, {name}", score(mask, examples))
    for name, policy in {"default": {}, "spare_money": {"spare_money": True}}.items():
        report(f"dialogues, {name}", Scores(list(in_conversations(policy, f"{part}/dialogues-*"))))
    report_calibration(sets["chat"] + sets["abroad"])


if __name__ == "__main__":
    main()
