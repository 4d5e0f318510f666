"""Removes a model's `<think>` blocks from a text that may arrive in pieces."""

import regex

_LONGEST_CODE = 2000
"""How far past a tag the backticks that close its code span may stand."""

_TAG = r"< (?P<closing>/)? think(?:ing)? [ ]? >"
_IN_ANSWER = regex.compile(rf"{_TAG} | (?P<ticks>`+) | (?P<newline>\n)", regex.VERBOSE | regex.IGNORECASE)
# Reasoning that quotes a tag, as in `</think>`, goes on.
_IN_REASONING = regex.compile(rf"(?P<quoted> ` </?think(?:ing)?> ` ) | {_TAG}", regex.VERBOSE | regex.IGNORECASE)
_TICKS_OR_NEWLINE = regex.compile(r"`+|\n")
_FENCE = 3


class ReasoningFilter:
    """A block that never closes runs to the end. A tag inside a closed code span or fence is text.

    A `</think>` with no opening tag says that all before it was reasoning. That can be dropped only if the text
    comes `whole`; a stream has shown it already, and loses just the tag.
    """

    def __init__(self, *, starts_in_reasoning: bool = False, whole: bool = False) -> None:
        self._whole = whole
        self._depth = int(starts_in_reasoning)
        self._may_repeat_opening = starts_in_reasoning
        self._held = ""
        self._open_ticks = 0
        self._answer = _Answer(after_reasoning=starts_in_reasoning)

    def feed(self, chunk: str, *, last: bool = False) -> str:
        text, at = self._held + chunk, 0
        while at < len(text):
            step = self._skip_reasoning if self._depth else self._read_answer
            at, waits = step(text, at, last)
            if waits:
                break
        self._held = text[at:]
        return self._answer.release(last)

    def _skip_reasoning(self, text: str, at: int, last: bool) -> tuple[int, bool]:
        """Returns where to go on from, and whether that needs more text."""
        found = _search(_IN_REASONING, text, at, last)
        start = found.start() if found else len(text)
        if text[at:start].strip():
            self._may_repeat_opening = False
        if not found or found.partial:
            return start, True
        if not found["quoted"]:
            self._depth += -1 if found["closing"] else 0 if self._may_repeat_opening else 1
        self._may_repeat_opening = False
        return found.end(), False

    def _read_answer(self, text: str, at: int, last: bool) -> tuple[int, bool]:
        found = _search(_IN_ANSWER, text, at, last)
        start = found.start() if found else len(text)
        self._answer.write(text[at:start])
        if not found or found.partial or (found["ticks"] and found.end() == len(text) and not last):
            return start, True
        if found["ticks"] or found["newline"]:
            self._track_code(found[0])
        elif (is_code := self._is_code(text, found.end(), last)) is None:
            return start, True
        elif not is_code:
            self._drop_tag(closing=bool(found["closing"]))
            return found.end(), False
        self._answer.write(found[0])
        return found.end(), False

    def _track_code(self, mark: str) -> None:
        if mark == "\n":
            self._open_ticks *= self._open_ticks >= _FENCE
        elif self._open_ticks in (0, len(mark)):
            self._open_ticks = len(mark) - self._open_ticks

    def _is_code(self, text: str, at: int, last: bool) -> bool | None:
        """None while it cannot be told. A stray backtick must not turn reasoning into text."""
        if not self._open_ticks:
            return False
        end = at + _LONGEST_CODE
        for mark in _TICKS_OR_NEWLINE.finditer(text, at, end):
            if mark[0] == "\n":
                if self._open_ticks < _FENCE:
                    return False
            elif len(mark[0]) == self._open_ticks and (last or mark.end() < len(text)):
                return True
        return False if last or len(text) > end else None

    def _drop_tag(self, *, closing: bool) -> None:
        self._open_ticks = 0
        if closing and self._whole:
            self._answer = _Answer(after_reasoning=True)
        self._answer.after_reasoning()
        self._depth = int(not closing)


def _search(pattern: regex.Pattern[str], text: str, at: int, last: bool) -> regex.Match[str] | None:
    found = pattern.search(text, at, partial=not last)
    if found and not last and not found.partial and text[found.start() - 1 : found.start()] == "`":
        # `regex` prefers a whole match to an earlier partial one, such as a quoted tag that lacks its last backtick.
        earlier = pattern.match(text, max(at, found.start() - 1), partial=True)
        return earlier or found
    return found


class _Answer:
    """The text that stays. The space on both sides of a removed block becomes one gap, or none at either end."""

    def __init__(self, *, after_reasoning: bool) -> None:
        self._ready: list[str] = []
        self._space: list[str] = []
        self._space_before_block = "" if after_reasoning else None
        self._has_text = False

    def write(self, text: str) -> None:
        body = text.strip()
        if not body:
            self._space.append(text)
            return
        start = len(text) - len(text.lstrip())
        self._space.append(text[:start])
        self._ready += self._gap() if self._has_text or self._space_before_block is None else "", body
        self._space, self._space_before_block, self._has_text = [text[start + len(body) :]], None, True

    def after_reasoning(self) -> None:
        self._space, self._space_before_block = [], self._gap()

    def release(self, last: bool) -> str:
        ready, self._ready = self._ready, []
        return "".join(ready + self._space if last and self._space_before_block is None else ready)

    def _gap(self) -> str:
        return max(self._space_before_block or "", "".join(self._space), key=lambda gap: (gap.count("\n"), len(gap)))
