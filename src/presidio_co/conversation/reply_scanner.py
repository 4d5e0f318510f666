"""Masks the personal data that a model writes by itself, in a reply that may arrive in pieces."""

import json
import re
from collections.abc import Mapping, Sequence

from presidio_co.conversation.mentions import prefix_of
from presidio_co.entities import type_of
from presidio_co.masking.edits import edited, moved
from presidio_co.masking.field import Field
from presidio_co.masking.json_text import end_of_value
from presidio_co.masking.tenant import Profile
from presidio_co.numeric_guard.json_replies import JsonTracker
from presidio_co.recognizers.names.directory import Directory

_LONGEST_SENTENCE = 600
_CONTEXT = 200
# No value goes on past these. One does past `Cra.`, `Sra.` and a line that ends in a digit, a comma or a sign.
_SENTENCE_END = re.compile(r"(?:[!?]|(?<=[^\W\d_]{6})\.|(?<=[\]»)])\.|\.(?=\n)|\n(?=\n))\s")
_JSON_START = re.compile(r"[\s\ufeff]*(?:```\s*(?:json)?\s*)?(?=[{\[])", re.IGNORECASE)


class ReplyScanner:
    """Releases prose a sentence at a time and JSON once it is whole, wherever the pieces were cut."""

    def __init__(self, profile: Profile, directories: Sequence[Directory], issued: Mapping[str, str]) -> None:
        self._tokens = _IssuedTokens(profile)
        self._scope = profile.scope(directories, self._tokens)
        self._scope.masks_blocked = True
        self.tally = self._scope.tally
        self._json: JsonTracker | None = JsonTracker()
        self._opening: list[str] = []
        self._behind = self._held = ""
        self.use(issued)

    def use(self, issued: Mapping[str, str]) -> None:
        self._tokens.use(issued)

    def feed(self, chunk: str, *, last: bool = False) -> str:
        if self._json is None:
            return self._prose(chunk, last)
        self._json.advance(chunk)
        self._opening.append(chunk)
        if self._json.may_be_json and not last:
            return ""
        text, self._json = "".join(self._opening), None
        start, end = _json_in(text)
        value = text[start:end]
        masked = edited(value, self._scope.mask([Field(value)])[0]) if value else ""
        return text[:start] + masked + self._prose(text[end:], last)

    def _prose(self, chunk: str, last: bool) -> str:
        text, at, ready = self._held + chunk, 0, []
        while at < len(text):
            limit = at + _LONGEST_SENTENCE + _CONTEXT
            if found := _SENTENCE_END.search(text[at:limit]):
                seen = cut = at + found.end()
            elif len(text) > limit:
                seen, cut = limit, limit - _CONTEXT
            elif last:
                seen = cut = len(text)
            else:
                break
            masked, length = self._masked(text[at:seen], cut - at)
            ready.append(masked)
            at += length
        self._held = text[at:]
        return "".join(ready)

    def _masked(self, text: str, cut: int) -> tuple[str, int]:
        """The text up to the cut, or to the end of a value that crosses it, and how long that was."""
        behind = len(self._behind)
        field = Field(self._behind + text, window=(behind, behind + len(text)))
        edits = moved(self._scope.mask([field])[0], -behind)
        edits = [edit for edit in edits if edit.start < cut]
        length = max([cut, *(edit.end for edit in edits)])
        self._behind = (self._behind + text[:length])[-_CONTEXT:]
        return edited(text[:length], edits), length


def _json_in(text: str) -> tuple[int, int]:
    """Where the object or array that opens the text is, if one does."""
    opening = _JSON_START.match(text)
    try:
        return (opening.end(), end_of_value(text, opening.end())) if opening else (0, 0)
    except json.JSONDecodeError:
        return 0, 0


class _IssuedTokens:
    """Issues nothing, or the value would be restored. One that has no token yet gets its type's label."""

    def __init__(self, profile: Profile) -> None:
        self._types = {type_of(name).prefix: type_of(name) for name in profile.treatments}
        self._labels = {
            type_of(name).prefix: each.policy.label or type_of(name).label
            for name, each in reversed(profile.treatments.items())
        }
        self._tokens: dict[str, str] = {}

    def use(self, issued: Mapping[str, str]) -> None:
        kinds = ((token, value, self._types.get(prefix_of(token))) for token, value in issued.items())
        self._tokens = {kind.identity_of(value): token for token, value, kind in kinds if kind}

    def issue(self, prefix: str, identity: str, value: str) -> str:
        return self._tokens.get(self._types[prefix].identity_of(value), self._labels[prefix])

    def reserve(self, token: str) -> None:
        pass

    def lookup(self, token: str) -> str | None:
        return None
