"""Dates of birth: `nací el 14 de marzo de 1993`, `f. nac 02/05/2009`. Other dates stay."""

import datetime
import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import DATE_OF_BIRTH
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import CLAIMED, CLAIMED_NAME, FoldedText
from presidio_co.recognizers.engine.lexicon import any_of, sections, word_list
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import shapes
from presidio_co.text.folding import fold, words_of

_WORDS: Final = sections("birth_words")
_CUES: Final = _WORDS["births"] | _WORDS["birthdays"]
_OTHER_DATES: Final = _WORDS["other dates"] | _WORDS["dated things"]
_FILLERS: Final = _WORDS["fillers"] | word_list("number_words")
_MONTH = any_of(_WORDS["months"]) + r"(?![a-z])\.?"
_SAID = any_of(word_list("number_words") | {"primero"}) + "(?![a-z])"
_DAY = rf"(?: [0-3]?\d (?:ro|o|\#|st|nd|rd|th)? (?!\d) | {_SAID} (?:[ ]y[ ]{_SAID})? )"
_YEAR = rf"(?: (?:19|20|1\.9|2\.0|')?\d\d (?![.,:]?\d) | {_SAID} (?:[ ](?:y[ ])?{_SAID}){{0,5}} )"
_OF = r"(?: [ ,]{1,2} (?: (?:del?|d|of|the)[ ] (?:ano[ ])? )? | [/.-] )"
_DATE: Final = re.compile(
    rf"""(?<![a-z\d]) (?=[a-z\d]) (?:
        (?: [0-3]?\d [ ]?[-/. ][ ]? [0-3]?\d [ ]?[-/. ][ ]? (?:19|20)?\d\d
          | [0-3]?\d [-/.] [ivx]{{1,4}} [-/.] (?:19|20)?\d\d | (?:19|20)\d\d [-/. ] [01]?\d [-/. ] [0-3]?\d
          | [0-3]\d[01]\d(?:19|20)\d\d | (?:19|20)\d\d[01]\d[0-3]\d | [0-3]?\d / [01]?\d (?!/) ) (?![.,]?\d)
      | {_DAY} {_OF}? {_MONTH} (?: (?: {_OF} | ,?[ ](?:y[ ])?(?:es|soy)[ ]del?[ ] )? {_YEAR} )?
      | {_MONTH} {_OF} {_DAY} (?: {_OF} {_YEAR} )?
      | {_MONTH} {_OF} (?:19|20)\d\d
      | [0-3]?\d [ ]del?[ ] [01]?\d [ ]del?[ ] {_YEAR} )""",
    re.VERBOSE | re.ASCII,
)
# A date this close to today is more likely an order's or an appointment's than a baby's.
_OLD_YEARS = "|".join(map(str, range(2020, datetime.date.today().year - 2)))
_PAST_YEAR: Final = re.compile(
    rf"19[2-9]\d|20[01]\d|{_OLD_YEARS}|novecientos|del (?:[4-9]\d|[a-z]+enta)\b|[/.-][4-9]\d\b"
)
_LAST_CENTURY: Final = re.compile(r"19[2-9]\d|novecientos|del (?:[4-9]\d|[a-z]+enta)\b|[/.-]\d\d?[/.-][4-9]\d\b")
_RECENT: Final = re.compile(r"20[2-9]\d|[/-][23]\d\Z")
_SINCE_A_CLAIM: Final = re.compile(f"[{CLAIMED}{CLAIMED_NAME}\n]")
_NAME: Final = re.compile(f"{CLAIMED_NAME}+")
_BORN_IN: Final = re.compile(
    r"\b(?:soy|(?:anos|mayor),|(?:ella|el|y|bebe|nin[oa]|hij[oa]) es) del? \Z|\b(?:mi fecha es (?:el )?|edad: )\Z"
)
_YEAR_ALONE: Final = re.compile(r" (?:en (?:el )?(?:ano )?|in )((?:19|20)\d\d|(?<=el )[3-9]\d)(?![\w/-]|[.,]\d| de )")
_HAS_A_YEAR: Final = re.compile(r"\d{4}|/\d+/")
_POINTING_BACK: Final = re.compile(r"[ ,(]{1,2}(?:(?:es[ae]?|mi|su|la|el|fecha|de) ){0,6}(?:nacimiento|cumple)")
_EXCEL_DAY: Final = re.compile(r"[1-4]\d{4}")
_START_OF_AN_IP: Final = re.compile(r"(?<![\d.])\d{2,3}\.\Z")
_MOST_WORDS_BETWEEN: Final = 9


