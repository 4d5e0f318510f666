"""Reads the commonest numbers with one match. It only saves time: the rules would say the same of each."""

import functools
import re
from decimal import Decimal

from presidio_co.numeric_guard.figures import Figure
from presidio_co.numeric_guard.language import Language, any_of

_WORD = r"[a-zß-öø-ÿ]++"
_CLAUSE_ENDS = r"\*{0,2}+(?:[;\n)!?]|[.,:][ \n])"


class PlainReader:
    def __init__(self, language: Language) -> None:
        words, decimal_mark = language.words, language.decimal_mark
        self._group_mark = "." if decimal_mark == "," else ","
        self._exponents = language.exponents
        links = _first_words(words["to"] | words["number_link"])
        scales = {*language.exponents, "k", "m", "mm", "b", "bn"}
        joining = any_of(links | scales | _first_words(words["percent"]))
        not_after_a_link = any_of(_first_words(words["number"]) | _first_words(words["to"]))
        ends = rf"""(?= {_CLAUSE_ENDS}
                      | [ ] (?! {joining} \b | (?:[kmb]|mm|bn)(?:cop|usd|eur) ) {_WORD} [ .,;:\n]
                      | [ ] {any_of(links)} [ ] (?! {not_after_a_link} \b ) (?=[^\W\d]{{4}}) {_WORD} [ .,;:\n] )"""
        nouns = words["unit"] | (frozenset() if language.bare_subjects else words["counted"])
        noun = any_of(word for word in nouns - words["hour_word"] - scales if len(word) > 1 and word.isalpha())
        grouped = rf"[1-9][0-9]{{0,2}}+ (?: [{self._group_mark}][0-9]{{3}} )++ (?: [{decimal_mark}][0-9]{{2}} )?+"
        digits = rf"[1-9][0-9]{{0,11}}+ (?: [{decimal_mark}][0-9]{{1,2}} )?+"
        scale = any_of(words["scale"])
        self._figure = re.compile(
            rf"""(?: (?<=\$)(?<!\+\$) | (?<=[ ]) (?= {grouped} | {digits} (?: [ ]?% | [ ]{scale}\b )
                                                  | [0-9]{{1,3}} [ ] {noun} [ .,;:\n] ) )
                 (?P<numeral> {grouped} | {digits} ) (?: [ ] (?P<scale>{scale}) \b | (?P<percent>[ ]?%) )?+ {ends}
               | (?<=[0-9][ ]) (?P<listed> [1-9][0-9]? ) (?= [ ][1-9][0-9]?[ ][0-9] )""",
            re.VERBOSE,
        )
        self._small = {
            word: value for word, value in language.numbers.items() if value in range(100) and word.isalpha()
        }
        goes_on = any_of(" ".join([*language.numbers, *words["point"]]).split())
        self._small_word = re.compile(rf"(?<=[ ]) {any_of(self._small)} (?! [ ] {goes_on} ) {ends}", re.VERBOSE)
        of = any_of(words["of"])
        self._date = re.compile(
            rf"""(?<=[ ]) (?: 3[01] | [12][0-9] | [1-9] ) [ ] {of} [ ] {any_of(words["month"] - {"may"})}
                 (?: [ ] {of} [ ] (?:19|20)[0-9]{{2}} )? (?= [,.;:][ ][^\W\d] | \.?\n )""",
            re.VERBOSE,
        )
        self._day_cues = tuple(f" {cue} " for cue in words["day_cue"] | words["weekday"])

    def read(self, text: str, at: int, offset: int) -> tuple[int, list[Figure]] | None:
        """Where the number at `at` ends, and its figure unless it is a date. None leaves it to the rules."""
        if found := self._figure.match(text, at):
            numeral, scale, percent, listed = found.groups()
            numeral = numeral or listed
            digits = numeral.replace(self._group_mark, "").replace(",", ".")
            value = Decimal(f"{digits}e{self._exponents[scale]}" if scale else digits)
            figure = Figure(offset + at, offset + at + len(numeral), (value,), 0, bool(percent))
            return found.end("scale") if scale else at + len(numeral), [figure]
        if (found := self._date.match(text, at)) and text.endswith(self._day_cues, 0, at):
            return found.end(), []
        return None

    def read_small_word(self, text: str, at: int, offset: int) -> tuple[int, list[Figure]] | None:
        """Such as `un`, which is most often an article."""
        if not (found := self._small_word.match(text, at)):
            return None
        return found.end(), [Figure(offset + at, offset + found.end(), (self._small[found[0]],), in_words=True)]


@functools.cache
def plain_reader(language: Language) -> PlainReader:
    return PlainReader(language)


def _first_words(phrases: frozenset[str]) -> set[str]:
    return {phrase.split()[0] for phrase in phrases}
