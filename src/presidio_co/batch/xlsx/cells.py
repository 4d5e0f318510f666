"""A sheet's cells. Each row is a record, and whatever is masked becomes a text cell."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import from_excel

from presidio_co.batch import table
from presidio_co.batch.xlsx.formulas import Formula, Names
from presidio_co.batch.xlsx.package import drop_attributes, escaped, keep_children, unescaped
from presidio_co.batch.xlsx.texts import Text, Texts
from presidio_co.errors import LimitError
from presidio_co.masking.field import Field
from presidio_co.masking.meaning import float_as_text

_NO_VALUE = "0"
"""Stands for a formula that was never computed, so that its row is no header."""
_LONGEST_CELL = 32_767
_ROUNDED = re.compile(r"-?\d+\.\d\d")


@dataclass(repr=False)
class Book:
    """What the sheets of a workbook share."""

    texts: Texts
    names: Names
    strings: list[Element]
    date_styles: set[str]
    epoch: datetime
    declared: Collection[str]


class SharedStrings:
    """Built anew from the cells: the old table keeps the originals, and strings that no cell uses."""

    def __init__(self, namespace: str) -> None:
        self.root = Element("sst", xmlns=namespace)
        self._positions: dict[str | Element, int] = {}

    def position(self, string: str | Element) -> str:
        if string not in self._positions:
            self._positions[string] = len(self.root)
            item = SubElement(self.root, "si")
            if isinstance(string, str):
                SubElement(item, "t", {"xml:space": "preserve"}).text = escaped(string)
            else:
                item.extend(child for child in string if child.tag in ("t", "r"))
        return str(self._positions[string])


class _Cell(NamedTuple):
    element: Element
    value: Text | None
    formula: Formula | None


class Cells:
    def __init__(self, data: Element, book: Book, sheet_number: int) -> None:
        self._book = book
        self._cells: list[_Cell] = []
        keep_children(data, ["row"])
        rows = [row for row in self._rows(data) if row[2]]
        layout = table.Layout([values for _, _, values in rows[: table.ROWS_SEARCHED]], book.declared)
        header, last_number, last_gap = layout.above_the_header, 0, 0
        for position, (number, elements, values) in enumerate(rows):
            last_gap, last_number = position if number > last_number + 1 else last_gap, number
            is_header = position == layout.header_position or (
                table.follows_a_gap(position, last_gap) and table.starts_another_table(values)
            )
            book.texts.start(f"sheet {sheet_number}, row {number}")
            fields = (layout.of_a_header if is_header else header).fields(values)
            self._cells += [self._cell(elements[column], field) for column, field in zip(values, fields, strict=True)]
            header = layout.header(values) if is_header else header
        self._data = data

    def finish(self, strings: SharedStrings) -> int:
        """Returns how many formulas gave way to their values."""
        # Cells that share a formula hold it only once, so they go together.
        groups = {_group_of(cell) for cell in self._cells if cell.formula and not _keeps_formula(cell)} - {None}
        new_texts: dict[Element, str] = {}
        formulas_lost = 0
        for cell in self._cells:
            element, value, formula = cell
            if formula and (source := element.find("f")) is not None:
                if _keeps_formula(cell) and _group_of(cell) not in groups:
                    source.text = formula.updated
                    continue
                formulas_lost += 1
                element.remove(source)
                if not value or element.get("t") == "str":
                    new_texts[element] = value.new if value else formula.as_text
            if value and value.changed:
                new_texts[element] = value.new
        for element in self._data.iter("c"):
            if element in new_texts:
                if len(new_texts[element].encode("utf-16-le", "surrogatepass")) > 2 * _LONGEST_CELL:
                    place, limit = element.get("r", ""), f"{_LONGEST_CELL:,}"
                    raise LimitError(f"cell {place} would pass Excel's limit of {limit} characters; split it")
                element[:] = []
                element.set("t", "s")
                SubElement(element, "v").text = strings.position(new_texts[element])
            elif element.get("t") == "s" and (old := element.find("v")) is not None and old.text:
                old.text = strings.position(self._book.strings[int(old.text)])
        return formulas_lost

    def _rows(self, data: Element) -> Iterator[tuple[int, dict[int, Element], dict[int, str]]]:
        number = 0
        for row in data:
            number, column = int(row.get("r") or number + 1), 0
            keep_children(row, ["c"])
            elements: dict[int, Element] = {}
            for cell in row:
                column = (
                    column_index_from_string(place.rstrip("0123456789")) if (place := cell.get("r")) else column + 1
                )
                if column in elements:
                    raise ValueError  # The first of the two would leave unscanned.
                elements[column] = cell
            yield number, elements, {at: value for at, cell in elements.items() if (value := self._value(cell)).strip()}

    def _value(self, cell: Element) -> str:
        if "cm" in cell.attrib or "vm" in cell.attrib:
            drop_attributes(cell, "cm", "vm")  # They point into a part that is left out.
        kind, written = cell.get("t", "n"), cell.findtext("v")
        keep_children(cell, ("f", "is") if kind == "inlineStr" else ("f", "v"))
        if kind == "inlineStr" and (inline := cell.find("is")) is not None:
            keep_children(inline, ("t", "r"))
            value = _text_of(inline)
        elif not written or kind == "inlineStr":
            value = ""
        elif kind == "s":
            value = _text_of(self._book.strings[int(written)])
        else:
            value = self._number(written, cell.get("s", "0")) if kind == "n" else unescaped(written)
        return _NO_VALUE if not value.strip() and cell.find("f") is not None else value

    def _number(self, written: str, style: str) -> str:
        if style in self._book.date_styles:
            with suppress(OverflowError, ValueError):  # A phone in a cell that is formatted as a date.
                moment = from_excel(float(written), self._book.epoch)
                return str(moment).partition(".")[0].removesuffix(" 00:00:00")
        return written if written.isdigit() else float_as_text(float(written))

    def _cell(self, element: Element, field: Field) -> _Cell:
        texts, source, value = self._book.texts, element.findtext("f"), field.text
        if _ROUNDED.fullmatch(value) and element.get("t", "n") == "n":  # Its header may call for every decimal.
            value = float_as_text(float(element.findtext("v", "")), field.path)
        if source is None:
            return _Cell(element, texts.add(value, field.path, field.cue), None)
        is_computed = element.findtext("v") or element.find("is") is not None
        formula = Formula(source, texts, self._book.names, field.path, field.cue)
        return _Cell(element, texts.add(value, field.path, field.cue) if is_computed else None, formula)


def _keeps_formula(cell: _Cell) -> bool:
    """One whose result was masked would compute it again."""
    return bool(cell.formula and cell.formula.can_stay and not (cell.value and cell.value.changed))


def _group_of(cell: _Cell) -> str | None:
    source = cell.element.find("f")
    return None if source is None else source.get("si")


def _text_of(string: Element) -> str:
    return unescaped("".join(piece.text or "" for piece in (*string.findall("t"), *string.findall("r/t"))))
