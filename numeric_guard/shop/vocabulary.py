"""The words that tell what a number is about."""

import functools
import re
from importlib import resources
from typing import Any, Final

import yaml

from presidio_co.numeric_guard.language import any_of
from presidio_co.text.folding import fold

_WORD: Final = re.compile(r"[a-z][a-z0-9]*")


def words_in(text: str) -> list[str]:
    return _WORD.findall(fold(text))


@functools.cache
def listed(name: str) -> frozenset[str]:
    return frozenset(_lists()[name])


@functools.cache
def phrase(name: str, followed_by: str = "") -> re.Pattern[str]:
    """Finds any whole entry of a list, in text without accents."""
    return re.compile(rf"(?<![a-z]){any_of(listed(name))}(?![a-z]){followed_by}")


def number_for(name: str, entry: str) -> float:
    return float(_lists()[name][entry])


@functools.cache
def minutes_by_unit() -> dict[str, float]:
    return {unit: float(minutes) for minutes, units in _lists()["duration"].items() for unit in units}


@functools.cache
def _lists() -> dict[str, Any]:
    source = resources.files(__package__).joinpath("words.yaml").read_text(encoding="utf-8")
    return dict(yaml.load(source, Loader=yaml.BaseLoader))
