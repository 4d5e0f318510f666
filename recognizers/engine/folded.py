"""One text on its way through the rules."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Final

from presidio_co import entities
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.decimals import has_long_decimals, is_a_decimal
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.labels import PRICE, UNLABELLED, Label
from presidio_co.recognizers.engine.numbers import Number, find_numbers
from presidio_co.recognizers.names.directory import Directory
from presidio_co.text.folding import WORD, Offsets, fold, is_whole_word, shape_of, words_of

CLAIMED: Final = "\0"
CLAIMED_NAME: Final = "\1"

_NAMES: Final = (entities.CONTACT, entities.PERSON)
_CAMEL_CASE: Final = re.compile(r"(?<=[a-z])(?=[A-Z])")
_QUESTION_LENGTH: Final = 300
_START: Final = attrgetter("start")
_FEW_WORDS: Final = 20
_SHORT_TEXT: Final = 100
_CONJUNCTION: Final = re.compile(r"[ ,;/\n-]*(?:y|o|e|u|y el|y la|o al|o el)?[ \n]*")
_BLANKS: Final = frozenset(
    {"si", "no", "n", "a", "na", "nn", "x", "nd", "nan", "null", "none", "aplica", "tiene", "registra", "refiere"}
    | {"ninguno", "ninguna", "sin", "dato", "datos", "nombre", "apellido", "diagnostico", "pendiente", "desconocido"}
    | {"total", "totales", "subtotal", "general"}
)
_UNCLAIMED: Final = re.compile(rf"\w(?:[^{CLAIMED}{CLAIMED_NAME}]*[\w)])?")
_LONGEST_CELL: Final = 200


class Hint:
    """What surrounds a text: the key that it stands under, and the message before it."""

    def __init__(self, key: str = "", previous: str = "") -> None:
        self.key = words_of(fold(_CAMEL_CASE.sub(" ", key[-_QUESTION_LENGTH:])))
        self.question = words_of(fold(previous[-_QUESTION_LENGTH:]))
        self.words = frozenset(self.key + self.question)
        self._label: Label | None = None

    @property
    def label(self) -> Label:
        if self._label is None:  # Compiled, a `cached_property` would cache nothing.
            label = labels.label_of_key(self.key)
            self._label = label if label.kind else labels.label_of_question(self.question)
        return self._label


NO_HINT: Final = Hint()


class FoldedText:
    """`text` is folded, and what earlier rules claimed is blanked out of it. `cased` keeps the original letters."""

    __slots__ = (
        "_distinct_words",
        "_numbers",
        "cased",
        "directories",
        "first_digit",
        "has_claims",
        "hint",
        "last_digit",
        "model_names",
        "offsets",
        "original",
        "shape",
        "text",
        "words",
    )

    def __init__(
        self,
        original: str,
        directories: Sequence[Directory] = (),
        hint: Hint = NO_HINT,
        model_names: Sequence[tuple[int, int]] | None = None,
    ) -> None:
        self.original = original
        self.text = fold(original)
        self.offsets = None if len(self.text) == len(original) else Offsets(original)
        self.cased = self.offsets.visible if self.offsets else original
        self.words = words_of(self.text)
        self.shape = shape_of(self.text)
        """As it was before any rule claimed a part."""
        self.first_digit, self.last_digit = self.shape.find("9"), self.shape.rfind("9")
        self.has_claims = False
        self.directories = directories
        self.hint = hint
        self.model_names = model_names
        """Where the model saw names, if it has already read this text as part of a batch."""
        self._numbers: list[Number] | None = None
        self._distinct_words: frozenset[str] | None = None

    @property
    def numbers(self) -> list[Number]:
        """The unclaimed numbers of five digits or more, each with its label."""
        if self._numbers is None:
            self._numbers = find_numbers(self.text, self.shape, self.first_digit, self.last_digit)
            previous = None
            for number in self._numbers:
                is_a_price = number.in_thousands and number.looks_like_price and not self._may_announce_a_number()
                number.label = PRICE if is_a_price else self.label_at(number.start, number.end, previous)
                previous = number
            if self._numbers and has_long_decimals(self.shape):
                self._numbers = [
                    number for number in self._numbers if not is_a_decimal(self.text, number, self.hint.key)
                ]
        return self._numbers

    def _may_announce_a_number(self) -> bool:
        return bool(self.hint.words) or self.mentions(labels.WORDS_OF_PERSONAL_CUES)

    def label_at(self, start: int, end: int, previous: Number | None = None) -> Label:
        text = self.text
        floor = max(previous.end if previous else 0, text.rfind(CLAIMED, max(0, start - 80), start) + 1)
        before = labels.label_before(text, floor, start)
        if before.direct and before.kind in labels.PERSONAL and text.endswith("00", 0, end):
            after = labels.label_after(text, end)
            return after if after.kind in labels.BUSINESS else before
        if before.direct:
            return before
        if previous and previous.label.kind and _CONJUNCTION.fullmatch(text, floor, start):
            return Label(previous.label.kind, previous.label.direct and previous.label.kind == labels.REFERENCE)
        after = labels.label_after(text, end)
        if after.direct or not before.kind:
            before = after
        if self.hint.words and not before.direct and self.hint.label is not UNLABELLED:
            return Label(self.hint.label.kind, self.hint.label.direct and len(self.words) < 4)
        return before

    def mentions(self, wanted: frozenset[str]) -> bool:
        """Whether one of these words stands in the text, its key or the previous message."""
        if len(self.words) < _SHORT_TEXT:
            return not (wanted.isdisjoint(self.words) and wanted.isdisjoint(self.hint.words))
        self._distinct_words = self._distinct_words or self.hint.words.union(self.words)
        return not self._distinct_words.isdisjoint(wanted)

    def spans_of(self, wanted: frozenset[str]) -> list[tuple[int, int]]:
        """Where these words stand unclaimed, in order. A pattern tried only there is far quicker than a search."""
        text, spans = self.text, []
        present = wanted.intersection(self.words)
        if len(present) > _FEW_WORDS:
            return [word.span() for word in WORD.finditer(text) if word[0] in present]
        for word in present:
            start = text.find(word)
            while start >= 0:
                end = start + len(word)
                if is_whole_word(text, start, end):
                    spans.append((start, end))
                start = text.find(word, end)
        spans.sort()
        return spans

    def near_digits(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """The matches of a pattern that holds a digit, and reads at most ten characters before or after its digits."""
        return pattern.finditer(self.text, self.first_digit - 10, self.last_digit + 11)

    def with_whole_numbers(self, start: int, end: int) -> tuple[int, int]:
        """Widens a span that cuts a number, so that no digits are left over."""
        numbers = self.numbers
        first, last = bisect_left(numbers, start, key=_START), bisect_left(numbers, end, key=_START)
        for number in numbers[max(0, first - 1) : last]:
            if number.end > start:
                start, end = min(start, number.start), max(end, number.end)
        return start, end

    def words_before(self, start: int, reach: int = 60) -> list[str]:
        return words_of(self.text[max(0, start - reach) : start])

    def words_after(self, end: int, reach: int = 60) -> list[str]:
        return words_of(self.text[end : end + reach])

    def is_only(self, start: int, end: int) -> bool:
        """Whether the text holds little more than this span, as a field's value or a short answer does."""
        return len(self.text) - (end - start) < 12

    def reads_as_an_amount(self, number: Number) -> bool:
        """`la cuenta es de 688.565.800`, `el saldo de la tarjeta es …`: in thousands, in a sentence about money."""
        before = self.words_before(number.start)[-6:]
        is_led_in = bool(before) and before[-1] in labels.BEFORE_AN_AMOUNT and before[-2:] != ["numero", "de"]
        return number.in_thousands and (is_led_in or "saldo" in before or "cupo" in before)

    def is_said_to_be_an_amount(self, number: Number) -> bool:
        """By the word next to it or by the question. A round one needs only a sentence about money."""
        kind, direct = number.label
        if direct:
            is_paid_into = not number.is_round and self.text.endswith(("la ", "al "), 0, number.start)
            return kind in (labels.MONEY, labels.UNIT) and not is_paid_into
        if (
            len(number.groups[0]) > 10
            or number.text[0] in "0+("
            or self.text[number.start - 1 : number.start].isalpha()
        ):
            return False
        is_asked = labels.asks_for_an_amount(self.hint.question)
        if number.groups[0].endswith("0000" if kind in labels.DOCUMENTS else "000"):
            return is_asked or self.mentions(labels.ABOUT_MONEY)
        if number.is_mobile or kind in labels.PERSONAL or kind == labels.REFERENCE:
            return False
        is_likely = number.digits.endswith("00") or (len(number.groups[0]) == 7 and len(self.words) < 4)
        return (is_asked and is_likely) or (kind == labels.MONEY and number.digits.endswith("00"))

    def is_amount_field(self, number: Number) -> bool:
        """Whether the number is the value of a key such as `total`. A bare `valor` may hold anything, a phone too."""
        if not self.hint.key or self.hint.label != PRICE or number.label.kind not in (labels.MONEY, labels.UNIT):
            return False
        if len(number.digits) > 9 and number.text.isdigit() and labels.is_a_ledger_key(self.hint.key):
            return False  # `Crédito` may head the numbers of loans or cards.
        is_vague = self.hint.key in (["valor"], ["valores"])
        return self.is_only(number.start, number.end) and not (is_vague and number.is_mobile and not number.is_round)

    def whole_value(self) -> list[tuple[int, int]]:
        """What earlier rules left of a field whose key says all. Nothing for `N/A`, a long text or one with a price."""
        if len(self.text) > _LONGEST_CELL or "$" in self.text or _BLANKS.issuperset(self.words):
            return []
        return [stretch.span() for stretch in _UNCLAIMED.finditer(self.text)]

    def is_unclaimed(self, start: int, end: int) -> bool:
        span = self.text[start:end]
        return CLAIMED not in span and CLAIMED_NAME not in span

    def blank(self, findings: Sequence[Finding]) -> None:
        """Hides claimed spans, which are sorted and disjoint, from the later rules."""
        text, position = self.text, 0
        pieces: list[str] = []
        for start, end, entity_type, _, _ in findings:
            pieces.append(text[position:start])
            pieces.append((CLAIMED_NAME if entity_type in _NAMES else CLAIMED) * (end - start))
            position = end
        pieces.append(text[position:])
        self.text = text = "".join(pieces)
        self.has_claims = True
        if self._numbers:
            whole = []
            for number in self._numbers:
                now = text[number.start : number.end]
                if now == number.text:
                    whole.append(number)
                elif now.count(CLAIMED) < len(now):
                    self._numbers = None  # A rule took part of a run, such as a house number before a phone.
                    return
            self._numbers = whole
