"""The evidence of one reply. A cell is read only once a figure may be in it, or its row is spoken of."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.numeric_guard.shop.facts import Fact, FactReader
from presidio_co.numeric_guard.shop.kinds import MONEY, PERCENT
from presidio_co.numeric_guard.shop.namesakes import Namesakes
from presidio_co.numeric_guard.shop.rows import FEW_ROWS, Cell, Row, RowReader, Table
from presidio_co.numeric_guard.shop.totals import totals_of
from presidio_co.numeric_guard.shop.vocabulary import minutes_by_unit, words_in
from presidio_co.numeric_guard.sources import Passage

SECOND_HAND: Final = ("tool_input", "assistant")
_MOST_AT_HAND: Final = 40

_NUMERAL: Final = re.compile(r"([0-9](?<![A-Za-z]0)(?<![0-9]{2})[0-9.,']*)([^0-9A-Za-z]{0,3}[kmbKMB])?")
"""With what may be its scale. Not a padded code, as in PR0017."""
_SPACED: Final = re.compile(r"[0-9¼½¾\u0100-\U0010ffff](?:(?<![0-9])|[ )-]++[0-9])")
_DATE: Final = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_NO_MARKS: Final = str.maketrans("", "", ".,'")


class Ledger:
    def __init__(self, reader: FactReader) -> None:
        self._reader = reader
        self._unread: defaultdict[float | str, list[tuple[Row, Cell]]] = defaultdict(list)
        self._by_value: defaultdict[float, list[tuple[Fact, Row | None]]] = defaultdict(list)
        self._held: set[object] = set()
        self._facts: dict[tuple[Row, Cell], list[Fact]] = {}
        self._texts: dict[str, tuple[list[str], list[float | str] | None]] = {}
        self._unsummed: list[Table] = []
        self._crowded: list[Row] = []
        self._namesakes: Namesakes | None = None
        self._few: list[Row] = []
        self._totals: list[Fact] = []
        self._at_hand: list[Fact] | None = None
        self.asked: list[str] = []
        """What the customer wrote, and what the tools were asked for."""

    def add(self, passages: Iterable[Passage]) -> None:
        self._namesakes = self._at_hand = None
        for passage in passages:
            for table in RowReader(passage.source).tables(passage.value):
                with_numbers = [row for row in table.rows if self._index(row)]
                is_asked = table.source in ("user", "tool_input")
                (self._few if is_asked or len(with_numbers) <= FEW_ROWS else self._crowded).extend(with_numbers)
                self._unsummed.append(table)
                if is_asked:
                    self.asked += (cell for row in table.rows for _, cell in row.cells if isinstance(cell, str))

    def holding(self, value: float) -> list[tuple[Fact, Row | None]]:
        """The facts of this value, each with its row."""
        for key in (value, _digits_of(value)):
            for row, cell in self._unread.pop(key, ()):
                self._read(row, cell)
        return self._by_value.get(value, [])

    def is_the_shops(self, fact: Fact) -> bool:
        """A claim does not become true because the model passed it to a tool, or repeated it."""
        if fact.source in SECOND_HAND and fact.kinds & (MONEY | PERCENT):
            return not any(other.is_claim for other, _ in self.holding(fact.value))
        return not fact.is_claim

    def facts_of(self, row: Row) -> Iterator[Fact]:
        """A record's numbers, without the prose beside them unless it has been read already."""
        for cell in row.cells[:_MOST_AT_HAND]:
            is_prose = isinstance(cell[1], str) and not self._reader.stored_numbers(cell[1])
            yield from self._facts.get((row, cell), ()) if is_prose and len(row.cells) > 1 else self._read(row, cell)

    @property
    def is_crowded(self) -> bool:
        return bool(self._crowded)

    def read_the_implied(self) -> bool:
        """Makes totals and the like known to `holding`, and says whether that was still to do."""
        was_unread = self._at_hand is None
        self.at_hand()
        return was_unread

    def at_hand(self) -> list[Fact]:
        """The facts of short tables, the latest first, and the totals of all."""
        if self._at_hand is None:
            while self._unsummed:
                for total in totals_of(self._unsummed.pop(), self._reader):
                    self._hold(total, None)
                    self._totals.append(total)
            rows = self._few[: -_MOST_AT_HAND - 1 : -1]
            self._at_hand = [
                fact for row in rows for cell in row.cells[:_MOST_AT_HAND] for fact in self._read(row, cell)
            ] + self._totals[:_MOST_AT_HAND]
        return self._at_hand

    def named_in(self, texts: Iterable[str]) -> list[Row]:
        """The rows of long tables that some word of the texts singles out."""
        if not self._crowded:
            return []
        self._namesakes = self._namesakes or Namesakes(self._crowded)
        return self._namesakes.named_in(texts)

    def _index(self, row: Row) -> bool:
        """Files each cell under its value or the significant digits of its numerals, and says whether it had any."""
        has_numbers, unread = False, self._unread
        for cell in row.cells:
            value = cell[1]
            if not isinstance(value, str):  # A fraction may be said as a percentage.
                unread[value if value >= 1 else _digits_of(value)].append((row, cell))
                has_numbers = True
            elif (digits := value.replace(".", "")).isdigit() and value.isascii():
                unread[digits.strip("0")].append((row, cell))
                has_numbers = True
            elif not _DATE.fullmatch(value):
                words, keys = self._texts.get(value) or self._skim(value)
                row.words += words
                if keys is None:
                    has_numbers |= bool(self._read(row, cell))
                for key in keys or ():
                    unread[key].append((row, cell))
                    has_numbers = True
        return has_numbers

    def _skim(self, text: str) -> tuple[list[str], list[float | str] | None]:
        """Its words and its keys. None where its digits do not tell its values, so that it must be read."""
        words = words_in(text)
        keys: list[float | str] | None = None
        if self._reader.number_words.isdisjoint(words) and not _SPACED.search(text):
            keys = [
                float(numeral) if numeral.isdigit() and not scale else numeral.translate(_NO_MARKS).strip("0")
                for numeral, scale in _NUMERAL.findall(text)
            ]
        self._texts[text] = words, keys
        return words, keys

    def _read(self, row: Row, cell: Cell) -> list[Fact]:
        if (row, cell) not in self._facts:
            self._facts[row, cell] = facts = self._reader.facts(*cell, row.source)
            for fact in facts:
                self._hold(fact, row)
        return self._facts[row, cell]

    def _hold(self, fact: Fact, row: Row | None) -> None:
        """Of facts that ground the same figures only the first, or each figure would go through all its repeats."""
        likeness = (
            fact.value,
            fact.kinds,
            minutes_by_unit().get(fact.unit),
            fact.source,
            fact.calculation,
            fact.is_claim,
        )
        if likeness not in self._held:
            self._held.add(likeness)
            self._by_value[fact.value].append((fact, row))


def _digits_of(value: float) -> str:
    return f"{abs(value):.15g}".partition("e")[0].replace(".", "").strip("0")
