"""Finds a value again where it comes back without the cue that gave it away: `cc 52.123.456. Sí, 52123456`.

Values match by their letters and digits, whatever the case, accents and separators. No key is longer than
`_LONGEST_KEY`, so the cost is linear in the text and in the values.
"""

import re
from collections.abc import Callable
from typing import Final

from presidio_co.entities import CREDENTIAL, LONG_NUMBER, PERSON, TYPES
from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.findings import TAGGER, Finding, Scan, apart_from
from presidio_co.text.folding import Offsets, fold, letters_and_digits, words_of
from presidio_co.text.tokens import STAND_IN

_PIECE: Final = re.compile(r"[^\W\d_]+|\d+")
_HEAD: Final = 3
_LONGEST_KEY: Final = 48
_SHORTEST_PART: Final = 4
_SHORTEST_TO_RESPACE: Final = 6
_WIDEST_GAP: Final = 3
_SYMBOLS_AROUND: Final = 8
_FEW_KEYS: Final = 32
_AMOUNT_BEFORE: Final = re.compile(r"(?:\$ ?|\d[.,'])\Z")
_THOUSANDS_AFTER: Final = re.compile(r"[.,']\d{3}")


class KnownValues:
    def __init__(self, is_allowed: Callable[[str, Finding], bool] | None = None) -> None:
        self._is_allowed = is_allowed
        self._values: dict[str, tuple[str, Finding]] = {}
        self._lengths_by_head: dict[str, list[int]] = {}
        self._unindexed: list[str] = []

    def learn(self, text: str, scan: Scan, findings: list[Finding]) -> None:
        for found in findings:
            scan.learned += self.add(text[found.start : found.end], found)

    def add(self, value: str, found: Finding) -> int:
        """Returns how many keys this one mention of the value is sure to hold."""
        folded, kind = fold(value), found.entity_type
        key = letters_and_digits(folded)
        if len(key) > _LONGEST_KEY:  # It is known by a stretch from each of its pieces on.
            for start in _Pieces(folded).starts:
                if start + _LONGEST_KEY <= len(key):
                    self._keep(key[start : start + _LONGEST_KEY], value, found)
            return 0
        could_be_a_price = key.isdigit() and (len(key) < 4 or key.endswith("00" if kind == LONG_NUMBER else "000"))
        fewest_words = TYPES[kind].fewest_words_to_seek if kind in TYPES else 1
        if len(key) < _HEAD or could_be_a_price or (fewest_words > 1 and len(words_of(folded)) < fewest_words):
            return 0
        keys = {key, *filter(_is_only_a_name, words_of(folded))} if kind == PERSON else {key}
        for each in keys:
            self._keep(each, value, found)
        return len(keys)

    def retyped(self, text: str, found: Finding) -> Finding:
        """The tagger guesses at a bare value's type. A value that is known keeps its own, and so its token."""
        known = found.rule == TAGGER and self._values.get(letters_and_digits(fold(text[found.start : found.end])))
        return Finding(found.start, found.end, known[1].entity_type, known[1].score, "repeated") if known else found

    def find(self, text: str, scan: Scan) -> list[Finding]:
        folded = fold(text)
        if len(self._values) <= _FEW_KEYS:  # Nearly every text holds its own values once, and no others.
            joined, mentions = letters_and_digits(folded), 0
            for key in self._values:
                mentions += joined.count(key)
            if mentions <= scan.learned:
                return []
        offsets = Offsets(text) if len(folded) != len(text) else None
        repeats = []
        for key, start, end in self._matches(folded):
            if key.isdigit() and (scan.holds_amounts or _is_part_of_an_amount(folded, start, end)):
                continue
            value, first = self._values[key]
            start, end = offsets.to_original(start, end) if offsets else (start, end)
            start, end = _with_its_symbols(text, start, end, value)
            repeat = Finding(start, end, first.entity_type, first.score, "repeated")
            # After a customer called Rosa, `en rosa` is still a colour.
            is_a_word = (
                vocabulary.is_everyday_word(key) and text[start:end].islower() and first.entity_type != CREDENTIAL
            )
            if not (is_a_word or (self._is_allowed and self._is_allowed(text, repeat))):
                repeats.append(repeat)
        return apart_from([Finding(*each.span(), "", 0.0, "") for each in STAND_IN.finditer(text)], repeats)

    def _keep(self, key: str, value: str, found: Finding) -> None:
        if key not in self._values:
            self._values[key] = value, found
            self._unindexed.append(key)

    def _matches(self, folded: str) -> list[tuple[str, int, int]]:
        """The longest key at each piece. Those that overlap are joined, under the first one's key."""
        while self._unindexed:
            key = self._unindexed.pop()
            if len(key) not in (lengths := self._lengths_by_head.setdefault(key[:_HEAD], [])):
                lengths[:] = sorted([*lengths, len(key)], reverse=True)
        pieces = _Pieces(folded)
        matches: list[tuple[str, int, int]] = []
        for first in range(len(pieces.spans)):
            start = pieces.starts[first]
            for length in self._lengths_by_head.get(pieces.joined[start : start + _HEAD], ()):
                last = pieces.last_of(first, length)
                if last >= 0 and (key := pieces.joined[start : start + length]) in self._values:
                    begin, end = pieces.spans[first][0], pieces.spans[last][1]
                    if matches and begin < matches[-1][2]:
                        key, begin, reached = matches.pop()
                        end = max(end, reached)
                    matches.append((key, begin, end))
                    break
        return matches


