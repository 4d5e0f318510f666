"""Finds the few rules that a text needs. Each rule has a bit, and names the words and signals that set it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from string import ascii_lowercase, digits

from presidio_co.recognizers.core.labels import PRICE
from presidio_co.recognizers.core.numbers import SHORTEST
from presidio_co.recognizers.core.passage import Passage

ALWAYS = "<always>"
CONTACTS = "<contacts>"
HYPHENATED_NUMBER = "<a number with a hyphen>"
LONG_WORD = "<twenty characters without a space>"

_MOST_DIGITS = 20
_SHAPE_MARK = "~"
_SHAPES = bytes.maketrans(f"{digits}{ascii_lowercase}".encode(), b"9" * 10 + b"a" * 26)
_GATES = ("@", "*", "#", "/", "-", ",", "?", ".", "9999", "a9", "9")
"""A shape is looked for only in a text that holds its rarest part."""
_SPACES_OR_X = bytes(code if code <= ord(" ") else ord("x") for code in range(256))
_LONG_WORD = b"x" * 20


def number_of(fewest_digits: int, most_digits: int = _MOST_DIGITS) -> list[str]:
    """An unclaimed number that is not plainly a price."""
    return [f"<{count} digits>" for count in range(fewest_digits, most_digits + 1)]


def number_called(*kinds: str) -> list[str]:
    return [f"<called {kind}>" for kind in kinds]


def shapes(*written: str) -> list[str]:
    """Of folded text, with 9 for a digit and a for a letter. It counts in a text with two digits or an at sign."""
    return [_SHAPE_MARK + shape for shape in written]


class Triggers:
    def __init__(self, triggers_by_rule: Sequence[Iterable[str]]) -> None:
        bits: dict[str, int] = defaultdict(int)
        for position, triggers in enumerate(triggers_by_rule):
            for trigger in triggers:
                bits[trigger] |= 1 << position
        self._always, self._contacts, self._long_word = bits[ALWAYS], bits[CONTACTS], bits[LONG_WORD]
        self._by_digits = {count: bits[signal] for count, signal in enumerate(number_of(0))}
        self._hyphenated = bits[HYPHENATED_NUMBER]
        self._of_any_length = self._by_digits[_MOST_DIGITS]
        self._by_label = {key[len("<called ") : -1]: bits[key] for key in bits if key.startswith("<called ")}
        by_gate = defaultdict(list)
        for key in bits:
            if key.startswith(_SHAPE_MARK):
                by_gate[next(gate for gate in _GATES if gate in key)].append((key[1:], bits[key]))
        self._shapes = list(by_gate.items())
        self._of_word = dict(bits).get

    def of_text(self, passage: Passage) -> tuple[int, int]:
        """The rules that its words and shapes need, and those that its numbers need."""
        rules = self._always
        for bits in filter(None, map(self._of_word, passage.words)):
            rules |= bits
        for word in passage.hint.words:
            rules |= self._of_word(word) or 0
        if passage.directories:
            rules |= self._contacts
        plain = passage.text.encode("ascii", "replace")
        shape = f" {plain.translate(_SHAPES).decode()} "
        if self._long_word and plain.translate(_SPACES_OR_X).find(_LONG_WORD) >= 0:
            rules |= self._long_word
        digit_count = shape.count("9")
        if digit_count > 1 or "@" in shape:
            for gate, gated in self._shapes:
                if gate in shape:
                    for wanted, bits in gated:
                        if wanted in shape:
                            rules |= bits
        return rules, self.of_numbers(passage) if digit_count >= SHORTEST else 0

    def of_numbers(self, passage: Passage) -> int:
        rules = 0
        for number in passage.numbers:
            if "-" in number.text:
                rules |= self._hyphenated
            elif number.in_thousands and number.label is PRICE:
                continue  # No rule need look at it, which spares a shop's messages most of the work.
            rules |= self._by_digits.get(len(number.digits), self._of_any_length)
            rules |= self._by_label.get(number.label.kind, 0)
        return rules
