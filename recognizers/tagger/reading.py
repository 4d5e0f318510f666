"""One text's tokens and their probabilities. The network reads a window of it only if a glance leaves doubt."""

import math
from bisect import bisect_left, bisect_right
from typing import Final

from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.folded import CLAIMED, CLAIMED_NAME, FoldedText
from presidio_co.recognizers.names.things import NEVER
from presidio_co.recognizers.tagger.features import LONGEST, LONGEST_CONTEXT, Tokens, context_of
from presidio_co.recognizers.tagger.glance import STEPS, guesses
from presidio_co.recognizers.tagger.network import network

_WORTH_REPORTING: Final = 0.15
_CONTEXT: Final = 12
_WINDOW: Final = LONGEST - _CONTEXT - LONGEST_CONTEXT
_PLAINLY_NOT: Final = int(-3.5 * STEPS)
_PLAINLY_NO_SURNAME: Final = -5 * STEPS
_PLAINLY_PERSONAL: Final = 3 * STEPS
_UNREAD: Final = -1.0
_FEW_TOKENS: Final = 6


class Reading:
    """It reads the text as it came, never what the rules found in it."""

    def __init__(self, folded: FoldedText, text: str) -> None:
        self._hint, self._network = folded.hint, network()
        self.tokens = Tokens(text, folded.cased)
        count = len(self.tokens.words)
        self.chances = [_UNREAD] * count
        self.tags = [""] * count
        """Only of the tokens that are worth reporting."""
        self.has_tags = False
        self._rows = self._network.known.rows_of(self.tokens.words)
        self._guesses: list[int] = []
        for first in range(0, count, _WINDOW):
            _, rows, styles, skipped = self._window(first)
            self._guesses += guesses(self._network.glance, rows, styles)[skipped : skipped + _WINDOW]

    def highest_chance(self, start: int, end: int) -> float:
        first, last = bisect_right(self.tokens.ends, start), bisect_left(self.tokens.starts, end)
        guess, beside = (
            max(self._guesses[first:last]),
            self._guesses[first - 1 : first] + self._guesses[last : last + 1],
        )
        if guess >= _PLAINLY_PERSONAL and max(beside, default=0) <= 0:
            return 1 / (1 + math.exp(-guess / STEPS))
        self._read_between(first, last)
        return max(self.chances[first:last])

    def is_of_one_value(self, start: int, end: int) -> bool:
        """Whether each token here is likely personal, and all of one type."""
        first, last = bisect_right(self.tokens.ends, start), bisect_left(self.tokens.starts, end)
        self._read_between(first, last)
        return min(self.chances[first:last]) > 0.5 and len(set(self.tags[first:last])) == 1

    def read_the_doubtful(self, unclaimed: str) -> None:
        """`unclaimed` is the text with blanks for what the rules took."""
        is_short = len(self.tags) <= _FEW_TOKENS  # Too little for a glance to go by.
        if is_short and self._hint.question and any(map(str.isalnum, unclaimed)):
            self._read(0)
        for at, guess in enumerate(self._guesses):
            is_worth_a_look = (guess > _PLAINLY_NO_SURNAME or is_short) and self.chances[at] == _UNREAD
            if is_worth_a_look and self._is_doubtful(at, unclaimed, is_short):
                self._read(at - at % _WINDOW)

    def _is_doubtful(self, at: int, unclaimed: str, is_short: bool) -> bool:
        start, end, word, guess = self.tokens.starts[at], self.tokens.ends[at], self.tokens.words[at], self._guesses[at]
        if not unclaimed[start].isalnum():
            return False
        is_a_number, around = unclaimed[start].isdigit(), unclaimed[max(0, start - 2) : end + 3]
        if end - start < 3 + is_a_number or word in NEVER or word == "202x":  # These seldom make a value alone.
            carries_on = CLAIMED in around if is_a_number else CLAIMED_NAME in around and end - start == 1
            return guess > (_PLAINLY_NOT if carries_on and word not in NEVER else 0)
        if guess > _PLAINLY_NOT or CLAIMED_NAME in around:
            return True
        return is_short and not is_a_number and word not in vocabulary.PLAIN_WORDS

    def _window(self, first: int) -> tuple[list[str], list[int], list[int], int]:
        """Its words, rows and styles, and how many of them come before the token at `first`."""
        words, rows, styles = self.tokens.words, self._rows, self.tokens.styles
        start, end = max(0, first - _CONTEXT), first + _WINDOW + _CONTEXT
        if start or end < len(words):
            words, rows, styles = words[start:end], rows[start:end], styles[start:end]
        if first or not self._hint.words:
            return words, rows, styles, first - start
        before, its_styles = context_of(self._hint.key, self._hint.question)
        return before + words, self._network.known.rows_of(before) + rows, its_styles + styles, len(before)

    def _read_between(self, first: int, last: int) -> None:
        for window in range(first - first % _WINDOW, last, _WINDOW):
            self._read(window)

    def _read(self, first: int) -> None:
        if self.chances[first] != _UNREAD:
            return
        words, rows, styles, skipped = self._window(first)
        logits, of_tags = self._network.read(words, rows, styles)
        likeliest: list[int] = []
        for at in range(first, min(first + _WINDOW, len(self.chances))):
            logit = logits[at - first + skipped]
            self.chances[at] = chance = 1 / (1 + math.exp(-logit)) if logit > -9 else 0.0
            if chance >= _WORTH_REPORTING:
                likeliest = likeliest or of_tags.argmax(1).tolist()
                self.tags[at] = self._network.tags[likeliest[at - first + skipped]]
                self.has_tags = True
