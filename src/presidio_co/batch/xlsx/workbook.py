"""A workbook as a document: its sheets, their names and its defined names."""

import re
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import IO
from xml.etree.ElementTree import Element
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from presidio_co.batch.text_file import tokens_in
from presidio_co.batch.xlsx.cells import Book, SharedStrings
from presidio_co.batch.xlsx.formulas import Names
from presidio_co.batch.xlsx.package import NewPackage, Package, drop_attributes, keep_children, link_id, remove
from presidio_co.batch.xlsx.sheet import Extra, Sheet, extra
from presidio_co.batch.xlsx.styles import Styles, without_names
from presidio_co.batch.xlsx.texts import Records, Texts
from presidio_co.errors import InputError, PresidioCoError

_WORKBOOK = "xl/workbook.xml"
_KEPT = {"workbookPr", "workbookProtection", "bookViews", "sheets", "definedNames", "calcPr"}
_LEFT_OUT = {
    "comment": "comments",
    "chart": "charts",
    "media/": "images",
    "drawings/drawing": "drawings",
    "pivot": "pivot tables",
    "externallink": "links to other workbooks",
    "embeddings/": "embedded files",
    "connections": "data connections",
}
_LONGEST_SHEET_NAME = 31
# A sheet's name cannot hold square brackets, so its tokens wear round ones.
_FIT_FOR_A_SHEET_NAME = str.maketrans("[]:*?/\\'", "()______")
_TOKEN_IN_A_SHEET_NAME = re.compile(r"\(([A-Z][A-Z0-9_]*_\d+)\)")
_DAMAGE = (BadZipFile, zlib.error, EOFError, ExpatError, LookupError, ValueError, RuntimeError)


class Workbook:
    is_one_record = False
    has_fields = True

    def __init__(self, file: IO[bytes], declared: Collection[str] = ()) -> None:
        self._declared = declared
        self.progress = 0.0
        self.warnings: list[str] = []
        self._texts, self._new = Texts(), NewPackage()
        with _reporting_damage():
            self._read(Package(file))

    def typed_tokens(self) -> list[str]:
        return sorted({token for text in self._texts.originals() for token in tokens_in(text)})

    def chunks(self) -> Iterator[Records]:
        for chunk, progress in self._texts.chunks():
            self.progress = progress
            yield chunk

    def write(self, rewritten: Iterable[str], output: IO[bytes]) -> None:
        self._texts.fill(filter(None, rewritten))
        with _reporting_damage():
            self._rename_sheets()
            for sheet in self._sheets:
                sheet.drop_tables()
            gone = self._drop_defined_names()
            formulas = sum(cells.finish(self._strings) for sheet in self._sheets for cells in sheet.cells)
            gone += sum(sheet.finish(self._new, _WORKBOOK) for sheet in self._sheets)
            if self._styles:
                self._styles.finish()
            self._new.save(output)
        if formulas:
            self.warnings.append(f"formulas replaced by their values: {formulas}")
        if gone:
            self.warnings.append(f"links, rules, table formats and defined names removed for what they held: {gone}")

    def _read(self, package: Package) -> None:
        main = {link.kind: link for link in package.links("").values()}["officeDocument"]
        self._root, links = package.read(main.target), package.links(main.target)
        if self._root.tag != "workbook":
            raise ValueError
        self._new.add("", main.to("officeDocument", _WORKBOOK), self._root)
        keep_children(self._root, _KEPT)
        for element in self._root.iter():
            element[:] = [child for child in element if child.tag != "extLst"]
            drop_attributes(element, "codeName")
        only = {link.kind: link for link in links.values()}
        namespace = self._root.attrib["xmlns"]

        self._texts.start("the workbook's names")
        self._styles = Styles(package.read(only["styles"].target), self._texts) if "styles" in only else None
        if self._styles:
            self._new.add(_WORKBOOK, only["styles"].to("styles", "xl/styles.xml"), self._styles.root)
        if "theme" in only and not package.links(only["theme"].target):
            theme = without_names(package.read(only["theme"].target))
            self._new.add(_WORKBOOK, only["theme"].to("theme", "xl/theme/theme1.xml"), theme)
        self._strings = SharedStrings(namespace)
        strings = main._replace(id="rIdStrings").to("sharedStrings", "xl/sharedStrings.xml")
        self._new.add(_WORKBOOK, strings, self._strings.root)

        tabs = self._root.findall("sheets/sheet")
        self._tabs = [(tab, self._texts.add(_TOKEN_IN_A_SHEET_NAME.sub(r"[\1]", tab.attrib["name"]))) for tab in tabs]
        self._book = Book(
            self._texts,
            Names(tab.attrib["name"] for tab in tabs),
            package.read(only["sharedStrings"].target).findall("si") if "sharedStrings" in only else [],
            self._styles.dates if self._styles else set(),
            MAC_EPOCH if _counts_from_1904(self._root) else WINDOWS_EPOCH,
            self._declared,
        )
        self._defined = [self._defined_name(name) for name in self._root.findall("definedNames/definedName")]
        self._sheets = [
            Sheet(package, links[link_id(tab)], self._book, number, namespace) for number, tab in enumerate(tabs, 1)
        ]
        if left_out := [what for part, what in _LEFT_OUT.items() if any(part in name for name in package.names)]:
            self.warnings.append(f"removed from the output: {', '.join(left_out)}")

    def _defined_name(self, element: Element) -> Extra:
        element.attrib = {key: value for key, value in element.items() if key in ("name", "localSheetId", "hidden")}
        return extra(element, self._book, {"name"})

    def _rename_sheets(self) -> None:
        taken = {tab.attrib["name"].casefold() for tab, name in self._tabs if not name.changed}
        for number, (tab, name) in enumerate(self._tabs, 1):
            if name.changed:
                new = name.new.translate(_FIT_FOR_A_SHEET_NAME)
                options = [new, f"{new} {number}", *(f"Sheet {number + more}" for more in range(len(self._tabs) + 1))]
                new = next(
                    new for new in options if 0 < len(new) <= _LONGEST_SHEET_NAME and new.casefold() not in taken
                )
                taken.add(new.casefold())
                self._book.names.renamed[tab.attrib["name"].casefold()] = new
                tab.set("name", new)

    def _drop_defined_names(self) -> int:
        unwanted: set[Element] = set()
        # One name can be defined by another.
        while more := [name.element for name in self._defined if name.element not in unwanted and not name.can_stay]:
            unwanted.update(more)
            self._book.names.dropped.update(name.attrib["name"].casefold() for name in more)
        for name in self._defined:
            name.update()
        for group in self._root.findall("definedNames"):
            remove(self._root, group, unwanted)
        return len(unwanted)


def _counts_from_1904(workbook: Element) -> bool:
    return any(settings.get("date1904") in ("1", "true") for settings in workbook.findall("workbookPr"))


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except PresidioCoError:
        raise
    except _DAMAGE as error:
        # Its own message may quote a cell.
        problem = f"not a valid .xlsx workbook ({type(error).__name__}); open it in Excel and save it again"
        raise InputError(problem) from None
