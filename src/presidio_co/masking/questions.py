"""`¿Su cédula?` announces the next message of a record, and a short answer in the next record of a file."""

from collections.abc import Iterable
from typing import NamedTuple

from presidio_co.masking.edits import Path
from presidio_co.masking.fields import MOST_REMEMBERED

_LONGEST_SHORT_ANSWER = 30


class _Message(NamedTuple):
    text: str
    is_a_question: bool


class Questions:
    def __init__(self, across_records: bool) -> None:
        self._across_records = across_records
        self._record: object = None
        self._in_this_record: dict[Path, _Message] = {}
        self._in_the_last_record: dict[Path, _Message] = {}

    def answered_by(self, text: str, record: object, threads: Iterable[Path], is_a_message: bool) -> str:
        """The text before this one, if it may have asked for it. This one then takes its place in each thread."""
        if record is not self._record:
            self._in_the_last_record = self._in_this_record if self._across_records else {}
            self._in_this_record, self._record = {}, record
        question, is_a_question = "", "?" in text
        for thread in threads:
            near, far = self._in_this_record.pop(thread, None), self._in_the_last_record.pop(thread, None)
            if not question and (before := near or far) and _is_answered(before, text, near is not None):
                question = before.text
            if (is_a_question or is_a_message) and len(self._in_this_record) < MOST_REMEMBERED:
                self._in_this_record[thread] = _Message(text, is_a_question)
        return question


def _is_answered(before: _Message, text: str, in_one_record: bool) -> bool:
    if len(text) > _LONGEST_SHORT_ANSWER:
        return before.is_a_question and in_one_record
    # `Envíeme su cédula` asks too. A message that gives a number does not.
    return before.is_a_question or (_has_a_digit(text) and not _has_a_digit(before.text))


def _has_a_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
