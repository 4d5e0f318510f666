"""Reads the word lists in `data/`: folded entries between commas and line breaks, `#` comments, `[sections]`."""

from collections import defaultdict
from functools import cache
from importlib.resources import files


@cache
def sections(name: str) -> dict[str, frozenset[str]]:
    found: dict[str, list[str]] = {"": []}
    entries = found[""]
    for line in files("presidio_co.recognizers.data").joinpath(f"{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            entries = found.setdefault(line.strip("[]"), [])
        elif not line.startswith("#"):
            entries.extend(filter(None, map(str.strip, line.split(","))))
    return {section: frozenset(entries) for section, entries in found.items()}


def word_list(*names: str) -> frozenset[str]:
    return frozenset().union(*(entries for name in names for entries in sections(name).values()))


def any_of(phrases: frozenset[str]) -> str:
    """A pattern for a short list of phrases that prefers the longest."""
    rests = defaultdict(list)
    for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase)):
        rests[phrase[0]].append(phrase[1:].replace(" ", r"[ .]{1,2}"))
    # `re` tries alternatives one by one, so those that share a first letter are grouped.
    return "(?:" + "|".join([f"{first}(?:{'|'.join(rest)})" for first, rest in rests.items()]) + ")"


def first_words(phrases: frozenset[str]) -> frozenset[str]:
    return frozenset(phrase.partition(" ")[0] for phrase in phrases)
