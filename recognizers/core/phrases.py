"""Finds the entries of a long word list, of one word or several, without a pattern for each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from presidio_co.recognizers.core.passage import Passage
from presidio_co.text.folding import WORD, is_whole_word


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_word: dict[str, list[tuple[str, int]]] = defaultdict(list)
        anchors = set()
        for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase)):
            words = list(WORD.finditer(phrase))
            anchors.add(max((word[0] for word in words), key=len, default=""))
            for word in words:
                self._by_word[word[0]].append((phrase, word.start()))
        self.anchors = frozenset(anchors)
        """The longest word of each phrase, which is seldom a common one."""

    def around(self, text: str, start: int, end: int) -> tuple[int, int] | None:
        """The longest phrase that holds the word at this span."""
        for phrase, offset in self._by_word.get(text[start:end], ()):
            first, last = start - offset, start - offset + len(phrase)
            if first >= 0 and text.startswith(phrase, first) and is_whole_word(text, first, last):
                return first, last
        return None

    def find(self, passage: Passage) -> Iterator[tuple[int, int]]:
        for start, end in passage.spans_of(self.anchors):
            if span := self.around(passage.text, start, end):
                yield span
