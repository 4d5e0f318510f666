"""Dates of birth: `nací el 14 de marzo de 1993`, `f. nac 02/05/2009`. Other dates stay."""

import re
from collections.abc import Iterable, Iterator

from presidio_co.entities import DATE_OF_BIRTH
from presidio_co.recognizers.cascade import FOUND
from presidio_co.recognizers.lexicon import any_of, sections, word_list
from presidio_co.recognizers.passage import CLAIMED, CLAIMED_NAME, Finding, Passage
from presidio_co.recognizers.rule import Rule

_WORDS = sections("birth_words")
_CUES = _WORDS["births"] | _WORDS["birthdays"]
_MONTH = any_of(_WORDS["months"]) + r"(?![a-z])\.?"
_SAID = any_of(word_list("number_words") | {"primero"}) + "(?![a-z])"
_DAY = rf"(?: [0-3]?\d (?:ro|o|\#)? (?!\d) | {_SAID} (?:[ ]y[ ]{_SAID})? )"
_YEAR = rf"(?: (?:19|20|1\.9|2\.0|')?\d\d (?![.,:]?\d) | {_SAID} (?:[ ](?:y[ ])?{_SAID}){{0,5}} )"
_OF = r"(?: [ ,]{1,2} (?: del?[ ] (?:ano[ ])? )? | [/.-] )"
_DATE = re.compile(
    rf"""(?<![a-z\d]) (?:
        (?: [0-3]?\d [ ]?[-/. ][ ]? [0-3]?\d [ ]?[-/. ][ ]? (?:19|20)?\d\d | (?:19|20)\d\d [-/. ] [01]?\d [-/. ] [0-3]?\d
          | [0-3]\d[01]\d(?:19|20)\d\d | (?:19|20)\d\d[01]\d[0-3]\d | [0-3]?\d / [01]?\d (?!/) ) (?![.,]?\d)
      | {_DAY} {_OF}? {_MONTH} (?: {_OF}? {_YEAR} )?
      | {_MONTH} {_OF} {_DAY} (?: {_OF} {_YEAR} )?
      | {_MONTH} {_OF} (?:19|20)\d\d
      | [0-3]?\d [ ]del?[ ] [01]?\d [ ]del?[ ] {_YEAR} )""",
    re.VERBOSE,
)
# Nobody books a delivery for a year this long past.
_LONG_AGO = re.compile(r"(?:19[2-9]\d|200\d|201[0-2])(?!\d)")
_RECENT = re.compile(r"20[2-9]\d|[/-][23]\d\Z")
_BESIDE_DATA = re.compile(rf"[{CLAIMED}{CLAIMED_NAME}][ ,;/|\n-]{{1,4}}\Z")
_POINTING_BACK = re.compile(r"[ ,(]{1,2}(?:(?:es[ae]?|mi|su|la|el|fecha|de) ){0,6}(?:nacimiento|cumple)")
_MOST_WORDS_BETWEEN = 7


class BirthDateRecognizer(Rule):
    ENTITIES = (DATE_OF_BIRTH,)

    def triggers(self) -> Iterable[str]:
        return [FOUND, *_CUES]

    def find(self, passage: Passage) -> Iterator[Finding]:
        text = passage.text
        is_asked = not _WORDS["births"].isdisjoint(passage.hint.words) or not _CUES.isdisjoint(passage.hint.key)
        if not is_asked and _CUES.isdisjoint(passage.words) and not _LONG_AGO.search(text):
            return
        reached = 0
        for date in _DATE.finditer(text):
            start, end = date.start(), date.end() - date[0].endswith(".")
            between = passage.words_before(start, min(70, start - reached))
            reached = end
            if is_asked or _is_announced(between, date[0]) or _POINTING_BACK.match(text, end):
                yield Finding(start, end, DATE_OF_BIRTH, 0.85, "birth date: announced")
            elif _LONG_AGO.search(date[0]) and _stands_among_data(text, start, end, between):
                yield Finding(start, end, DATE_OF_BIRTH, 0.5, "birth date: among personal data")


def _is_announced(before: list[str], date: str) -> bool:
    for distance, word in enumerate(reversed(before[-_MOST_WORDS_BETWEEN - 1 :])):
        if word in _WORDS["other dates"]:
            break
        if word in _WORDS["births"]:
            return distance < 4 or not _RECENT.search(date)
        if word in _WORDS["birthdays"]:
            # A cake for a birthday has a date too.
            earlier, between = before[: -distance - 1], before[len(before) - distance :]
            is_a_party = earlier[-1:] in (["de"], ["se"], ["feliz"], ["un"]) and "fecha" not in earlier
            return not is_a_party and (_WORDS["fillers"].issuperset(between) or between[-2:] == ["es", "el"])
    return False


def _stands_among_data(text: str, start: int, end: int, before: list[str]) -> bool:
    is_beside = _BESIDE_DATA.search(text, max(0, start - 5), start) or CLAIMED in text[end : end + 3]
    return bool(is_beside) and _WORDS["other dates"].isdisjoint(before[-3:])
