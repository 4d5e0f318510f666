"""Which cells of a table are titles, and what announces each other cell: its column's title, or a label on its left."""

import re
from collections.abc import Mapping

from presidio_co.masking.field import Field, short_key
from presidio_co.masking.type_keys import TYPE_KEY, announced_keys
from presidio_co.recognizers.engine.folded import Hint
from presidio_co.recognizers.engine.labels import BUSINESS

Row = Mapping[int, str]
"""The cells that are not empty, by column."""

LONGEST_TITLE = 120
DATA = re.compile(r"(?:\d[ .,/:-]?){5}|\w@\w|^(?!20\d\d$)\W*\d[\d\W]*$")
_USUAL_TITLE = re.compile(
    r"""apellidos? | asesora? | autor | cantidad | ciudad | cliente | comentarios? | content | correo | customer | date
    | descripcion | detalle | diagnostico | direccion | email | estado | fecha | hora | id | mensaje | message | name
    | nacimiento | nombres? | notas? | nro | numero | observacion(?:es)? | placa | producto | remitente | role?
    | sender | texto?""",
    re.VERBOSE,
)
_GARBLED = re.compile(r"(?<=[a-z]) (?: [ÃÂ][^\0-\x7f] | [^\0-\x7fáéíóúüñ] | \? ) (?=[a-z])", re.IGNORECASE | re.VERBOSE)


class Header:
    """Where it has no title, a cell such as `Cédula:` announces the next on its right, as in a form."""

    def __init__(self, titles: Row) -> None:
        self._paths = {column: (repaired(short_key(title.strip())),) for column, title in titles.items()}
        self._names_a_type = any(TYPE_KEY.fullmatch(title.strip()) for title in titles.values())

    def fields(self, row: Row, *, shifted: bool = False) -> list[Field]:
        """One for each cell. In a `shifted` row any cell may be under the wrong title, so no title spares one."""
        cues = announced_keys({path[0]: row.get(at) for at, path in self._paths.items()}) if self._names_a_type else {}
        fields, left = [], -1
        for column, cell in row.items():
            if (path := self._paths.get(column)) is None:
                label = None if shifted else self._label(row.get(left, ""), cell, is_beside=left == column - 1)
                fields.append(Field(cell, (), label))
            elif shifted:
                fields.append(Field(cell, (), None if spares(path[0]) else path[0]))
            else:
                fields.append(Field(cell, path, cues.get(path[0])))
            left = column
        return fields

    def _label(self, left: str, cell: str, is_beside: bool) -> str | None:
        """A merged label leaves empty cells before its value. Across them, only one with a colon spares a number."""
        is_label = is_title(left) and not is_title(cell)
        return repaired(left) if is_label and (is_beside or has_a_colon(left) or not spares(left)) else None


class Titles(Header):
    """Reads a header's own cells: in `Apellidos;Cargo`, the second is no surname."""

    def _label(self, left: str, cell: str, is_beside: bool) -> str | None:
        return super()._label(left, cell, is_beside) if has_a_colon(left) or DATA.search(cell) else ""


class Transposed(Header):
    """A row's first cell announces the others. It spares none, since the table may be a list of concepts after all."""

    def fields(self, row: Row, *, shifted: bool = False) -> list[Field]:
        fields, label = super().fields(row, shifted=shifted), None
        for position, field in enumerate(fields):
            cell = field.text
            if position == 0 and not DATA.search(cell):
                label = repaired(cell) if is_title(cell) and not spares(cell) else None
                field.cue = ""
            elif has_a_colon(cell) or is_title(cell):
                label = None  # A form with two fields on a row.
            elif label and not field.cue and not any(Hint(title).label.kind for title in field.path):
                field.cue = label
        return fields


def has_a_colon(cell: str) -> bool:
    return cell.rstrip().endswith(":")


def is_title(cell: str) -> bool:
    if not cell or len(cell) > LONGEST_TITLE or DATA.search(cell):
        return False
    return _is_known(repaired(cell))


def spares(title: str) -> bool:
    return Hint(title).label.kind in BUSINESS


def repaired(title: str) -> str:
    """A file that went through another code page has `CÃ©dula` or `C?dula`, which must still announce its column."""
    if not _GARBLED.search(title):
        return title
    guesses = (_GARBLED.sub(letter, title) for letter in "éóíúáñ")
    return title if _is_known(title) else next(filter(_is_known, guesses), title)


def _is_known(title: str) -> bool:
    hint = Hint(title)
    if not 0 < len(hint.key) <= 4:
        return False
    return bool(_USUAL_TITLE.fullmatch(hint.key[0]) or (hint if len(hint.key) <= 2 else Hint(hint.key[0])).label.kind)
