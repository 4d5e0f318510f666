"""Cuts a text into whole numbers. Rules claim one of these or nothing, so no digits are left over."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from presidio_co.recognizers.engine.labels import BUSINESS, UNLABELLED, Label
from presidio_co.recognizers.engine.lexicon import any_of, sections

SHORTEST: Final = 5
"""Numbers with fewer digits are never personal on their own."""

MOBILE: Final = r"3[0-5]\d{8}"
LANDLINE: Final = r"60[1-8]\d{7}"

_DAY, _MONTH, _YEAR = r"(?:3[01]|[0-2]?\d)", r"(?:1[0-2]|0?\d)", r"(?:19|20)\d\d"
_ONE_DATE = rf"(?: {_DAY} [-/.] {_DAY} [-/.] (?:{_YEAR}|\d\d) | {_YEAR} [-/.] {_MONTH} [-/.] {_DAY} ) (?![./]?\d)"
_DATE = rf"{_ONE_DATE} (?: -{_ONE_DATE} )? (?! -\d (?!\d?:) )"
_DAY_OF_A_MONTH = rf"{_DAY} [ ] (?:de[ ])? {any_of(sections('birth_words')['months'])} (?![a-z])"
_TIME = r"[0-2]?\d : [0-5]\d (?: :[0-5]\d (?:\.\d{1,9})? )? (?!\d)"
_HALF_DOTTED_MOBILE = r"3[0-5]\d \. (?!000)\d{3} [ -] \d\d[ -]?\d\d (?![.,']?\d)"
_THOUSANDS = rf"""(?!{_HALF_DOTTED_MOBILE}) [1-9]\d{{0,3}} (?: [.,']\d{{3}} ){{1,6}} (?: [.,]\d\d? )? (?![.,']?\d)"""
_CHECK_DIGIT = r"(?: (?: -\d{3} (?=-\d) )? [ ]?-{1,2}[ ]?\d (?![.,']?\d) )?"
_SCIENTIFIC = r"\d [.,] \d{1,15} e\+? \d\d? (?!\w)"
_WRAPPED_CARD = r"(?: \d{4} [ \n] ){3} \d{4} (?![.,']?\d|[ -]\d)"
_SEPARATOR = r"(?: \)?[ ]{0,2}-[ ]{0,2}\(? | \)[ .]?\(? | [ ]{1,2}\(? | [.,'/_(] | \.[ ](?=\d{3}(?!\d)) )"
_PUNCTUATED = r"(?=[0-9]{1,4}+[-/.,':])"  # Spares plain groups the patterns that need a sign.
_ANOTHER_VALUE = rf"""{_PUNCTUATED} (?: (?<![.,']) (?: {_THOUSANDS} | {_TIME} ) | (?<=[ (]){_DATE} )
    | (?<=[ ]){_DAY_OF_A_MONTH}"""
_GROUPS = rf"\d+ (?: {_SEPARATOR} (?!{_ANOTHER_VALUE}) \d+ )*"
_COUNTRY = rf"(?<![\d\0]) \(? \+[ ]?\(? (?!{_THOUSANDS}) (?: \d{{1,3}} \)? [ -] (?={_THOUSANDS}) )?"
_NUMBER: Final = re.compile(
    rf"""(?=[0-9+(])
    (?: {_PUNCTUATED}
        (?: {_DATE} | {_TIME} | (?P<scientific> {_SCIENTIFIC} ) | (?P<thousands> {_THOUSANDS} {_CHECK_DIGIT} ) )
      | (?P<groups> (?=\d{{4}}[ ]) {_WRAPPED_CARD} | (?: {_COUNTRY} | \( (?=\d{{1,4}}\)[ .-]?\d) )? {_GROUPS} ) )""",
    re.VERBOSE | re.ASCII,
)
_SIGNS: Final = r" .,'/_():+-"
_MOST_SIGNS: Final = 6
_NEXT_DIGIT = rf"[{_SIGNS}]{{0,{_MOST_SIGNS}}}+[0-9]"
_STRETCH: Final = re.compile(rf"[0-9+(](?:{_NEXT_DIGIT * 4}|[.,][0-9]{{1,3}}e)[0-9\n{_SIGNS}]*+")
_IN_THOUSANDS: Final = frozenset(
    {"9" * first + ".999" * groups + check for first in (1, 2, 3) for groups in range(1, 7) for check in ("", "-9")}
)
_IN_GROUPS: Final = frozenset(
    {"999 999 9999", "999 9999999", "9999 9999 9999 9999", "99999999-9", "999999999-9", "99-999", "999 999"}
)
"""With bare digits, these are the commonest shapes. They need none of the full pattern's look-aheads."""
_DIGITS_ONLY: Final = bytes([code if code in b"0123456789" else ord(" ") for code in range(256)])
_STRETCH_ENDS: Final = f"{_SIGNS}\n"
_GROUP: Final = re.compile(r"\d+", re.ASCII)
_NATIONAL: Final = re.compile(f"{MOBILE}|{LANDLINE}")
_MOBILE: Final = re.compile(f"(?:57)?{MOBILE}")
_CARD_GROUPINGS: Final = ([4, 4, 4, 4], [4, 6, 5], [4, 6, 4])
_NEXT_IS_A_WORD: Final = re.compile(r" ?[a-z]{2}")


class Number:
    """One whole number. `groups` are its runs of digits."""

    __slots__ = ("digits", "end", "groups", "in_thousands", "label", "start", "text")

    def __init__(self, text: str, start: int, end: int, in_thousands: bool = False) -> None:
        self.start, self.end = start, end
        self.text = written = text[start:end]
        self.groups = [written] if written.isdigit() else written.encode().translate(_DIGITS_ONLY).decode().split()
        self.digits = "".join(self.groups)
        self.in_thousands = in_thousands
        self.label: Label = UNLABELLED

    @property
    def is_round(self) -> bool:
        return self.digits.endswith("000")

    @property
    def is_mobile(self) -> bool:
        return len(self.digits) > 9 and _MOBILE.fullmatch(self.digits) is not None

    @property
    def looks_like_price(self) -> bool:
        if self.in_thousands:
            return len(self.digits) < 7 or self.digits.endswith("00" if len(self.digits) == 7 else "000")
        is_spaced_in_thousands = len(self.groups) > 1 and len(self.groups[0]) < 3 and self.digits.endswith("00")
        is_round = self.is_round or is_spaced_in_thousands
        return is_round and len(self.digits) < 10 and all(len(group) == 3 for group in self.groups[1:])

    @property
    def is_business(self) -> bool:
        """Whether the words next to it call it a price, a measure or a reference."""
        return self.label.direct and self.label.kind in BUSINESS

    @property
    def is_a_list(self) -> bool:
        """Whether its groups read as sizes, years, a range or order numbers, which climb in small steps."""
        if len(self.groups) < 2 or len(self.digits) > 7 * len(self.groups) or self.text[0] in "+(0":
            return False
        if self.digits.endswith("00") and all(group.endswith("00") for group in self.groups):
            return True
        values = [int(group) for group in self.groups if len(group) < 8]
        if len(values) < (3 if len(self.groups[0]) <= 3 else 2):
            return False
        longest_step, direction = max(10, values[0] // 20), 1 if values[1] > values[0] else -1
        return all(0 < direction * (second - first) <= longest_step for first, second in pairwise(values))


def find_numbers(text: str, shape: str, first_digit: int, last_digit: int) -> list[Number]:
    numbers = []
    position = first_digit - _MOST_SIGNS - 1
    # The simple pattern skips words and short numbers many times faster than the full one.
    while position < last_digit and (stretch := _STRETCH.search(text, position)):
        position, stop = stretch.span()
        written = text[position:stop].rstrip(_STRETCH_ENDS)
        form = shape[position : position + len(written)]
        in_thousands = form in _IN_THOUSANDS and written[0] != "0"
        if in_thousands or form in _IN_GROUPS or written.isdigit():
            numbers.append(Number(text, position, position + len(written), in_thousands))
            position = stop
            continue
        end_of_digits = position + len(written)
        while position < end_of_digits and (found := _NUMBER.search(text, position, stop + 6)):
            start, end = found.span()
            if start >= stop:
                break
            position = end
            if found.lastgroup and end - start >= SHORTEST:
                number = Number(text, start, end, found.lastgroup == "thousands")
                if found.lastgroup == "groups" and len(number.groups) > 1 and len(number.digits) > 10:
                    numbers += [part for part in _parts(text, number) if len(part.digits) >= SHORTEST]
                elif len(number.digits) >= SHORTEST or found.lastgroup == "scientific":
                    numbers.append(number)
        position = max(position, stop)
    return numbers


def _parts(text: str, run: Number) -> Iterator[Number]:
    """Splits numbers that only a space or a dash keeps apart."""
    spans = [group.span() for group in _GROUP.finditer(text, run.start, run.end)]
    complete = dict(_complete_numbers(run))
    cuts = [0]
    for first, last in complete.items():
        leading = [] if _is_hyphenated(text, spans, first) else run.groups[cuts[-1] : first]
        if leading and not _belongs_to_next(leading, run.groups[first], run.text[0]):
            cuts.append(first)
        cuts.append(last)
    cuts = [cut for cut in cuts if cut < len(spans)] + [len(spans)]
    pieces = [(0, cuts[1])]
    for first, last in pairwise(cuts[1:]):
        if first not in complete and _belongs_to_previous(text, spans, first, last):
            first = pieces.pop()[0]
        pieces.append((first, last))
    for first, last in pieces:
        start = spans[first][0] if first else run.start
        yield Number(text, start - (first > 0 and text[start - 1] == "("), spans[last - 1][1])


def _is_hyphenated(text: str, spans: list[tuple[int, int]], group: int) -> bool:
    return text[spans[group - 1][1] : spans[group][0]] == "-"


def _complete_numbers(run: Number) -> Iterator[tuple[int, int]]:
    """The groups that are evidently one number: a long run, a card or a Colombian phone."""
    groups, first = run.groups, 0
    while first < len(groups):
        size = _complete_size(groups[first : first + 5])
        if size:
            yield first, first + size
        first += size or 1


def _complete_size(groups: list[str]) -> int:
    if len(groups[0]) >= 7:
        return 1
    widths = [len(group) for group in groups]
    for grouping in _CARD_GROUPINGS:
        if widths[: len(grouping)] == grouping:
            return len(grouping)
    if widths[0] >= 3:
        for size in range(2, len(groups) + 1):
            if _NATIONAL.fullmatch("".join(groups[:size])):
                return size
    return 0


def _belongs_to_next(leading: list[str], group: str, sign: str) -> bool:
    """Country and area codes do; a model's number before a round price does not."""
    digits = "".join(leading)
    if len(group) >= 10:
        return len(digits) < 7 and (sign in "+(" or digits.lstrip("0") in ("57", "1", "3") or digits[0] == "0")
    return len(digits) < 7 and not (len(group) >= 7 and group.endswith("000") and len(leading) == 1 and sign != "+")


def _belongs_to_previous(text: str, spans: list[tuple[int, int]], first: int, last: int) -> bool:
    """A short tail does, unless a space sets it apart and it reads as a quantity or a price."""
    digits = "".join(text[start:end] for start, end in spans[first:last])
    if len(digits) >= 7:
        return _is_hyphenated(text, spans, first)
    if digits[0] == "0" or text[spans[first - 1][1] : spans[first][0]].strip():
        return True
    widths = [end - start for start, end in spans[max(0, first - 2) : first]]
    if widths == [2, 8] and len(digits) == 2:
        return True  # A Spanish social security number.
    after_a_long_run = widths[-1] >= 10
    is_quantity = len(digits) <= 2 and _NEXT_IS_A_WORD.match(text, spans[last - 1][1])
    return not (after_a_long_run or is_quantity or (len(digits) > 3 and digits.endswith("000")))
