"""One spelling for each kind of value, so that its other spellings share a token. Vaults store these."""

import re
from typing import Final

from stdnum.co import nit as co_nit

from presidio_co.text.folding import fold
from presidio_co.text.spoken import digits_of, with_digits, written_email

_PIECES: Final = re.compile(r"[^\W\d_]+|\d+")
_COLOMBIA: Final = re.compile(r"^(?:00)?57(?=\d{10}$)|^00(?=[1-9])")
_DICTATED: Final = re.compile(r"(?<![a-z\d])[a-z]{3,}[ ,-]+[a-z]{3,}(?![a-z\d])")
_SAID_BETWEEN_DIGITS: Final = frozenset({"y", "guion", "punto", "raya", "un"})
_COORDINATE: Final = re.compile(r"\.\d{4}|^-|://")
_STREET_WORDS: Final = {
    **dict.fromkeys(["cl", "cll", "clle"], "calle"),
    **dict.fromkeys(["cr", "cra", "kr", "kra", "crr"], "carrera"),
    **dict.fromkeys(["av", "avda"], "avenida"),
    **dict.fromkeys(["dg", "diag"], "diagonal"),
    **dict.fromkeys(["tv", "trans", "transv"], "transversal"),
    **dict.fromkeys(["ap", "apt", "apto"], "apartamento"),
    **dict.fromkeys(["mz", "mza"], "manzana"),
    **dict.fromkeys(["no", "nro", "num", "numero"], ""),
}


def words(value: str) -> str:
    return " ".join(_PIECES.findall(fold(value)))


def code(value: str) -> str:
    folded = fold(value)
    if not _DICTATED.search(folded):
        return "".join(_PIECES.findall(folded))
    return "".join(piece for piece in _PIECES.findall(with_digits(folded)) if piece not in _SAID_BETWEEN_DIGITS)


def phone(value: str) -> str:
    return _COLOMBIA.sub("", digits_of(fold(value)))


def nit(value: str) -> str:
    number = code(value)
    has_check_digit = "-" in fold(value)[-3:] or (len(number) == 10 and number[0] in "89")
    return number[:-1] if has_check_digit and co_nit.is_valid(number) else number


def email(value: str) -> str:
    """Folding would lose an ñ."""
    return value.lower().replace(" ", "") if "ñ" in value.lower() else written_email(fold(value))


def address(value: str) -> str:
    if _COORDINATE.search(value):  # Its signs count.
        return value.lower().replace(" ", "")
    return " ".join(filter(None, (_STREET_WORDS.get(piece, piece) for piece in _PIECES.findall(fold(value)))))
