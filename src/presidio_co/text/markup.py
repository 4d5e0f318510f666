r"""Reads through HTML, logged JSON, percent-encoding and wrapped lines, with a way back to the offsets as written.

>>> Rendered(r'C&eacute;dula<br>"de": "Pe\u00f1a"').text
'Cédula\n"de": "Peña"'
>>> Rendered("dir=cra+15+%23+93-47&de=Pe%C3%B1a").text
'dir=cra 15 # 93-47&de=Peña'
"""

import html
import re
from bisect import bisect_left, bisect_right
from urllib.parse import unquote

from presidio_co.text import wrapping

_INLINE = "b|i|u|em|strong|span|code|small"
_BLOCKS = "br|p|div|li|ul|ol|tr|td|th|h[1-6]"
_HTML = rf"&(?:[a-z]{{2,8}}|#\d{{2,6}}|#x[\da-f]{{2,5}});|(?:</?(?:{_INLINE}|{_BLOCKS}) ?/?>)++"
_PERCENT = "%(?:25){0,2}"  # A link inside a link is encoded again.
_MORE = rf"(?:{_PERCENT}[89ab][\da-f])"
_ENCODED = (
    rf"{_PERCENT}(?:[cd][\da-f]{_MORE}|e[\da-f]{_MORE}{{2}}|f[0-4]{_MORE}{{3}}|[2-7ef][\da-f]|0[9ad]|c[19d]|d[13a])"
)
_PLUS = r"(?<=[\w,.#-])\+(?=[\w%#-])(?![\w.+]{0,40}@)"
_MARKUP = re.compile(
    rf"{_HTML}|(?-i:\\u)[\da-f]{{4}}|{_ENCODED}|{_PLUS}|(?P<break>(?=[ \r]{{0,2}}{wrapping.MAY_CUT}){wrapping.BREAK})",
    re.IGNORECASE | re.ASCII,
)
_MARKUP_IN_JSON = re.compile(rf"{_MARKUP.pattern}|(?-i:\\[\\nrt])", _MARKUP.flags)
"""Elsewhere `\\n` may be part of a Windows path or of a password."""
_MAY_HIDE = re.compile(rf"[&<\\]|%[\da-f]{{2}}|\+(?<=[\w,.#-]\+)|{wrapping.MAY_CUT}", _MARKUP.flags)
_PERCENTAGE = re.compile(r"(?<!\S)\d{1,3}%[^\s%]*(?!\S)")
_LONGEST_QUERY = 200
_JSON_KEY = re.compile(r'\w" ?: ?["{\[]')
_BLOCK = re.compile(rf"\b(?:{_BLOCKS})\b", re.IGNORECASE)
_ESCAPED = {"\\\\": "\\", "\\n": "\n", "\\r": "\r", "\\t": "\t"}


def may_hide_values(written: str) -> bool:
    return _MAY_HIDE.search(written) is not None


class Rendered:
    """Each entity, escape, run of plain tags or break within a value becomes one character."""

    def __init__(self, written: str) -> None:
        self._written = written
        self._positions: list[int] = []
        self._removed = [0]
        self.text = (_MARKUP_IN_JSON if _JSON_KEY.search(written) else _MARKUP).sub(self._render, written)

    def to_written(self, offset: int) -> int:
        return offset + self._removed[bisect_left(self._positions, offset)]

    def is_markup(self, start: int, end: int) -> bool:
        """Whether a span as written lies within one entity, escape or run of tags, or borrows the digits of `%20`."""
        index = bisect_right(self._positions, start, key=self.to_written) - 1
        if index < 0:
            return False
        first, last = self.to_written(self._positions[index]), self.to_written(self._positions[index] + 1)
        return end <= last or (first < start < last and self._written[first] == "%")

    def _render(self, markup: re.Match[str]) -> str:
        character = _character_of(markup)
        if len(character) != 1:
            return markup[0]
        self._positions.append(markup.start() - self._removed[-1])
        self._removed.append(self._removed[-1] + len(markup[0]) - 1)
        return character


def _character_of(markup: re.Match[str]) -> str:
    written = markup[0]
    if markup["break"]:
        return wrapping.read_break(markup.string, *markup.span()) or ""
    if written[0] in "%+":
        return _decoded(markup)
    if written[0] == "&":
        return html.unescape(written)
    if written[0] == "\\":
        character = _ESCAPED.get(written) or chr(int(written[2:], 16))
        return character if character.isprintable() or character.isspace() else "\N{REPLACEMENT CHARACTER}"
    if _BLOCK.search(written):
        return "\n"
    before, after = markup.string[markup.start() - 1 : markup.start()], markup.string[markup.end() : markup.end() + 1]
    return " " if before.isalnum() and after.isalnum() else "\N{ZERO WIDTH SPACE}"


def _decoded(escape: re.Match[str]) -> str:
    """Nothing for the signs of `2+2` and `10%25.000`."""
    text, (start, end) = escape.string, escape.span()
    if escape[0] == "+":
        before, after = text[max(0, start - _LONGEST_QUERY) : start], text[end : end + _LONGEST_QUERY]
        left, right = before.rpartition(" ")[2], after.partition(" ")[0]
        return " " if "=" in left or "/" in left or "%" in left or "%" in right else ""
    if (percentage := _PERCENTAGE.search(text, max(0, start - 3), end + 20)) and percentage.start() < start:
        return ""
    once = re.sub("%(?:25)+(?=..)", "%", escape[0])
    return unquote(once, "utf-8" if len(once) > 3 else "latin-1")
