"""A workbook's zip of XML parts, read within a limit and written the same every time."""

import posixpath
import re
from collections.abc import Collection, Iterable
from typing import IO, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement, TreeBuilder, tostring
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from presidio_co.errors import InputError, LimitError

MAX_UNPACKED_SIZE = 200 * 1024 * 1024

_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
_SCHEMAS = "http://schemas.openxmlformats.org/package/2006"
_OFFICE = "application/vnd.openxmlformats-officedocument"
_CONTENT_TYPES = {
    "officeDocument": f"{_OFFICE}.spreadsheetml.sheet.main+xml",
    "theme": f"{_OFFICE}.theme+xml",
    **{kind: f"{_OFFICE}.spreadsheetml.{kind}+xml" for kind in ("worksheet", "sharedStrings", "styles", "table")},
}
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_TO_ESCAPE = re.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class Link(NamedTuple):
    """A relationship. Its target is a part's full name, or a URL."""

    id: str
    type: str
    target: str

    @property
    def kind(self) -> str:
        return self.type.rpartition("/")[2]

    def to(self, kind: str, target: str) -> "Link":
        return Link(self.id, f"{self.type.rpartition('/')[0]}/{kind}", target)


class Package:
    def __init__(self, file: IO[bytes]) -> None:
        self._archive = ZipFile(file)
        self._parts = {part.filename.lower(): part for part in self._archive.infolist()}
        self._room = MAX_UNPACKED_SIZE
        check_size(sum(part.file_size for part in self._archive.infolist()))

    @property
    def names(self) -> Iterable[str]:
        return self._parts.keys()

    def read(self, name: str) -> Element:
        """Namespaces are not resolved, so that prefixes are written back as they were: Excel depends on them."""
        part = self._parts[name.lower()]
        self._room -= part.file_size  # Many sheets may name the same part.
        check_size(MAX_UNPACKED_SIZE - self._room)
        builder, parser = TreeBuilder(), expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, _refuse_doctype
        with self._archive.open(part) as stream:
            parser.ParseFile(stream)
        return _without_own_prefix(builder.close())

    def links(self, name: str) -> dict[str, Link]:
        if _links_of(name).lower() not in self._parts:
            return {}
        links = {}
        for link in self.read(_links_of(name)):
            target = link.attrib["Target"]
            if link.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join("/", posixpath.dirname(name), unquote(target))).lstrip("/")
            links[link.attrib["Id"]] = Link(link.attrib["Id"], link.attrib["Type"], target)
        return links


class NewPackage:
    def __init__(self) -> None:
        self._parts: dict[str, Element] = {}
        self._types = Element("Types", xmlns=f"{_SCHEMAS}/content-types")
        links_type = "application/vnd.openxmlformats-package.relationships+xml"
        SubElement(self._types, "Default", Extension="rels", ContentType=links_type)
        SubElement(self._types, "Default", Extension="xml", ContentType="application/xml")

    def add(self, parent: str, link: Link, part: Element | None = None) -> None:
        """Without a part, the link is a URL."""
        links = self._parts.setdefault(_links_of(parent), Element("Relationships", xmlns=f"{_SCHEMAS}/relationships"))
        if part is None:
            SubElement(links, "Relationship", Id=link.id, Type=link.type, Target=link.target, TargetMode="External")
            return
        target = posixpath.relpath(f"/{link.target}", f"/{posixpath.dirname(parent)}")
        SubElement(links, "Relationship", Id=link.id, Type=link.type, Target=target)
        SubElement(self._types, "Override", PartName=f"/{link.target}", ContentType=_CONTENT_TYPES[link.kind])
        self._parts[link.target] = part

    def save(self, output: IO[bytes]) -> None:
        with ZipFile(output, "w") as archive:
            for name, part in {"[Content_Types].xml": self._types, **self._parts}.items():
                # A ZipInfo of its own has a fixed date.
                archive.writestr(ZipInfo(name), _DECLARATION + tostring(part, "unicode"), ZIP_DEFLATED)


def check_size(size: int) -> None:
    if size > MAX_UNPACKED_SIZE:
        raise LimitError(f"unpacked, the workbook is over the limit of {MAX_UNPACKED_SIZE >> 20} MB; save it as CSV")


def link_id(element: Element) -> str:
    return next((value for name, value in element.items() if name.endswith(":id")), "")


def keep_children(element: Element, tags: Collection[str]) -> None:
    element[:] = [child for child in element if child.tag in tags]


def drop_attributes(element: Element, *names: str) -> None:
    """Under any prefix."""
    element.attrib = {name: value for name, value in element.items() if name.rpartition(":")[2] not in names}


def remove(parent: Element, group: Element, unwanted: Collection[Element]) -> None:
    """Removes members of a group, and the group if none is left: Excel takes an empty one for damage."""
    group[:] = [member for member in group if member not in unwanted]
    if "count" in group.attrib:
        group.set("count", str(len(group)))
    if not len(group):
        parent.remove(group)


def unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def escaped(text: str) -> str:
    return _TO_ESCAPE.sub(lambda char: f"_x{ord(char[0]):04X}_", text)


def _links_of(name: str) -> str:
    folder, file = posixpath.split(name)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def _refuse_doctype(*_: object) -> None:
    raise InputError("the workbook holds a document type declaration, which no spreadsheet writes")


def _without_own_prefix(root: Element) -> Element:
    """Microsoft's SDK writes `x:row` where Excel writes `row`."""
    if prefix := root.tag.rpartition(":")[0]:
        root.set("xmlns", root.attrib[f"xmlns:{prefix}"])
        for element in root.iter():
            element.tag = element.tag.removeprefix(f"{prefix}:")
    return root
