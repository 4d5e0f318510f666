"""Which cells of a table read as a column's title."""

import re

from presidio_co.recognizers.engine.folded import Hint
from presidio_co.recognizers.engine.labels import BUSINESS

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
