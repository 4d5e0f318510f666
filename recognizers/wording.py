"""A text as words and the gaps between them, for rules that read one word at a time."""

import re
from itertools import accumulate

from presidio_co.recognizers.passage import Passage
from presidio_co.text.folding import WORD

_WORDS = re.compile(f"({WORD.pattern})")
_ASCII_WORDS = re.compile("([a-z]+)")
_SENTENCE_END = re.compile(r"[.!?\n:|\"*(-]")


class Wording:
    """`gaps[i]` stands before `words[i]`, and one more gap ends the text."""

    __slots__ = ("_cased", "_edges", "gaps", "words")

    def __init__(self, passage: Passage) -> None:
        pieces = (_ASCII_WORDS if passage.text.isascii() else _WORDS).split(passage.text)
        self.words: list[str] = pieces[1::2]
        self.gaps: list[str] = pieces[::2]
        self._edges = list(accumulate(map(len, pieces)))
        self._cased = passage.cased

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self._edges[2 * first], self._edges[2 * last + 1]

    def written(self, index: int) -> str:
        return self._cased[self._edges[2 * index] : self._edges[2 * index + 1]]

    def before(self, index: int) -> str:
        """The previous word, if only spaces lie between."""
        return self.words[index - 1] if index > 0 and self.gaps[index] in (" ", "  ") else ""

    def after(self, index: int) -> str:
        """The next word, if only spaces lie between."""
        return self.words[index + 1] if index + 1 < len(self.words) and self.gaps[index + 1] in (" ", "  ") else ""

    def touches_a_digit(self, index: int) -> bool:
        return self.gaps[index][-1:].isdigit() or self.gaps[index + 1].lstrip("-")[:1].isdigit()

    def is_capitalised(self, index: int) -> bool:
        written = self.written(index)
        return written[0].isupper() and not written.isupper()

    def is_capitalised_mid_sentence(self, index: int) -> bool:
        return index > 0 and self.is_capitalised(index) and not _SENTENCE_END.search(self.gaps[index])
