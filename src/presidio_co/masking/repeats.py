"""Numbers that one field of a record announces and another repeats."""

import re
from collections.abc import Iterator, Sequence

from presidio_co.entities import ADDRESS, DATE_OF_BIRTH, LONG_NUMBER
from presidio_co.masking.request import Request
from presidio_co.recognizers.core.passage import Finding, Scan, apart_from

NUMBER = re.compile(r"(?<!\d)(?:\d{6,20}|\d{1,3}([., ])\d{3}(?:\1\d{3}){0,3})(?!\d)")
_NOT_DIGITS = re.compile(r"\D+")
_MOST_LETTERS_IN_A_NUMBER = 3


class Repeats:
    """The personal numbers of one record, to mask where another of its fields has them with no cue."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self._by_digits: dict[str, Finding] = {}

    def note(self, text: str, findings: Sequence[Finding]) -> None:
        for finding in findings:
            value = text[finding.start : finding.end]
            is_number = sum(map(str.isalpha, value)) <= _MOST_LETTERS_IN_A_NUMBER and "@" not in value
            if is_number and finding.entity_type not in (ADDRESS, DATE_OF_BIRTH, LONG_NUMBER):
                self._by_digits.setdefault(_NOT_DIGITS.sub("", value), finding)

    def added_to(self, text: str, scan: Scan) -> Scan:
        repeats = [
            first._replace(start=number.start(), end=number.end(), rule="repeated")
            for number, digits in _numbers_in(text)
            if (first := self._by_digits.get(digits))
        ]
        if not repeats:
            return scan
        findings = sorted(scan.findings + apart_from(scan.findings, repeats))
        return Scan(findings, apart_from(findings, scan.doubts))


def repeats_a_number(text: str) -> bool:
    """Few records do, and only those are read twice."""
    numbers = [digits for _, digits in _numbers_in(text)]
    return len(set(numbers)) < len(numbers)


def _numbers_in(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each with its digits. A short or round one may be an amount that is equal by chance."""
    for number in NUMBER.finditer(text):
        digits = number[0].replace(number[1], "") if number[1] else number[0]
        if len(digits) >= 6 and not digits.endswith("000"):
            yield number, digits
