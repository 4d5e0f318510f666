"""Finds the entries of a long word list, of one word or several, without a pattern for each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.text.folding import WORD, is_whole_word


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        # Hundreds of phrases hold `santa`, so a word is filed with a letter of its neighbour.
        by_key: dict[str, list[tuple[str, int]]] = defaultdict(list)
        anchors = set()
        for phrase in phrases:
            words = list(WORD.finditer(phrase))
            anchors.add(max([word[0] for word in words], key=len, default=""))
            for word in words:
                start, end = word.span()
                has_more_after, has_more_before = end + 2 <= len(phrase), start >= 2
                key = phrase[start : end + 2] if has_more_after else phrase[start - 2 * has_more_before : end]
                by_key[key].append((phrase, start))
        self._by_key = dict(by_key)
        self.anchors = frozenset(anchors)
        """The longest word of each phrase, which is seldom a common one."""

    def around(self, text: str, start: int, end: int) -> tuple[int, int] | None:
        """The longest phrase that holds the word at this span."""
        found = []
        for key in (text[start : end + 2], text[start - 2 : end], text[start:end]):
            for phrase, offset in self._by_key.get(key) or ():
                first, last = start - offset, start - offset + len(phrase)
                if first >= 0 and text.startswith(phrase, first) and is_whole_word(text, first, last):
                    found.append((-len(phrase), phrase, offset))
        if not found:
            return None
        _, phrase, offset = min(found)
        return start - offset, start - offset + len(phrase)

    def find(self, folded: FoldedText) -> Iterator[tuple[int, int]]:
        for start, end in folded.spans_of(self.anchors):
            if span := self.around(folded.text, start, end):
                yield span
