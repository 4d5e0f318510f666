"""Finds the few rules that a text needs. Each rule has a bit, and names the words and signals that set it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from string import ascii_lowercase, digits

from presidio_co.recognizers.numbers import SHORTEST
from presidio_co.recognizers.passage import Passage

ALWAYS = "<always>"
CONTACTS = "<contacts>"
LONG_WORD = "<twenty characters without a space>"

_MOST_DIGITS = 20
_SHAPE_MARK = "~"
_SHAPES = bytes.maketrans(f"{digits}{ascii_lowercase}".encode(), b"9" * 10 + b"a" * 26)
_SPACES_OR_X = bytes(code if code <= ord(" ") else ord("x") for code in range(256))
_LONG_WORD = b"x" * 20


def number_of(fewest_digits: int, most_digits: int = _MOST_DIGITS) -> list[str]:
    """An unclaimed number that is not plainly a price."""
    return [f"<{count} digits>" for count in range(fewest_digits, most_digits + 1)]


def number_called(*kinds: str) -> list[str]:
    return [f"<called {kind}>" for kind in kinds]


def shapes(*written: str) -> list[str]:
    """Of folded text, with 9 for a digit and a for a letter. A shape must hold a 9 or an at sign."""
    return [_SHAPE_MARK + shape for shape in written]


class Triggers:
    def __init__(self, triggers_by_rule: Sequence[Iterable[str]]) -> None:
        bits: dict[str, int] = defaultdict(int)
        for position, triggers in enumerate(triggers_by_rule):
            for trigger in triggers:
                bits[trigger] |= 1 << position
        self._always, self._contacts, self._long_word = bits[ALWAYS], bits[CONTACTS], bits[LONG_WORD]
        self._by_digits = [bits[signal] for signal in number_of(0)]
        self._by_label = {key[len("<called ") : -1]: bits[key] for key in bits if key.startswith("<called ")}
        self._shapes = [(key[1:], bits[key]) for key in bits if key.startswith(_SHAPE_MARK)]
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
        if self._long_word and plain.translate(_SPACES_OR_X).find(_LONG_WORD) >= 0:
            rules |= self._long_word
        shape = f" {plain.translate(_SHAPES).decode()} "
        digit_count = shape.count("9")
        if digit_count or "@" in shape:
            for wanted, bits in self._shapes:
                if wanted in shape:
                    rules |= bits
        return rules, self.of_numbers(passage) if digit_count >= SHORTEST else 0

    def of_numbers(self, passage: Passage) -> int:
        rules = 0
        for number in passage.numbers:
            if not number.is_a_stated_price:
                rules |= self._by_digits[min(len(number.digits), _MOST_DIGITS)] | self._by_label.get(
                    number.label.kind, 0
                )
        return rules
