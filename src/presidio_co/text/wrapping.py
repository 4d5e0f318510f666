"""Tells a line break that cuts a value in two from one that ends a line."""

import re

from stdnum import luhn

JOINED = "\N{ZERO WIDTH SPACE}"
BREAK = r" ?\r?\n ?"
MAY_CUT = r"\n ?(?:[\d@#]|[a-z\d-]{0,30}\.[a-z]{2}|(?:com?|net|org|edu|gov|es)\b)"
"""Far quicker to find, and true of every break that cuts a value."""

_REACH = 60
_CUT = re.compile(
    r"""(?: (?<![\d.])\d{1,3}[.'] \n \d{3}\.\d{3}(?<!00)     # 52. | 123.456
          | \d\.\d{3}(?<!00)\. \n \d{3}\b                   # 1.020. | 345.678
          | \d- \n \d                                      # 900.123.456- | 8
          | \w@ \n \w[\w-]*\.\w | \w \n @[\w-]+\.(?:com?|net|org|edu|gov|es)\b
          | \w@[\w-]+ (?: \.\n | \n[a-z]*\. | \.com\.\n ) (?:com?|net|org|edu|gov|es)\b )""",
    re.VERBOSE,
)
_CUT_DOOR = re.compile(r"\d[a-z]? ?(?:# ?\n|\n# ?)\d{1,3} ?[a-z]? ?- ?\d", re.IGNORECASE)
_DIGITS_BEFORE = re.compile(r"(?<![\d$])(?<!\d[.,'])(?<!\$ )\d[\d ()-]{0,22}\Z")
_DIGITS_AFTER = re.compile(r"\d+(?:[ -]\d+){0,3}(?![.,':/]?\d|[a-z%])")
_PHONE = re.compile(r"(?:57)?(?:3[0-5]\d|60[1-8])\d{7}")
_DOCUMENT_CUE = re.compile(r"\b(?:c[eé]dula|c\.?c\.?|nit|documento)(?: es| n[o°º]\.?)?[ :]{1,2}\Z", re.IGNORECASE)
_NOT_DIGITS = re.compile(r"\D")


def read_break(text: str, start: int, end: int) -> str | None:
    r"""What stands for the line break at this span, or None if it cuts nothing.

    >>> read_break("310 555\n0142", 7, 8), read_break("350000\n4500", 6, 7)
    (' ', None)
    """
    before = text[max(0, start - _REACH) : start].rpartition("\n")[2]
    after = text[end : end + _REACH].partition("\n")[0]
    lines = f"{before}\n{after}"
    if _CUT.search(lines):
        return JOINED
    if _CUT_DOOR.search(lines):
        return " "
    if not ((tail := _DIGITS_AFTER.match(after)) and (head := _DIGITS_BEFORE.search(before))):
        return None
    first, second = _NOT_DIGITS.sub("", head[0]), _NOT_DIGITS.sub("", tail[0])
    if first.endswith("000") or (first.endswith("0") and second.endswith("00")):
        return None
    digits = first + second
    if _PHONE.fullmatch(digits) or (len(digits) in (15, 16) and digits[0] in "345" and luhn.is_valid(digits)):
        return JOINED if (head[0] + tail[0]).isdigit() else " "
    is_a_document = len(first) < 6 and 7 <= len(digits) <= 10 and _DOCUMENT_CUE.search(before, 0, head.start())
    return " " if is_a_document else None
