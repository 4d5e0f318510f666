"""Finds the few rules that a text needs. Each rule has a bit, and names the words and signals that set it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from ahocorasick import Automaton

from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.labels import PRICE
from presidio_co.recognizers.engine.numbers import SHORTEST

ALWAYS: Final = "<always>"
CONTACTS: Final = "<contacts>"
HINT: Final = "<a key or a previous message>"
HYPHENATED_NUMBER: Final = "<a number with a hyphen>"
LONG_WORD: Final = "<twenty characters without a space>"
MANY_DIGITS: Final = "<eleven digits, in any numbers>"

_MANY: Final = 11
_MOST_DIGITS: Final = 20
_SHAPE_MARK: Final = "~"
_SPACES_OR_X: Final = bytes([code if code <= ord(" ") else ord("x") for code in range(256)])
_LONG_WORD: Final = "x" * 20


def number_of(fewest_digits: int, most_digits: int = _MOST_DIGITS) -> list[str]:
    """An unclaimed number that is not plainly a price."""
    return [f"<{count} digits>" for count in range(fewest_digits, most_digits + 1)]


def number_called(*kinds: str) -> list[str]:
    return [f"<called {kind}>" for kind in kinds]


def shapes(*written: str) -> list[str]:
    """Parts of `FoldedText.shape`. They count in a text with two digits or an at sign."""
    return [_SHAPE_MARK + shape for shape in written]


class Triggers:
    def __init__(self, triggers_by_rule: Iterable[frozenset[str]]) -> None:
        bits: dict[str, int] = defaultdict(int)
        for position, triggers in enumerate(triggers_by_rule):
            for trigger in triggers:
                bits[trigger] |= 1 << position
        self._of_word = dict(bits)
        self._always, self._contacts, self._hint = bits[ALWAYS], bits[CONTACTS], bits[HINT]
        self._hyphenated, self._long_word, self._many_digits = (
            bits[HYPHENATED_NUMBER],
            bits[LONG_WORD],
            bits[MANY_DIGITS],
        )
        self._by_digits = [bits[signal] for signal in number_of(0)]
        self._by_label = {key[len("<called ") : -1]: bits[key] for key in bits if key.startswith("<called ")}
        self._shapes = _automaton({key[1:]: bits[key] for key in bits if key.startswith(_SHAPE_MARK)})

    def of_text(self, folded: FoldedText) -> tuple[int, int]:
        """The rules that its words and shapes need, and those that its numbers need."""
        rules, of_word = self._always, self._of_word
        for word in folded.words:
            if word in of_word:
                rules |= of_word[word]
        if folded.hint.words:
            rules |= self._hint
            for word in folded.hint.words:
                rules |= of_word.get(word, 0)
        if folded.directories:
            rules |= self._contacts
        shape = folded.shape
        if self._long_word and _LONG_WORD in shape.encode().translate(_SPACES_OR_X).decode():
            rules |= self._long_word
        digit_count = shape.count("9")
        if digit_count >= _MANY:
            rules |= self._many_digits
        if self._shapes is not None and (digit_count > 1 or "@" in shape):
            for _, bits in self._shapes.iter(f" {shape} "):
                rules |= bits
        return rules, self.of_numbers(folded) if digit_count >= SHORTEST else 0

    def of_numbers(self, folded: FoldedText) -> int:
        rules = 0
        for number in folded.numbers:
            if "-" in number.text:
                rules |= self._hyphenated
            elif number.in_thousands and number.label is PRICE:
                continue  # No rule need look at it, which spares a shop's messages most of the work.
            rules |= self._by_digits[min(len(number.digits), _MOST_DIGITS)]
            rules |= self._by_label.get(number.label.kind, 0)
        return rules


@lru_cache(maxsize=64)
def shared_triggers(triggers_by_rule: tuple[frozenset[str], ...]) -> Triggers:
    """The table of words is large, and most tenants run the same rules."""
    return Triggers(triggers_by_rule)


def _automaton(bits_of_shape: dict[str, int]) -> Automaton | None:
    automaton = Automaton()
    for shape, bits in bits_of_shape.items():
        automaton.add_word(shape, bits)
    automaton.make_automaton()
    return automaton if bits_of_shape else None
