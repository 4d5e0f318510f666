"""The pack beside stock Presidio on labelled messages, in the format of docs/tuning.md.

python benchmarks/accuracy.py tests/data/chat.jsonl --policy default --policy health
"""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from stock import stock_analyzer  # First, since it turns Presidio's network look-up off.

# isort: split
from presidio_analyzer import PatternRecognizer, RecognizerResult

from presidio_co import PresidioCoError, Protector
from presidio_co.tuning.labelled import read_labelled
from presidio_co.tuning.scoring import Mask, Rate, Scores, score


def pack(policy: str | Mapping[str, Any]) -> Mask:
    protector = Protector(policy)
    return lambda text, contacts: protector.analyze(text, contacts=contacts)


def stock() -> Mask:
    analyzer = stock_analyzer()

    def mask(text: str, contacts: Sequence[str]) -> list[RecognizerResult]:
        """Stock Presidio gets the contacts too, as a deny list of each name and its longer parts."""
        names = [*contacts, *(part for name in contacts for part in name.split() if len(part) >= 4)]
        deny_lists = [PatternRecognizer("PERSON", deny_list=names, supported_language="es")] if names else []
        return analyzer.analyze(text, "es", ad_hoc_recognizers=deny_lists)

    return mask


def rates(scores: Scores) -> dict[str, Rate]:
    return (
        scores.overall()
        | {f"Recall of {label}": rate for label, rate in scores.recall_of.items()}
        | {f"Kept: {kind}": rate for kind, rate in scores.kept_of.items()}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--policy", action="append", help="repeatable; by default, `default`")
    args = parser.parse_args()
    try:
        files = {path: read_labelled(path) for path in args.files}
        maskers = {policy: pack(policy) for policy in args.policy or ["default"]} | {"stock Presidio": stock()}
    except (PresidioCoError, OSError) as error:
        parser.exit(1, f"error: {error}\n")
    for path, examples in files.items():
        columns = [rates(score(mask, examples)) for mask in maskers.values()]
        print(f"{path}: {len(examples)} messages")
        print(" " * 26, *(f"{name:>20}" for name in maskers))
        for row in columns[0]:
            figures = (column[row] for column in columns)
            print(f"{row:26}", *(f"{rate!s:>8} {f'{rate.passed}/{rate.total}':>11}" for rate in figures))
        print()


if __name__ == "__main__":
    main()
