"""Removes a model's reasoning, such as a `<think>` block, from a text that may arrive in pieces."""

import regex

_LONGEST_CODE = 2000
"""How far past a tag the backticks that close its code span, or the tag that closes it, may stand."""

_TAG = r"""(?:
    < (?P<closing>/)? (?: seed: | mm: )? (?: (?P<name>think) (?:ing)? | (?P<name>reasoning|thought) )
      (?: :[a-z0-9_]{1,32} )? [ ]? >
  | \[ (?P<closing>/)? (?P<name>think) \]
  | ◁ (?P<closing>/)? (?P<name>think) ▷
  | <\| (?: begin | start | (?P<closing>end) ) _ (?: of_ )? (?P<name>thought|thinking) \|>
  | <\| (?P<name>channel) \|> (?: analysis | (?P<closing>final) ) <\|message\|>
)"""
# What gpt-oss puts around its channels.
_FRAME = r"(?P<frame> <\| (?: return | end ) \|> | <\|start\|>assistant )"
_FLAGS = regex.VERBOSE | regex.IGNORECASE
_ANY_TAG = regex.compile(_TAG, _FLAGS)
_IN_ANSWER = regex.compile(rf"{_TAG} | {_FRAME} | (?P<ticks>`+) | (?P<newline>\n)", _FLAGS)
# Reasoning that quotes a tag, as in `</think>`, goes on.
_IN_REASONING = regex.compile(rf"(?P<quoted> ` {_TAG} ` ) | {_TAG}", _FLAGS)
# Two characters before a tag, a NUL for the tag, and two after it.
_QUOTED = regex.compile(r"""["'«“‘(]\0[\"'»”’)\\]""")
_IN_A_SENTENCE = regex.compile(r"""[\p{L},] \0(?: [\p{Ll}(]|[.,;:?!)"])""")
_TICKS_OR_NEWLINE = regex.compile(r"`+|\n")
_FENCE = 3


class ReasoningFilter:
    """A block that never closes runs to the end. A tag in closed code, in quotes or used as a word is text.

    A `</think>` with no opening tag says that all before it was reasoning. That can be dropped only if the text
    comes `whole`; a stream has shown it already, and loses just the tag.
    """

    def __init__(self, *, starts_in_reasoning: bool = False, whole: bool = False) -> None:
        self._whole = whole
        self._depth = int(starts_in_reasoning)
        self._may_repeat_opening = starts_in_reasoning
        self._held = self._behind = ""
        self._name: str | None = None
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
        name = found["name"].lower()
        if name == "channel" and self._name in (None, name):  # Channels follow one another, and never nest.
            self._depth = int(not found["closing"])
        elif not found["quoted"] and self._name in (None, name):
            self._depth += -1 if found["closing"] else 0 if self._may_repeat_opening else 1
        self._may_repeat_opening = False
        return found.end(), False

    def _read_answer(self, text: str, at: int, last: bool) -> tuple[int, bool]:
        found = _search(_IN_ANSWER, text, at, last)
        start = found.start() if found else len(text)
        self._write(text[at:start])
        if not found or found.partial or (found["ticks"] and found.end() == len(text) and not last):
            return start, True
        if found["ticks"] or found["newline"]:
            self._track_code(found[0])
        elif (is_text := self._is_text(text, found, last)) is None:
            return start, True
        elif not is_text:
            if not found["frame"]:
                self._drop_tag(found["name"].lower(), closing=bool(found["closing"]))
            return found.end(), False
        self._write(found[0])
        return found.end(), False

    def _write(self, text: str) -> None:
        self._behind = (self._behind + text[-2:])[-2:]
        self._answer.write(text)

    def _is_text(self, text: str, tag: regex.Match[str], last: bool) -> bool | None:
        """None while it cannot be told."""
        if (is_code := self._is_code(text, tag.end(), last)) is not False:
            return is_code
        if not self._behind:
            return False
        if tag.end() + 2 > len(text) and not last:
            return None
        around = f"{self._behind}\0{text[tag.end() : tag.end() + 2]}"
        if _QUOTED.search(around):
            return True
        if not _IN_A_SENTENCE.match(around):
            return False
        return True if tag["closing"] or tag["frame"] else _stays_unclosed(text, tag.end(), last)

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

    def _drop_tag(self, name: str, *, closing: bool) -> None:
        self._open_ticks, self._behind, self._name = 0, "", name
        if closing and self._whole:
            self._answer = _Answer(after_reasoning=True)
        self._answer.after_reasoning()
        self._depth = int(not closing)


def _stays_unclosed(text: str, at: int, last: bool) -> bool | None:
    """Whether no tag closes this one, other than one that is itself a word of a sentence."""
    end = at + _LONGEST_CODE
    for tag in _ANY_TAG.finditer(text, at, end):
        if tag.end() + 2 > len(text) and not last:
            return None
        if tag["closing"]:
            return bool(_IN_A_SENTENCE.match(f"{text[tag.start() - 2 : tag.start()]}\0{text[tag.end() :][:2]}"))
    return True if last or len(text) >= end else None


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
