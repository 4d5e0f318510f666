"""Tells a file's format and opens it as a document."""

from collections.abc import Callable, Collection
from typing import IO

from presidio_co.batch.document import Document
from presidio_co.batch.format_names import SUFFIXES, Format
from presidio_co.batch.formats.delimited import Delimited, is_delimited
from presidio_co.batch.formats.json_file import JsonFile, is_json
from presidio_co.batch.formats.json_lines import JsonLines, is_json_lines
from presidio_co.batch.formats.text import PlainText
from presidio_co.batch.formats.whatsapp import WhatsAppChat, is_whatsapp
from presidio_co.batch.text_file import TextFile
from presidio_co.errors import InputError

_TEXT_FORMATS: dict[Format, Callable[[IO[bytes]], Document]] = {
    Format.TEXT: PlainText,
    Format.JSON: JsonFile,
    Format.JSONL: JsonLines,
    Format.WHATSAPP: WhatsAppChat,
}
_ZIP = b"PK\3\4"
# Their text is compressed or escaped, so values in it would pass unseen.
_NOT_READ = {
    b"%PDF-": "a PDF; save its text as .txt",
    b"{\\rtf": "rich text; save it as .txt",
    b"\xd0\xcf\x11\xe0": "an old Office file, or one with a password; save it as .xlsx without one",
    b"\x1f\x8b": "compressed twice; unpack it first",
}


def open_document(file: IO[bytes], suffix: str, format: Format | None, declared: Collection[str] = ()) -> Document:
    """The `declared` fields tell a table's header, whatever its other titles."""
    file.seek(0)
    start = file.read(8)
    for signature, problem in _NOT_READ.items():
        if start.startswith(signature):
            raise InputError(problem)
    if format is Format.PARQUET or (not format and (suffix == ".parquet" or start.startswith(b"PAR1\x15"))):
        return _parquet(file)
    format = format or _format_of(file, suffix, start.startswith(_ZIP))
    if format is Format.CSV:
        return Delimited(file, declared)
    return _workbook(file, declared) if format is Format.XLSX else _TEXT_FORMATS[format](file)


def _format_of(file: IO[bytes], suffix: str, is_zip: bool) -> Format:
    named = SUFFIXES.get(suffix)
    if named is Format.XLSX or (is_zip and not suffix):
        return Format.XLSX
    if is_zip:
        raise InputError("a zip archive; `anonymize` reads one named .zip, or .xlsx if it is a workbook")
    if suffix and not named:
        raise InputError(f"not a known format ({', '.join(sorted(SUFFIXES))}); if it is one, name it with --format")
    if named is Format.CSV:
        return named
    head = TextFile(file).head()
    if named is Format.JSONL:
        return Format.JSON if head.lstrip().startswith(("[\n", "[\r")) else named
    if is_json_lines(head):
        return Format.JSONL
    if named is Format.JSON or is_json(head):
        return Format.JSON
    if is_whatsapp(head):
        return Format.WHATSAPP
    return Format.CSV if is_delimited(head) else Format.TEXT


def _parquet(file: IO[bytes]) -> Document:
    try:
        from presidio_co.batch.formats.parquet import ParquetFile
    except ImportError:
        raise InputError("Parquet needs an extra: pip install 'presidio-co[parquet]'") from None
    return ParquetFile(file)


def _workbook(file: IO[bytes], declared: Collection[str]) -> Document:
    try:
        from presidio_co.batch.xlsx.workbook import Workbook
    except ImportError:
        raise InputError("workbooks need an extra: pip install 'presidio-co[xlsx]'") from None
    return Workbook(file, declared)