class BirthDateRecognizer(Rule):
    ENTITIES = (DATE_OF_BIRTH,)

    def triggers(self) -> Iterable[str]:
        return [*shapes("9/9", "9-99-", "9-9-", "9.99.9", "9.9.9", "a-9999"), *_CUES, *_WORDS["months"]]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        text = folded.text
        is_asked = not _WORDS["births"].isdisjoint(folded.hint.words) or not _CUES.isdisjoint(folded.hint.key)
        if not is_asked and _CUES.isdisjoint(folded.words) and not _may_hold_a_birth_year(folded):
            return
        if is_asked and _is_an_excel_day(folded):
            yield Finding(0, len(text), DATE_OF_BIRTH, 0.85, "birth date: announced")
        for _, end in folded.spans_of(_WORDS["births"]):
            if year := _YEAR_ALONE.match(text, end):
                yield Finding(*year.span(1), DATE_OF_BIRTH, 0.6, "birth date: announced")
        reached = 0
        for date in _DATE.finditer(_with_its_names(folded)):
            start, end = date.start(), date.end() - date[0].endswith(".")
            between = folded.words_before(start, min(70, start - reached))
            reached = end
            if is_asked or _is_announced(between, date[0]) or _POINTING_BACK.match(text, end):
                yield Finding(start, end, DATE_OF_BIRTH, 0.85, "birth date: announced")
            elif _is_a_birthday_by_its_year(folded, date):
                yield Finding(start, end, DATE_OF_BIRTH, 0.5, "birth date: by its year")


def _with_its_names(folded: FoldedText) -> str:
    """The rule for names may have taken `June`, and the day and the year must go all the same."""
    if CLAIMED_NAME not in folded.text:
        return folded.text
    return _NAME.sub(lambda name: _month_in(folded, name), folded.text)


def _month_in(folded: FoldedText, name: re.Match[str]) -> str:
    written = fold(folded.cased[name.start() : name.end()])
    return written if written in _WORDS["months"] else name[0]


def _is_an_excel_day(folded: FoldedText) -> bool:
    """A date in a cell that lost its format. A bouquet for a birth has a price of five digits too."""
    key = folded.hint.key
    if _WORDS["births"].isdisjoint(key) or not _EXCEL_DAY.fullmatch(folded.text):
        return False
    return "fecha" in key or not folded.text.endswith("00")


def _may_hold_a_birth_year(folded: FoldedText) -> bool:
    if "del " in folded.text or "novecientos" in folded.text:
        return "s del " in folded.text or bool(_PAST_YEAR.search(folded.text))
    return bool(_PAST_YEAR.search(folded.text, folded.first_digit - 1, folded.last_digit + 2))


def _is_announced(before: list[str], date: str) -> bool:
    for distance, word in enumerate(reversed(before[-_MOST_WORDS_BETWEEN - 1 :])):
        if word in _WORDS["other dates"]:
            break
        if word in _WORDS["births"]:
            return distance < 4 or not _RECENT.search(date)
        if word in _WORDS["birthdays"]:
            # A cake for a birthday has a date too.
            earlier, between = before[: -distance - 1], before[len(before) - distance :]
            is_a_party = earlier[-1:] in (["de"], ["se"], ["feliz"], ["un"]) and not (
                "fecha" in earlier or _PAST_YEAR.search(date)
            )
            return not is_a_party and (_FILLERS.issuperset(between) or between[-2:] == ["es", "el"])
    return False


def _is_a_birthday_by_its_year(folded: FoldedText, date: re.Match[str]) -> bool:
    """Few other full dates in a customer's chat are decades old, or years old and near personal data."""
    text, (start, end) = folded.text, date.span()
    lead = _SINCE_A_CLAIM.split(text[max(0, start - 40) : start])[-1]
    announcing = words_of(lead)[-3:] + (folded.hint.key if text.strip() == date[0] else [])
    if "fecha" in folded.hint.key or not _OTHER_DATES.isdisjoint(announcing):
        return False
    if _START_OF_AN_IP.search(lead) and "." in date[0]:
        return False
    is_old = bool(_PAST_YEAR.search(date[0]))
    if _BORN_IN.search(lead):
        return is_old or bool(_HAS_A_YEAR.search(date[0]))
    lacks_its_day = date[0].split()[0] in _WORDS["months"] and len(date[0].split()) < 4
    if not is_old or lacks_its_day or date[0].isdigit():
        return False
    return bool(_LAST_CENTURY.search(date[0])) or not folded.is_unclaimed(max(0, start - 60), end + 40)
