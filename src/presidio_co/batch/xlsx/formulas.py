"""Formulas are never masked in part, which would change what they compute: each stays or goes."""

import re
from collections.abc import Iterable

from presidio_co.batch.headers import spares
from presidio_co.batch.xlsx.texts import Text, Texts, any_changed
from presidio_co.masking.field import Path

_LITERAL = r'"(?P<literal>(?:[^"]++|"")*+)"'
_SHEET = r"'(?P<quoted>(?:[^']++|'')++)'!|(?<![\w.])(?P<bare>(?:(?![A-Z]{1,3}\d+:)(?<!\$)[\w.]++:)?[\w.]++)!"
_GRAMMAR = r"(?<![\w.])(?:(?:_xl\w\w\.)*[A-Z][A-Z.]*+\d{0,2}\(|\$?[A-Z]{1,3}\$?\d{1,6}(?![\w.])|TRUE\b|FALSE\b)"
_PIECE = re.compile(f"{_LITERAL}|{_SHEET}|{_GRAMMAR}")
_AMOUNT = re.compile(r"(?<![\w. ])\d+(?:\.\d+)?(?![\w. ])")
_WORTH_SCANNING = re.compile(r"[^\W\d_]{3}|(?:\d\D{0,2}){5}|@")
_OTHER_WORKBOOK = re.compile(r"\[\d+\]")
_NAME = re.compile(r"[\w.\\]+")


class Names:
    """The sheets, tables and defined names that formulas refer to, and what became of them."""

    def __init__(self, sheets: Iterable[str]) -> None:
        self.sheets = {sheet.casefold() for sheet in sheets}
        self.renamed: dict[str, str] = {}
        self.dropped: set[str] = set()

    def updated(self, source: str) -> str:
        return _PIECE.sub(self._with_new_sheet, source) if self.renamed else source

    def _with_new_sheet(self, piece: re.Match[str]) -> str:
        old = _sheets_of(piece)  # `Ana:Luis` spans sheets.
        new = [self.renamed.get(sheet.casefold(), sheet) for sheet in old]
        return piece[0] if new == old else "'{}'!".format(":".join(new).replace("'", "''"))


class Formula:
    __slots__ = ("_names", "source", "texts")

    def __init__(self, source: str, texts: Texts, names: Names, path: Path = (), cue: str | None = None) -> None:
        self.source, self._names = source, names
        literals: list[str] = []

        def without(piece: re.Match[str]) -> str:
            if piece["literal"]:
                literals.append(piece["literal"].replace('""', '"'))
            return "" if all(sheet.casefold() in names.sheets for sheet in _sheets_of(piece)) else piece[0]

        # What is left may be a phone, or a whole message that a careless export took for a formula.
        rest = _PIECE.sub(without, source)
        if path and any(map(str.isdigit, rest)) and spares(path[-1]):
            rest = _AMOUNT.sub("", rest)
        joined = ["".join(literals)] if len(literals) > 1 else []
        self.texts: list[Text] = [texts.add(literal, path, cue) for literal in (*joined, *literals)]
        if _WORTH_SCANNING.search(rest):
            self.texts.append(texts.add(f"={rest}", path, ""))

    @property
    def can_stay(self) -> bool:
        dropped = self._names.dropped
        return not (
            any_changed(self.texts)
            or _OTHER_WORKBOOK.search(self.source)
            or (dropped and not dropped.isdisjoint(_NAME.findall(self.source.casefold())))
        )

    @property
    def as_text(self) -> str:
        """What is left of one that goes and was never computed."""
        return self.texts[0].new if len(self.texts) == 1 and self.texts[0].changed else ""

    @property
    def updated(self) -> str:
        return self._names.updated(self.source)


def _sheets_of(piece: re.Match[str]) -> list[str]:
    written = piece["quoted"] or piece["bare"]
    return written.replace("''", "'").split(":") if written else []
