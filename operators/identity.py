"""What makes two spellings one value, so that they share a token."""

import re
from collections.abc import Callable

from stdnum.co import nit

from presidio_co import entities
from presidio_co.text.folding import fold
from presidio_co.text.spoken import digits_of, written_email

_PIECES = re.compile(r"[^\W\d_]+|\d+")
_COLOMBIA = re.compile(r"^(?:00)?57(?=\d{10}$)|^00(?=[1-9])")
_DICTATED = re.compile(r"(?<![a-z\d])[a-z]{3,}[ ,-]+[a-z]{3,}(?![a-z\d])")
_COORDINATE = re.compile(r"\.\d{4}|^-|://")
_STREET_WORDS = {
    **dict.fromkeys(["cl", "cll", "clle"], "calle"),
    **dict.fromkeys(["cr", "cra", "kr", "kra", "crr"], "carrera"),
    **dict.fromkeys(["av", "avda"], "avenida"),
    **dict.fromkeys(["dg", "diag"], "diagonal"),
    **dict.fromkeys(["tv", "trans", "transv"], "transversal"),
    **dict.fromkeys(["ap", "apt", "apto"], "apartamento"),
    **dict.fromkeys(["mz", "mza"], "manzana"),
    **dict.fromkeys(["no", "nro", "num", "numero"], ""),
}


def _words(folded: str) -> str:
    return " ".join(_PIECES.findall(folded))


def _code(folded: str) -> str:
    return digits_of(folded) if _DICTATED.search(folded) else "".join(_PIECES.findall(folded))


def _phone(folded: str) -> str:
    return _COLOMBIA.sub("", digits_of(folded))


def _nit(folded: str) -> str:
    number = _code(folded)
    has_check_digit = "-" in folded[-3:] or (len(number) == 10 and number[0] in "89")
    return number[:-1] if has_check_digit and nit.is_valid(number) else number


def _address(folded: str) -> str:
    return " ".join(filter(None, (_STREET_WORDS.get(piece, piece) for piece in _PIECES.findall(folded))))


# A document keeps its token when it comes back without the word that announced it.
_NUMBERS = (entities.CO_CEDULA, entities.ID_DOCUMENT, entities.ES_NIF, entities.ES_NIE, entities.ES_NSS)
_NUMBERS_TOO = (entities.BANK_ACCOUNT, entities.PATIENT_ID, entities.LONG_NUMBER, entities.CREDIT_CARD)
_FAMILIES: dict[str, tuple[str, Callable[[str], str]]] = {
    **dict.fromkeys(_NUMBERS + _NUMBERS_TOO, ("number", _code)),
    entities.PHONE_NUMBER: ("phone", _phone),
    entities.CO_NIT: ("nit", _nit),
    entities.EMAIL_ADDRESS: ("email", written_email),
    entities.ADDRESS: ("address", _address),
    entities.IBAN_CODE: ("iban", _code),
    entities.LICENSE_PLATE: ("plate", _code),
    entities.CONTACT: ("contact", _words),
    entities.PERSON: ("person", _words),
    entities.DIAGNOSIS: ("diagnosis", _words),
    entities.MEDICATION: ("medication", _words),
    entities.DATE_OF_BIRTH: ("birth", _words),
}


def identity_of(entity_type: str, value: str) -> str:
    """
    >>> identity_of("PHONE_NUMBER", "+57 310-555-0142") == identity_of("PHONE_NUMBER", "3105550142")
    True
    """
    # In a password, a payment key or a tenant's own code, any character may tell two values apart.
    if entity_type not in _FAMILIES or value.startswith("@"):
        return f"{entity_type}:{value}"
    family, canonical = _FAMILIES[entity_type]
    # Folding would lose the ñ of an email address, and the signs of coordinates.
    if (family == "email" and "ñ" in value.lower()) or (family == "address" and _COORDINATE.search(value)):
        return f"{family}:{value.lower().replace(' ', '')}"
    return f"{family}:{canonical(fold(value)) or value}"
