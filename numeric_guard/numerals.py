"""The value of digits with separators."""

import decimal
import re
import unicodedata
from decimal import Decimal

from presidio_co.numeric_guard.folding import INVISIBLE

# The caller's decimal context could round.
EXACT = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)

FRACTIONS = "¼½¾⅓⅔⅕⅛⅜⅝⅞"
NUMERAL = re.compile(
    rf"""
    (?: [1-9][0-9]{{0,2}} (?: [ ][0-9]{{3}} (?![0-9]) )+ (?: [.,][0-9]+ )?
      | \.? [0-9]+ (?: [.,'{INVISIBLE}] {INVISIBLE}? [0-9]+ | {INVISIBLE} [.,] [0-9]+ )*
    ) (?: [ ]?[{FRACTIONS}] | e[-+]?[0-9]{{1,2}} \b )?
    | [{FRACTIONS}]
    """,
    re.VERBOSE,
)

_LONGEST = 64
_FORMS = {
    decimal_mark: re.compile(
        rf"""
        (?P<whole> [1-9][0-9]{{0,2}} (?: [{group_mark}' ][0-9]{{3}} )+
                 | [1-9][0-9]? (?: ,[0-9]{{2}} )+ ,[0-9]{{3}}  # lakhs
                 | [0-9]* )
        (?: [{decimal_mark}] (?P<decimals>[0-9]+) )?
        (?P<exponent> e[-+]?[0-9]+ )?
        """,
        re.VERBOSE,
    )
    for decimal_mark, group_mark in (".,", ",.")
}
_COLOMBIAN_MILLIONS = re.compile(r"[0-9.,]+'[0-9]{3}[.,][0-9]{3}")


def value_of(numeral: str, decimal_mark: str) -> Decimal | None:
    """The language decides what `1.500` is. What only the other convention can read, such as `2.4`, is read in it."""
    numeral = numeral.replace(INVISIBLE, "")
    if len(numeral) > _LONGEST:
        return None
    if numeral.isdigit():
        return Decimal(numeral)
    if numeral[-1] in FRACTIONS:
        whole = value_of(numeral[:-1].strip() or "0", decimal_mark)
        return None if whole is None else EXACT.add(whole, Decimal(repr(unicodedata.numeric(numeral[-1]))))
    if _COLOMBIAN_MILLIONS.fullmatch(numeral):
        return Decimal(_digits(numeral))
    for mark in (decimal_mark, "," if decimal_mark == "." else "."):
        if form := _FORMS[mark].fullmatch(numeral):
            return Decimal(f"0{_digits(form['whole'])}.{form['decimals'] or ''}{form['exponent'] or ''}")
    return None


def _digits(numeral: str) -> str:
    return "".join(filter(str.isdigit, numeral))