class _Pieces:
    """A text's runs of letters and of digits."""

    def __init__(self, folded: str) -> None:
        self.spans = [piece.span() for piece in _PIECE.finditer(folded)]
        self.joined = "".join([folded[start:end] for start, end in self.spans])
        self.starts = [0]
        """Of each piece in `joined`, and then its end."""
        self._owners: list[int] = []
        self._breaks: list[int] = []
        """How many wide gaps stand before each piece."""
        breaks = previous_end = 0
        for index, (start, end) in enumerate(self.spans):
            breaks += start - previous_end > _WIDEST_GAP
            self._breaks.append(breaks)
            self._owners += [index] * (end - start)
            self.starts.append(len(self._owners))
            previous_end = end

    def last_of(self, first: int, length: int) -> int:
        """The piece that ends a key of this length, or -1 if no key of this length can start at `first`."""
        end = self.starts[first] + length
        if end > len(self._owners):
            return -1
        last = self._owners[end - 1]
        is_whole = self.starts[last + 1] == end or length == _LONGEST_KEY
        is_unbroken = self.spans[last][1] - self.spans[first][0] == length
        is_respaced = length >= _SHORTEST_TO_RESPACE and self._breaks[first] == self._breaks[last]
        return last if is_whole and (is_unbroken or is_respaced) else -1


def _is_only_a_name(word: str) -> bool:
    """Such a word of a person's name gives them away alone. `Paz` and `Pereira` do not."""
    return len(word) >= _SHORTEST_PART and not (vocabulary.is_everyday_word(word) or word in vocabulary.PROPER)


def _is_part_of_an_amount(folded: str, start: int, end: int) -> bool:
    return bool(_AMOUNT_BEFORE.search(folded, max(0, start - 2), start) or _THOUSANDS_AFTER.match(folded, end))


def _with_its_symbols(text: str, start: int, end: int, value: str) -> tuple[int, int]:
    """Takes in the `*` of a password, and the tail of a long value."""
    reach = 2 * _LONGEST_KEY if end - start >= _LONGEST_KEY else _SYMBOLS_AROUND
    exact = text.find(value, max(0, start - _SYMBOLS_AROUND), end + reach)
    return (exact, exact + len(value)) if 0 <= exact <= start and end <= exact + len(value) else (start, end)
