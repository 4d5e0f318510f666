"""Restores a tool's arguments while they arrive."""

import json
import re
from contextlib import suppress

from presidio_co.conversation.restoring import Restorer

_IN_A_STRING = re.compile(r'(?:[^"\\]++|\\.)*+', re.DOTALL)
_MARK = re.compile(r'["{}\[\],:]')


class ArgumentsStream:
    """Holds back each string of a JSON object until it closes, and anything else until the end."""

    def __init__(self, restorer: Restorer, *, is_json: bool) -> None:
        self._restorer = restorer
        self._is_json = None if is_json else False
        self._held: list[str] = []
        self._open: list[str] = []
        self._at_a_key = self._in_a_string = False
        self._backslash = ""

    def feed(self, piece: str, *, last: bool = False) -> str:
        if self._is_json is None and piece.strip():
            self._is_json, piece = piece.lstrip().startswith("{"), self._take() + piece
        if not self._is_json:
            self._held.append(piece)
            return str(self._restorer.restore(self._take())) if last else ""
        ready = self._read(self._backslash + piece)
        # A string that the model never closed.
        return ready + self._restored(self._take() + '"')[:-1] + self._backslash if last and self._held else ready

    def _read(self, text: str) -> str:
        ready, at, self._backslash = [], 0, ""
        while at < len(text):
            if self._in_a_string:
                end = _IN_A_STRING.match(text, at).end()  # type: ignore[union-attr]
                self._held.append(text[at:end])
                if text[end : end + 1] != '"':
                    self._backslash = text[end:]
                    break
                ready.append(self._restored(self._take() + '"'))
                self._in_a_string, at = False, end + 1
            elif mark := _MARK.search(text, at):
                ready.append(text[at : mark.start()] + self._step(mark[0]))
                at = mark.end()
            else:
                ready.append(text[at:])
                break
        return "".join(ready)

    def _step(self, mark: str) -> str:
        if mark == '"':
            self._in_a_string, self._held = True, [mark]
            return ""
        if mark in "{[":
            self._open.append(mark)
        elif mark in "}]":
            del self._open[-1:]
        self._at_a_key = mark in "{," and self._open[-1:] == ["{"]
        return mark

    def _restored(self, string: str) -> str:
        with suppress(ValueError):
            before = json.loads(string, strict=False)
            (after,) = self._restorer.restore({before: None} if self._at_a_key else [before])
            return string if after == before else json.dumps(after, ensure_ascii=False)
        return string

    def _take(self) -> str:
        held, self._held = "".join(self._held), []
        return held
