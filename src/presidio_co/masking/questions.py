"""`¿Su cédula?` announces the next message of a record, and a short answer in the next record of a file."""

from presidio_co.masking.field import Path
from presidio_co.masking.meaning import Meaning

MOST_REMEMBERED = 4096
_LONGEST_SHORT_ANSWER = 30


class Questions:
    def __init__(self, across_records: bool) -> None:
        self._across_records = across_records
        self._in_this_record: dict[Path, str] = {}
        self._in_the_last_record: dict[Path, str] = {}

    def start_record(self) -> None:
        if self._in_this_record or self._in_the_last_record:
            self._in_the_last_record = self._in_this_record if self._across_records else {}
            self._in_this_record = {}

    def answered_by(self, text: str, meaning: Meaning) -> str:
        """The text before this one, if it may have asked for it. This one then takes its place in each thread."""
        question = ""
        for thread in meaning.threads:
            near, far = self._in_this_record.pop(thread, None), self._in_the_last_record.pop(thread, None)
            before = far if near is None else near
            if not question and before and _is_answered(before, text, near is not None):
                question = before
            if (meaning.is_a_message or "?" in text) and len(self._in_this_record) < MOST_REMEMBERED:
                self._in_this_record[thread] = text
        return question


def _is_answered(before: str, text: str, in_one_record: bool) -> bool:
    if len(text) > _LONGEST_SHORT_ANSWER:
        return "?" in before and in_one_record
    # `Envíeme su cédula` asks too. A message that gives a number does not.
    return "?" in before or (_has_a_digit(text) and not _has_a_digit(before))


def _has_a_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
