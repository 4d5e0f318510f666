"""A workbook's styles: which of them show dates, and the few places where they hold words."""

import re
from xml.etree.ElementTree import Element

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

from presidio_co.batch.xlsx.package import keep_children
from presidio_co.batch.xlsx.texts import Texts

_KEPT = {"numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs", "colors"}
_WORDS_IN_A_FORMAT = re.compile(r'"([^"]*)"|\\(.)')


class Styles:
    def __init__(self, root: Element, texts: Texts) -> None:
        self.root = root
        keep_children(root, _KEPT)
        self._formats = [(format, texts.add(_words_of(format))) for format in root.iter("numFmt")]
        own_styles = [style for style in root.iter("cellStyle") if "builtinId" not in style.attrib]
        self._names = [(style, texts.add(style.get("name", ""))) for style in own_styles]

    @property
    def dates(self) -> set[str]:
        codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
        codes |= {own.get("numFmtId", ""): own.get("formatCode", "") for own in self.root.findall("numFmts/numFmt")}
        return {
            str(position)
            for position, style in enumerate(self.root.findall("cellXfs/xf"))
            if is_date_format(codes.get(style.get("numFmtId", "0"), ""))
        }

    def finish(self) -> None:
        for format, words in self._formats:
            if words.changed:
                format.set("formatCode", "General")
        for position, (style, name) in enumerate(self._names, 1):
            if name.changed:
                style.set("name", f"Masked style {position}")


def without_names(theme: Element) -> Element:
    """A theme's names show only in a menu."""
    keep_children(theme, ["themeElements"])
    for element in theme.iter():
        element[:] = [child for child in element if child.tag != "extLst"]
        if "name" in element.attrib:
            element.set("name", "Office")
    return theme


def _words_of(format: Element) -> str:
    return "".join(quoted + char for quoted, char in _WORDS_IN_A_FORMAT.findall(format.get("formatCode", "")))
