"""Finds our tokens in a text, however a model or a customer spelled them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from presidio_co.entities import TYPES
from presidio_co.text.tokens import CONTACT_PREFIX, LITERAL

PREFIXES = frozenset({LITERAL, *(kind.prefix for kind in TYPES.values())})
LONGEST_MENTION = 200

_ACCENTED = dict(zip("AEIOU", "ÁÉÍÓÚ", strict=True))
_PLAIN = str.maketrans("ÁÉÍÓÚ -", "AEIOU__", "\\")

_OPEN = r"(?: [\[［【] | (?i: &\#0?91; | &\#x5b; | &lbrack; | &lsqb; | %5b ) )"
_CLOSE = r"(?: [\]］】] | (?i: &\#0?93; | &\#x5d; | &rbrack; | &rsqb; | %5d ) )"
_ALNUM = r"[^\W_]"
_NAME = r"[A-Za-z] (?: [A-Za-zÁÉÍÓÚáéíóú0-9] | \\?_ ){0,63}"
_NUMBER = r"(?P<number> [0-9]{1,12} )"
_CORE = rf"(?P<prefix> {_NAME} ) \\?_ {_NUMBER}"
# Capitals only: `[Doc 1]` is how a model cites a source.
_SPACED_NAMES = "|".join(prefix.replace("_", "[ _]") for prefix in sorted(PREFIXES - {CONTACT_PREFIX}))
_INSIDE = rf"[ ]? (?: {_CORE} | (?P<prefix> {_SPACED_NAMES} ) [ -] {_NUMBER} ) [ ]?"
_WORD_START = rf"(?<! {_ALNUM} | {_ALNUM} \\?_ )"
_DASH = r"\\?[-‐‑–]"

_MENTION = regex.compile(
    rf"""
      \\\[ {_INSIDE} \\\]
    | {_OPEN} {_INSIDE} {_CLOSE}
    | {_WORD_START} {_CORE} (?! (?: \\?_ )? {_ALNUM} )
    | (?<! {_ALNUM} ) [Cc] {_DASH} {_NUMBER} (?! {_ALNUM} | \.[0-9] )
    """,
    regex.VERBOSE,
)
_ANY_MENTION_HOLDS = regex.compile(r"_[0-9]|[Cc]\\?[-‐‑–][0-9]|[A-Z][ -][0-9]")


class Mention(NamedTuple):
    start: int
    end: int
    prefix: str
    token: str
    """As it would have been issued. Its number is kept digit for digit, so `[TEL_01]` is not `[TEL_1]`."""


def find_mentions(text: str, start: int = 0) -> Iterator[Mention]:
    if not _ANY_MENTION_HOLDS.search(text, start):
        return
    for found in _MENTION.finditer(text, start):
        if found["prefix"]:
            prefix = found["prefix"].upper().translate(_PLAIN)
            yield Mention(*found.span(), prefix, f"[{prefix}_{found['number']}]")
        else:
            yield Mention(*found.span(), CONTACT_PREFIX, f"{CONTACT_PREFIX}-{found['number']}")


def prefix_of(token: str) -> str:
    return token[1:].rpartition("_")[0] if token.startswith("[") else CONTACT_PREFIX


def unfinished_mention(tokens: Iterable[str]) -> regex.Pattern[str]:
    """Matches partially, and only so, where more text could still make or unmake a mention of one of these tokens."""
    return _unfinished_mention(frozenset(map(prefix_of, tokens)))


@lru_cache(maxsize=256)
def _unfinished_mention(prefixes: frozenset[str]) -> regex.Pattern[str]:
    starts = [rf"(?<! {_ALNUM} ) [Cc] {_DASH}"] if CONTACT_PREFIX in prefixes else []
    if names := "|".join(map(_any_spelling, prefixes - {CONTACT_PREFIX})):
        starts.append(rf"(?: (?: \\\[ | {_OPEN} ) [ ]? | {_WORD_START} ) (?i: {names} ) (?: \\?_ | [ -] )")
    ending = rf"(?: [ ]? (?: \\\] | {_CLOSE} ) | \\?_ {_ALNUM} | \.[0-9] )"
    return regex.compile(rf"(?: {'|'.join(starts) or '(?!)'} ) [0-9]{{1,12}} {ending} (?!)", regex.VERBOSE)


def _any_spelling(prefix: str) -> str:
    return "".join(r"(?:\\?_|[ ])" if char == "_" else f"[{char}{_ACCENTED.get(char, '')}]" for char in prefix)
