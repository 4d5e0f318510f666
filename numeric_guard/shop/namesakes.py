"""Finds the rows of a long table that a reply speaks of, by a word that few of them hold."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import Final

from presidio_co.numeric_guard.shop.rows import Row
from presidio_co.numeric_guard.shop.vocabulary import listed, words_in

_MOST_NAMESAKES: Final = 2
_STEM: Final = 5


class Namesakes:
    def __init__(self, rows: list[Row]) -> None:
        rows_by_word: defaultdict[str, list[Row]] = defaultdict(list)
        for row in rows:
            for word in set(row.words):
                rows_by_word[word].append(row)
        self._by_stem: dict[str, list[Row]] = {}
        for word in sorted(rows_by_word.keys() - listed("filler")):
            self._by_stem.setdefault(_stem(word), []).extend(rows_by_word[word])
        self._seen: set[str] = set()
        self._by_piece: dict[str, list[Row]] = {}
        """By what stands between two spaces, which a reply has few of and repeats."""

    def named_in(self, texts: Iterable[str]) -> list[Row]:
        pieces = " ".join(texts).split()
        for piece in set(pieces) - self._seen:
            self._seen.add(piece)
            for word in words_in(piece):
                if len(word) > 2 and 0 < len(rows := self._by_stem.get(_stem(word), ())) <= _MOST_NAMESAKES:
                    self._by_piece.setdefault(piece, []).extend(rows)
        return list(dict.fromkeys(chain.from_iterable(filter(None, map(self._by_piece.get, pieces)))))


def _stem(word: str) -> str:
    """The same for `blusa` and `blusas`. A code stays whole."""
    return word.rstrip("s")[:_STEM] if word.isalpha() else word
