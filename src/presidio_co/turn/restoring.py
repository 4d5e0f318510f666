"""Puts values back in place of their tokens."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from presidio_co.limits import check_depth, check_text
from presidio_co.text.tokens import TOKEN
from presidio_co.turn.mentions import LONGEST_MENTION, PREFIXES, Mention, find_mentions, prefix_of, unfinished_mention

_JSON_STRING = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*:)?', re.DOTALL)
_LOOKBEHIND = 3


class Restorer:
    """Restores what `lookup` knows, in one pass, so a restored value is never read as a token.

    With `exact`, only tokens spelled as they were issued count. That suits text that no model has rewritten, where
    `tel_1` is more likely a column than a token.
    """

    def __init__(self, lookup: Callable[[str], str | None], *, exact: bool = False) -> None:
        self._lookup = lookup
        self._exact = exact
        self.restored = 0
        self.unknown = 0
        """How many tokens were left because they have no value."""

    def restore(self, value: Any, depth: int = 0) -> Any:
        """Text, nested records or JSON in a string, which stays valid and keeps its layout."""
        if isinstance(value, str):
            check_text(value)
            if not _is_json(value):
                return self.text(value)
            return _JSON_STRING.sub(lambda string: self._json_string(string, depth), value)
        if isinstance(value, Mapping):
            check_depth(depth + 1)
            return {self._key(key): self.restore(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list | tuple | set | frozenset):
            check_depth(depth + 1)
            items = [self.restore(item, depth + 1) for item in value]
            return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
        return value

    def text(self, text: str) -> str:
        """Plain text, even if it looks like JSON."""
        return self._replace(text, _exact_mentions(text) if self._exact else find_mentions(text))

    def _key(self, key: Any) -> Any:
        return self._replace(key, _exact_mentions(key)) if isinstance(key, str) else key

    def _json_string(self, string: re.Match[str], depth: int) -> str:
        before, colon = json.loads(string[1], strict=False), string[2] or ""
        after = self._key(before) if colon else self.restore(before, depth + 1)
        return string[0] if after == before else json.dumps(after, ensure_ascii=False) + colon

    def _replace(self, text: str, mentions: Iterable[Mention]) -> str:
        pieces: list[str] = []
        position = 0
        for start, end, prefix, token in mentions:
            if (value := self._lookup(token)) is not None:
                pieces += text[position:start], value
                position = end
                self.restored += 1
            elif prefix in PREFIXES or text[start:end] == token:
                self.unknown += 1
        return "".join(pieces) + text[position:]


class TokenStream:
    """Replaces tokens in a text that arrives in pieces. It holds back only what could still become one of them."""

    def __init__(self, replacements: Mapping[str, str]) -> None:
        self._replacements = replacements
        self._unfinished = unfinished_mention(replacements)
        self._behind = self.held = ""

    def feed(self, chunk: str, *, last: bool = False) -> str:
        if not self._replacements:
            return chunk
        text, position = self._behind + self.held + chunk, len(self._behind)
        unfinished = self._unfinished.search(text, max(position, len(text) - LONGEST_MENTION), partial=True)
        decided = unfinished.start() if unfinished and not last else len(text)
        pieces: list[str] = []
        for start, end, _, token in find_mentions(text, position):
            if start < decided and token in self._replacements:
                pieces += text[position:start], self._replacements[token]
                position = end
        decided = max(decided, position)
        self._behind, self.held = text[max(0, decided - _LOOKBEHIND) : decided], text[decided:]
        return "".join(pieces) + text[position:decided]


def _exact_mentions(text: str) -> Iterator[Mention]:
    return (Mention(*found.span(), prefix_of(found[0]), found[0]) for found in TOKEN.finditer(text))


def _is_json(text: str) -> bool:
    if not text.lstrip().startswith(("{", "[")):
        return False
    try:
        json.loads(text, strict=False, parse_int=str)
    except RecursionError:
        check_depth(len(text))
    except ValueError:
        return False
    return True
