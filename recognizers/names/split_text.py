"""A text as words and the gaps between them, for rules that read one word at a time."""

import re
from bisect import bisect_left
from typing import Final

from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.text.folding import words_of

_SENTENCE_END: Final = re.compile(r"[.!?\n:|\"*(-]")


class SplitText:
    """`gaps[i]` stands before `words[i]`, and one more gap ends the text."""

    __slots__ = ("_cased", "_starts", "gaps", "words")

    def __init__(self, folded: FoldedText) -> None:
        text, end = folded.text, 0
        self.words = words_of(text) if folded.has_claims else folded.words
        gaps, starts = [], []
        for word in self.words:
            start = text.find(word, end)
            gaps.append(text[end:start])
            starts.append(start)
            end = start + len(word)
        gaps.append(text[end:])
        self.gaps, self._starts = gaps, starts
        self._cased = folded.cased

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self._starts[first], self._starts[last] + len(self.words[last])

    def within(self, start: int, end: int) -> range:
        """The indexes of the words inside a span."""
        stop = bisect_left(self._starts, end)
        is_cut = stop > 0 and self.span(stop - 1, stop - 1)[1] > end
        return range(bisect_left(self._starts, start), stop - is_cut)

    def written(self, index: int) -> str:
        start, end = self.span(index, index)
        return self._cased[start:end]

    def before(self, index: int) -> str:
        """The previous word, if only spaces lie between."""
        return self.words[index - 1] if index > 0 and self.gaps[index] in (" ", "  ") else ""

    def after(self, index: int) -> str:
        """The next word, if only spaces lie between."""
        return self.words[index + 1] if index + 1 < len(self.words) and self.gaps[index + 1] in (" ", "  ") else ""

    def touches_a_digit(self, index: int) -> bool:
        """As the letters of a code do: `A54`, `PR-12`, `ZAP 209`."""
        after = self.gaps[index + 1]
        if after == " " == self.gaps[index]:
            return False
        is_a_prefix = len(self.words[index]) == 3 and after[1:4].isdigit() and self.written(index).isupper()
        return is_a_prefix or self.gaps[index][-1:].isdigit() or after.lstrip("-")[:1].isdigit()

    def is_capitalised(self, index: int) -> bool:
        return self._cased[self._starts[index]].isupper() and not self.written(index).isupper()

    def is_capitalised_mid_sentence(self, index: int) -> bool:
        return index > 0 and self.is_capitalised(index) and not _SENTENCE_END.search(self.gaps[index])
