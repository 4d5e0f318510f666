"""Sorts the strings of the evidence into numbers, JSON and prose."""

import json
import re
from dataclasses import dataclass, field

from presidio_co.limits import MAX_DEPTH, check_depth

_SHORT_DECIMAL = r"-?(?!0[0-9])[0-9]{1,11}+(?:\.[0-9]{1,4}+)?+"  # at most 15 digits, which a float holds exactly
# 1e5 may be a hash, so an exponent needs a sign or a fraction before it.
_DECIMAL = r"\s*+[-+]?(?:0|[1-9][0-9]*+)(?:\.[0-9]++(?:[eE][-+]?[0-9]{1,6})?|[eE][-+][0-9]{1,6})?\s*+"
_UUID = r"[0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{12}"
_DATE = r"(?:19|20)[0-9]{2}-(?:0[1-9]|1[0-2])-[0-3][0-9]|[0-3]?[0-9]/[01]?[0-9]/(?:19|20)[0-9]{2}"
# A column of these has every small number in it, and never a figure.
_OPAQUE = rf"(?:{_DATE})(?:[T ][0-9]{{1,2}}:[0-9:.+-]++Z?)?|{_UUID}|(?=[0-9]*+[a-f])[0-9a-f]{{24,128}}+"
_JSON_OPENING = r"""\s*+(?:\{\s*+["}]|\[\s*+(?:[-0-9"\[\]{]|true|false|null|NaN)|")"""

_MAY_OPEN_A_VALUE = re.compile(r'\n[-+0-9\s{\["]')
_ALL_SHORT_DECIMALS = re.compile(rf"(?:\n{_SHORT_DECIMAL})++")
_ALL_OPAQUE = re.compile(rf"(?:\n(?:{_OPAQUE}))++")
_KIND = re.compile(
    rf"(?=[-+0-9a-fA-F\s{{\[\"])"
    rf"(?:(?:(?P<short>{_SHORT_DECIMAL})|(?P<long>{_DECIMAL})|(?P<opaque>{_OPAQUE}))\Z|(?P<json>{_JSON_OPENING}))",
    re.ASCII,
)
_OPENS_JSON = re.compile(_JSON_OPENING)
_JSON = json.JSONDecoder(parse_float=str, strict=False)  # a float would round a long decimal


@dataclass(slots=True, repr=False)
class Cells:
    short_decimals: list[str] = field(default_factory=list)
    long_decimals: list[str] = field(default_factory=list)
    documents: list[object] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)


def sort_cells(column: list[str]) -> Cells:
    """One match settles a column of prose, numbers, dates or UUIDs. A mixed one is sorted string by string."""
    if _all_match(_ALL_SHORT_DECIMALS, column):
        return Cells(short_decimals=column)
    column = list(dict.fromkeys(column))
    if not _MAY_OPEN_A_VALUE.search("\n".join(["", *column])):
        return Cells(prose=column)
    if _all_match(_ALL_OPAQUE, column):
        return Cells()
    cells = Cells()
    for text in column:
        if not (kind := _KIND.match(text)):
            cells.prose.append(text)
        elif kind["short"]:
            cells.short_decimals.append(text)
        elif kind["long"]:
            cells.long_decimals.append(text)
        elif kind["json"]:
            if documents := json_in(text):
                cells.documents += documents
            else:
                cells.prose.append(text)
    return cells


def _all_match(lines: re.Pattern[str], column: list[str]) -> bool:
    if not lines.fullmatch(f"\n{column[0]}"):
        return False
    joined = "\n".join(["", *column])
    return joined.count("\n") == len(column) and bool(lines.fullmatch(joined))


def json_in(text: str) -> list[object]:
    """The JSON document, or the JSON Lines, that a string holds; nothing if it is prose."""
    documents: list[object] = []
    at = 0
    while opening := _OPENS_JSON.match(text, at):
        try:
            document, at = _JSON.raw_decode(text, opening.end() - len(opening[0].lstrip()))
        except RecursionError:
            check_depth(MAX_DEPTH + 1)
        except ValueError:
            return []
        documents.append(document)
    return [] if text[at:].strip() else documents
