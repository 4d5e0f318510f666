"""A value that was found once is masked wherever the text repeats it: `cc 52.123.456. Sí, 52.123.456`."""

import re
from collections.abc import Iterator
from typing import Final

from presidio_co.entities import ADDRESS, CREDENTIAL, DATE_OF_BIRTH
from presidio_co.recognizers.core.passage import Finding, Passage
from presidio_co.text.folding import fold

_NOT_DIGITS: Final = re.compile(r"\D+")
_WORD: Final = re.compile(r"""[^\s\0\1"(,;:]{4,}(?<![.)?])""")


def repeats_of(passage: Passage, findings: list[Finding], *, has_numbers: bool) -> list[Finding]:
    repeats = list(_numbers(passage, findings)) if has_numbers and passage.numbers else []
    for found in findings:
        if found.entity_type == CREDENTIAL:
            return [*repeats, *_secrets(passage, findings)]
    return repeats


def _numbers(passage: Passage, findings: list[Finding]) -> Iterator[Finding]:
    if numbers := [number for number in passage.numbers if not number.looks_like_price]:
        whole = (found for found in findings if found.entity_type not in (ADDRESS, DATE_OF_BIRTH))
        by_digits = {_NOT_DIGITS.sub("", fold(passage.cased[found.start : found.end])): found for found in whole}
        for number in numbers:
            if first := by_digits.get(number.digits):
                yield first._replace(start=number.start, end=number.end, rule="repeated")


def _secrets(passage: Passage, findings: list[Finding]) -> Iterator[Finding]:
    secrets = {passage.cased[found.start : found.end]: found for found in findings if found.entity_type == CREDENTIAL}
    if len(secrets) == 1 and passage.cased.count(next(iter(secrets))) == 1:
        return
    for word in _WORD.finditer(passage.text):
        if first := secrets.get(passage.cased[word.start() : word.end()]):
            yield first._replace(start=word.start(), end=word.end(), rule="repeated")
