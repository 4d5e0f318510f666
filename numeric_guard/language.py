"""The words of a reply's language, and patterns built from them."""

import functools
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from importlib import resources
from typing import Any

import regex
import yaml

from presidio_co.errors import InputError

LANGUAGES = ("es", "en", "da", "de")

LETTER = r"[\p{L}\p{M}]"
# A space, with the markdown emphasis that may close before it or open after it.
GAP = r"(?:[*_]{0,3}[ ]{1,2}[*_]{0,3})"

_PLACEHOLDER = regex.compile(r"(?<![?P])<([a-z_]+)>")


@dataclass(frozen=True, eq=False, repr=False)
class Language:
    code: str
    decimal_mark: str
    bare_subjects: bool  # a plural may open a clause, so it need not be what the number counts: "in 2025 orders rose"
    units_first: bool  # 25 is "five and twenty"
    capital_nouns: bool
    words: Mapping[str, frozenset[str]]
    numbers: Mapping[str, Decimal]
    exponents: Mapping[str, int]
    _patterns: dict[tuple[str, int], regex.Pattern[str]] = field(default_factory=dict)

    def pattern(self, template: str, flags: int = 0) -> regex.Pattern[str]:
        """A verbose pattern in which `<month>` stands for any whole word of the list `month`."""
        key = template, flags
        if key not in self._patterns:
            source = _PLACEHOLDER.sub(lambda name: _whole(self.words[name[1]]), template)
            self._patterns[key] = regex.compile(source, regex.VERBOSE | flags)
        return self._patterns[key]


def language_code(tag: str) -> str:
    """`es` for `es`, `es-CO` or `ES_co`."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0] if isinstance(tag, str) else None
    if code is None or code not in LANGUAGES:
        named = f" {tag!r}" if code and code.isalpha() and len(code) <= 3 else ""
        raise InputError(f"the numeric guard does not know the language{named}; use one of: {', '.join(LANGUAGES)}")
    return code


def load_language(tag: str) -> Language:
    return _load(language_code(tag))


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, the longest first."""
    ordered = sorted(words, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(regex.escape, ordered))})" if ordered else "(?!)"


def _whole(words: frozenset[str]) -> str:
    not_inside_a_word = f"(?:(?<!{LETTER})|(?!{LETTER}))"
    return f"(?:{not_inside_a_word}{any_of(words)}{not_inside_a_word})"


@functools.cache
def _load(code: str) -> Language:
    common, own = _read("common"), _read(code)
    decimal_mark, traits = own.pop("decimal_mark"), own.pop("traits")
    words = {
        name: frozenset(form for word in [*common.get(name, ()), *own.get(name, ())] for form in _spellings(word))
        for name in common | own
    }
    return Language(
        code=code,
        decimal_mark=decimal_mark,
        bare_subjects="bare subjects" in traits,
        units_first="units first" in traits,
        capital_nouns="capital nouns" in traits,
        words=words | {"dot": frozenset("." if "ordinal dot" in traits else "")},
        numbers={form: Decimal(value) for word, value in own["number"].items() for form in _spellings(word)},
        exponents={
            form: int(exponent)
            for word, exponent in (own["scale"] | own["short_scale"]).items()
            for form in _spellings(word)
        },
    )


def _read(name: str) -> dict[str, Any]:
    source = resources.files(__package__).joinpath(f"{name}.yaml").read_text(encoding="utf-8")
    # The base loader makes only strings, so that `no` and `on` stay words.
    return dict(yaml.load(source, Loader=yaml.BaseLoader))


def _spellings(word: str) -> set[str]:
    decomposed = unicodedata.normalize("NFD", word)
    return {word, decomposed, "".join(char for char in decomposed if not unicodedata.combining(char))}
