"""Finds the rows of a long table that a reply speaks of, by a word that few of them hold."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from presidio_co.numeric_guard.shop.rows import Row
from presidio_co.numeric_guard.shop.vocabulary import listed, words_in

_MOST_NAMESAKES: Final = 2
_STEM: Final = 5


class Namesakes:
    def __init__(self, rows: list[Row]) -> None:
        rows_by_word: defaultdict[str, list[Row]] = defaultdict(list)
        for row in rows:
            for word in set(words_in(" ".join([cell for _, cell in row.cells if isinstance(cell, str)]))):
                rows_by_word[word].append(row)
        self._by_stem: dict[str, list[Row]] = {}
        for word in sorted(rows_by_word.keys() - listed("filler")):
            self._by_stem.setdefault(_stem(word), []).extend(rows_by_word[word])
        self._by_piece: dict[str, list[Row]] = {}
        """By what stands between two spaces, which a reply has few of and repeats."""

    def named_in(self, texts: Iterable[str]) -> list[Row]:
        named: list[Row] = []
        for piece in " ".join(texts).split():
            if piece not in self._by_piece:
                namesakes = [self._by_stem.get(_stem(word), []) for word in words_in(piece) if len(word) > 2]
                self._by_piece[piece] = [row for rows in namesakes if len(rows) <= _MOST_NAMESAKES for row in rows]
            named += self._by_piece[piece]
        return list(dict.fromkeys(named))


def _stem(word: str) -> str:
    """The same for `blusa` and `blusas`. A code stays whole."""
    return word.rstrip("s")[:_STEM] if word.isalpha() else word
