"""Numbers and email addresses as people dictate them."""

import re

from text_to_num import alpha2digit

_NOT_DIGITS = re.compile(r"[^0-9]+")
_REPEATED = re.compile(r"\b(doble|triple) (\w+)")
_NEED_ACCENTS = (("veintidos", "veintidós"), ("veintitres", "veintitrés"), ("veintiseis", "veintiséis"))

AT = r"(?: ?@[@.]? ?| ?[(\[{] ?(?:at|arroba|@) ?[)\]}] ?| ?arr?o[bv]a ?)"
DOT = r"(?: ?[(\[{] ?(?:dot|punto|\.) ?[)\]}] ?| ?punto ?|[ ]dot[ ]| ?\. ?)"
_SPOKEN_SIGNS = [
    (re.compile(f"{AT}| at "), "@"),
    (re.compile(DOT), "."),
    (re.compile(r" (?:guion bajo|raya al piso|raya baja|barra baja) "), "_"),
    (re.compile(r" (?:guion|raya) "), "-"),
    (re.compile(r" "), ""),
]


def digits_of(folded: str) -> str:
    """The digits of a number, written or dictated.

    >>> digits_of("tres diez, doble cinco 5")
    '310555'
    """
    return _NOT_DIGITS.sub("", with_digits(folded) if folded.islower() else folded)


def with_digits(folded: str) -> str:
    folded = _REPEATED.sub(lambda found: f"{found[2]}, " * (2 if found[1] == "doble" else 3), folded)
    for plain, accented in _NEED_ACCENTS:
        folded = folded.replace(plain, accented)
    return str(alpha2digit(folded, "es", threshold=0))


def written_email(folded: str) -> str:
    """
    >>> written_email("ana punto ruiz arroba correo punto co")
    'ana.ruiz@correo.co'
    """
    if " " in folded or "@" not in folded:
        for spoken, sign in _SPOKEN_SIGNS:
            folded = spoken.sub(sign, folded)
    return folded
