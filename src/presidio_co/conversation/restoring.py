"""Puts values back in place of their tokens."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from operator import itemgetter
from typing import Any

from presidio_co.conversation.dictation import as_written
from presidio_co.conversation.mentions import (
    LONGEST_MENTION,
    PREFIXES,
    Mention,
    find_mentions,
    prefix_of,
    unfinished_mention,
)
from presidio_co.limits import check_depth, check_restored, check_text
from presidio_co.masking.edits import Edit, edited
from presidio_co.masking.pieces import Rejoiner
from presidio_co.numeric_guard.json_replies import JsonTracker
from presidio_co.text.tokens import TOKEN

_JSON_STRING = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*:)?', re.DOTALL)
_LOOKBEHIND = 3


class Restorer:
    """Restores what `lookup` knows, in one pass, so a restored value is never read as a token."""

    def __init__(self, lookup: Callable[[str], str | None]) -> None:
        self._lookup = lookup
        self.restored = 0
        self.unknown = 0
        """How many tokens were left because they have no value."""
        self._length = 0

    def restore(self, value: Any, depth: int = 0) -> Any:
        """Text, nested records or JSON in a string, which stays valid and keeps its layout."""
        if isinstance(value, str):
            check_text(value)
            if not _is_json(value):
                return self._edited(value, self._edits(value, find_mentions(value), is_data=depth > 0))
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
        return self._edited(text, self._edits(text, find_mentions(text)))

    def exact_edits(self, text: str, start: int = 0, end: int | None = None) -> list[Edit]:
        """For the tokens that are spelled as they were issued. None is rejoined, so a file keeps its bytes."""
        found = TOKEN.finditer(text, start, len(text) if end is None else end)
        return self._edits(text, (Mention(*token.span(), "", token[0]) for token in found))

    def _edited(self, text: str, edits: list[Edit]) -> str:
        self._length = check_restored(self._length + sum(len(edit.new) for edit in edits))
        return edited(text, edits)

    def _key(self, key: Any) -> Any:
        return self._edited(key, self.exact_edits(key)) if isinstance(key, str) else key

    def _json_string(self, string: re.Match[str], depth: int) -> str:
        before, colon = json.loads(string[1], strict=False), string[2] or ""
        after = self._key(before) if colon else self.restore(before, depth + 1)
        return string[0] if after == before else json.dumps(after, ensure_ascii=False) + colon

    def _edits(self, text: str, mentions: Iterable[Mention], *, is_data: bool = False) -> list[Edit]:
        """Data is for a tool, which cannot dial a phone that was dictated in words."""
        edits: list[Edit] = []
        rejoiner = Rejoiner()
        for start, end, prefix, token in mentions:
            if (value := self._lookup(token)) is not None:
                rejoiner.between(text[edits[-1].end : start] if edits else "")
                edits.append(Edit(start, end, rejoiner.rest_of(prefix, as_written(token, value) if is_data else value)))
            elif prefix in PREFIXES or text[start:end] == token:
                self.unknown += 1
        self.restored += len(edits)
        return edits


class TokenStream:
    """Replaces tokens in a text that arrives in pieces. It holds back only what could still become one of them."""

    def __init__(self, replacements: Mapping[str, str]) -> None:
        self.use(replacements)
        self._behind = self.held = ""
        self._json, self._rejoiner = JsonTracker(), Rejoiner()
        self._read = self._length = 0
        self._shifts = [(0, 0)]

    def use(self, replacements: Mapping[str, str]) -> None:
        self._replacements = replacements
        self._unfinished = unfinished_mention(replacements)

    def feed(self, chunk: str, *, last: bool = False) -> str:
        if not self._replacements:
            return self._passed(chunk)
        text, position = self._behind + self.held + chunk, len(self._behind)
        unfinished = self._unfinished.search(text, max(position, len(text) - LONGEST_MENTION), partial=True)
        decided = unfinished.start() if unfinished and not last else len(text)
        pieces: list[str] = []
        for start, end, _, token in find_mentions(text, position):
            if start < decided and token in self._replacements:
                pieces += self._plain(text[position:start]), self._replaced(text[start:end], token)
                position = end
        decided = max(decided, position)
        self._behind, self.held = text[max(0, decided - _LOOKBEHIND) : decided], text[decided:]
        return "".join(pieces) + self._plain(text[position:decided])

    def moved(self, place: int) -> int:
        """Where a place in the text that came in is in the text that went out."""
        return place + self._shifts[bisect_right(self._shifts, place, key=itemgetter(0)) - 1][1]

    def _plain(self, text: str) -> str:
        self._rejoiner.between(text)
        return self._passed(text)

    def _passed(self, text: str) -> str:
        self._json.advance(text)
        self._read += len(text)
        return text

    def _replaced(self, mention: str, token: str) -> str:
        value = self._rejoiner.rest_of(prefix_of(token), self._replacements[token])
        if self._json.in_string:
            value = json.dumps(value, ensure_ascii=False)[1:-1]
        self._length = check_restored(self._length + len(value))
        self._passed(mention)
        self._shifts.append((self._read, self._shifts[-1][1] + len(value) - len(mention)))
        return value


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
