r"""Reads through HTML and the escapes of logged JSON, with a way back to the offsets of the text as written.

>>> Rendered(r'C&eacute;dula<br>"de": "Pe\u00f1a"').text
'Cédula\n"de": "Peña"'
"""

import html
import re
from bisect import bisect_left, bisect_right

_INLINE = "b|i|u|em|strong|span|code|small"
_BLOCKS = "br|p|div|li|ul|ol|tr|td|th|h[1-6]"
_HTML = rf"&(?:[a-z]{{2,8}}|#\d{{2,6}}|#x[\da-f]{{2,5}});|(?:</?(?:{_INLINE}|{_BLOCKS}) ?/?>)++"
_MARKUP = re.compile(rf"{_HTML}|(?-i:\\u)[\da-f]{{4}}", re.IGNORECASE | re.ASCII)
_MARKUP_IN_JSON = re.compile(rf"{_MARKUP.pattern}|(?-i:\\[\\nrt])", _MARKUP.flags)
"""Elsewhere `\\n` may be part of a Windows path or of a password."""
_JSON_KEY = re.compile(r'\w" ?: ?["{\[]')
_BLOCK = re.compile(rf"\b(?:{_BLOCKS})\b", re.IGNORECASE)
_ESCAPED = {"\\\\": "\\", "\\n": "\n", "\\r": "\r", "\\t": "\t"}


class Rendered:
    """Each entity, escape or run of plain tags becomes one character."""

    def __init__(self, written: str) -> None:
        self._positions: list[int] = []
        self._removed = [0]
        self.text = (_MARKUP_IN_JSON if _JSON_KEY.search(written) else _MARKUP).sub(self._render, written)

    def to_written(self, offset: int) -> int:
        return offset + self._removed[bisect_left(self._positions, offset)]

    def is_markup(self, start: int, end: int) -> bool:
        """Whether a span of the text as written lies within one entity, escape or run of tags."""
        index = bisect_right(self._positions, start, key=self.to_written) - 1
        return index >= 0 and end <= self.to_written(self._positions[index] + 1)

    def _render(self, markup: re.Match[str]) -> str:
        character = _character_of(markup)
        if len(character) != 1:
            return markup[0]
        self._positions.append(markup.start() - self._removed[-1])
        self._removed.append(self._removed[-1] + len(markup[0]) - 1)
        return character


def _character_of(markup: re.Match[str]) -> str:
    written = markup[0]
    if written[0] == "&":
        return html.unescape(written)
    if written[0] == "\\":
        character = _ESCAPED.get(written) or chr(int(written[2:], 16))
        return character if character.isprintable() or character.isspace() else "\N{REPLACEMENT CHARACTER}"
    if _BLOCK.search(written):
        return "\n"
    before, after = markup.string[markup.start() - 1 : markup.start()], markup.string[markup.end() : markup.end() + 1]
    return " " if before.isalnum() and after.isalnum() else "\N{ZERO WIDTH SPACE}"
