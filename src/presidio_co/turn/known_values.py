"""Finds a value again when it comes back without the cue that gave it away."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from presidio_co import entities
from presidio_co.recognizers.core import vocabulary
from presidio_co.recognizers.core.passage import Finding
from presidio_co.text.folding import Offsets, fold

RULE = "conversation: seen before"

_PIECE = re.compile(r"[^\W\d_]+|\d+")
_HEAD = 3
_SHORTEST_NUMBER = 4
_SHORTEST_TO_RESPACE = 6
_WIDEST_GAP = 3
_SYMBOLS_AROUND = 8


class KnownValues:
    """Values match by their letters and digits, whatever the case, accents and separators."""

    def __init__(self) -> None:
        self._values: dict[str, tuple[str, str]] = {}
        self._lengths_by_head: dict[str, set[int]] = {}

    def add(self, entity_type: str, value: str) -> None:
        pieces = _PIECE.findall(fold(value))
        key = "".join(pieces)
        could_be_a_price = key.isdigit() and (len(key) < _SHORTEST_NUMBER or key.endswith("000"))
        # The contact rule needs no cue, and knows `la señora Blanco` from `en blanco`.
        is_part_of_a_contact = entity_type == entities.CONTACT and len(pieces) == 1
        if len(key) >= _HEAD and not could_be_a_price and not is_part_of_a_contact:
            self._values.setdefault(key, (entity_type, value))
            self._lengths_by_head.setdefault(key[:_HEAD], set()).add(len(key))

    def find(self, text: str) -> Iterator[Finding]:
        if not self._values:
            return
        folded = fold(text)
        offsets = Offsets(text) if len(folded) != len(text) else None
        for key, start, end in self._matches(folded):
            start, end = offsets.to_original(start, end) if offsets else (start, end)
            entity_type, value = self._values[key]
            exact = text.find(value, max(0, start - _SYMBOLS_AROUND), end + _SYMBOLS_AROUND)
            if 0 <= exact <= start and end <= exact + len(value):
                start, end = exact, exact + len(value)
            # After a customer called Rosa, `en rosa` is still a colour.
            if not (vocabulary.is_everyday_word(key) and text[start:end].islower()):
                yield Finding(start, end, entity_type, 1.0, RULE)

    def _matches(self, folded: str) -> Iterator[tuple[str, int, int]]:
        pieces = list(_PIECE.finditer(folded))
        joined = "".join(piece[0] for piece in pieces)
        starts = list(accumulate((len(piece[0]) for piece in pieces), initial=0))
        piece_at = {start: index for index, start in enumerate(starts)}
        for first, start in enumerate(starts):
            for length in self._lengths_by_head.get(joined[start : start + _HEAD], ()):
                if (after := piece_at.get(start + length)) and (key := joined[start : start + length]) in self._values:
                    run = pieces[first:after]
                    widest = _WIDEST_GAP if length >= _SHORTEST_TO_RESPACE else 0
                    if all(right.start() - left.end() <= widest for left, right in pairwise(run)):
                        yield key, run[0].start(), run[-1].end()
