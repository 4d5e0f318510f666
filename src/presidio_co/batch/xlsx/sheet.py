"""A sheet: its cells, and what stands around them."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote_plus
from xml.etree.ElementTree import Element, SubElement

from presidio_co.batch.xlsx.cells import Book, Cells
from presidio_co.batch.xlsx.formulas import Formula
from presidio_co.batch.xlsx.package import (
    Link,
    NewPackage,
    Package,
    drop_attributes,
    escaped,
    keep_children,
    link_id,
    remove,
    unescaped,
)
from presidio_co.batch.xlsx.texts import Text, any_changed

_LAYOUT = {"sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetProtection", "autoFilter", "mergeCells"}
_PRINTING = {"printOptions", "pageMargins", "pageSetup", "rowBreaks", "colBreaks", "ignoredErrors"}
_SCANNED = {"sheetData", "conditionalFormatting", "dataValidations", "hyperlinks", "headerFooter", "tableParts"}
_NEVER_KEPT = {"extLst", "filterColumn", "sortState", "pivotSelection", "xmlColumnPr"}
_TEXT_ATTRIBUTES = {"text", "val", "prompt", "promptTitle", "error", "errorTitle", "display", "tooltip"}
_TEXT_ATTRIBUTES_OF_TABLES = {"name", "displayName", "comment", "totalsRowLabel"}
_LINKS_TO_WHAT_IS_LEFT_OUT = ("codeName", "tableType", "connectionId", "queryTableFieldId", "uniqueName", "filterMode")
_STYLE_NAMES = ("headerRowCellStyle", "dataCellStyle", "totalsRowCellStyle")
_PRINT_CODE = re.compile(r'(&(?:"[^"]*"|K\w\w[\w+-]\w{3}|\d{1,3}|.))', re.DOTALL)


class Extra(NamedTuple):
    """A rule, a link or a table. It stays whole, or goes if any text in it would be masked."""

    element: Element
    texts: list[Text]
    formulas: list[tuple[Element, Formula]]

    @property
    def can_stay(self) -> bool:
        return not any_changed(self.texts) and all(formula.can_stay for _, formula in self.formulas)

    def update(self) -> None:
        for element, formula in self.formulas:
            if element.tag == "hyperlink":
                element.set("location", formula.updated)
            else:
                element.text = formula.updated


def extra(element: Element, book: Book, attributes: set[str], *more: str) -> Extra:
    values = [value for inner in element.iter() for name, value in inner.items() if name in attributes]
    sources = [(inner, inner.get("location") or (inner.text or "").strip()) for inner in element.iter()]
    return Extra(
        element,
        [book.texts.add(unescaped(value)) for value in dict.fromkeys([*values, *more])],
        [(inner, Formula(source, book.texts, book.names)) for inner, source in sources if source],
    )


class Sheet:
    def __init__(self, package: Package, link: Link, book: Book, number: int, namespace: str) -> None:
        self._book, self._number, self._link = book, number, link
        if link.kind == "worksheet":
            self._root, self._links = package.read(link.target), package.links(link.target)
        else:  # A chart's own sheet stays, empty, since defined names count sheets by position.
            self._root, self._links = Element("worksheet", xmlns=namespace), {}
            SubElement(self._root, "sheetData")
        keep_children(self._root, _LAYOUT | _PRINTING | _SCANNED)
        for child in self._root:
            if child.tag != "sheetData":
                _prune(child)
        for setup in self._root.findall("pageSetup"):
            drop_attributes(setup, "id")
        self.cells = [Cells(data, book, number) for data in self._root.findall("sheetData")]
        book.texts.start(f"sheet {number}, outside the cells")
        self._margins = [(margin, self._margin(margin)) for margin in self._root.findall("headerFooter/*")]
        self._extras = {group: list(self._extras_of(group, package)) for group in self._root if group.tag in _SCANNED}

    def drop_tables(self) -> None:
        """Before any formula is judged, since those that name a table go with it."""
        for group in self._root.findall("tableParts"):
            for table in (table for table in self._extras[group] if not table.can_stay):
                self._book.names.dropped.add(table.element.attrib["displayName"].casefold())

    def finish(self, new: NewPackage, workbook: str) -> int:
        """Returns how many extras went."""
        name = f"xl/worksheets/sheet{self._number}.xml"
        new.add(workbook, self._link.to("worksheet", name), self._root)
        for margin, pieces in self._margins:
            margin.text = "".join(piece if isinstance(piece, str) else _as_printed(piece) for piece in pieces)
        gone = 0
        for group, extras in self._extras.items():
            if not extras:
                continue
            unwanted = set()
            for position, (member, kept) in enumerate(zip(group, extras, strict=True), 1):
                if not kept.can_stay or kept.element.get("displayName", "").casefold() in self._book.names.dropped:
                    unwanted.add(member)
                    continue
                kept.update()
                if link := self._links.get(link_id(member)):
                    if member.tag == "tablePart":
                        new.add(name, link.to("table", f"xl/tables/table{self._number}_{position}.xml"), kept.element)
                    else:
                        new.add(name, link)
            remove(self._root, group, unwanted)
            gone += len(unwanted)
        return gone

    def _extras_of(self, group: Element, package: Package) -> Iterator[Extra]:
        for member in group if group.tag not in ("sheetData", "headerFooter") else ():
            link = self._links[link_id(member)] if link_id(member) else None
            if link and member.tag == "tablePart":
                _prune(table := package.read(link.target))
                yield extra(table, self._book, _TEXT_ATTRIBUTES_OF_TABLES)
            else:
                targets = [link.target, unquote_plus(link.target)] if link else []
                yield extra(member, self._book, _TEXT_ATTRIBUTES, *targets)

    def _margin(self, margin: Element) -> list[str | Text]:
        """A header or a footer, cut at its codes: in `&CLuz`, the C centres the name."""
        pieces = _PRINT_CODE.split(unescaped(margin.text or ""))
        return [piece if index % 2 else self._book.texts.add(piece) for index, piece in enumerate(pieces) if piece]


def _as_printed(text: Text) -> str:
    return escaped(text.new.replace("&", "&&") if text.changed else text.new)


def _prune(element: Element) -> None:
    for inner in element.iter():
        inner[:] = [child for child in inner if child.tag not in _NEVER_KEPT and ":" not in child.tag]
        drop_attributes(inner, *_LINKS_TO_WHAT_IS_LEFT_OUT, *_STYLE_NAMES)
