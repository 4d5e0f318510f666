"""The text around one number: all that any rule gets to see."""

from dataclasses import dataclass

import regex

from presidio_co.numeric_guard.language import GAP, LETTER, Language

_PRICED = rf"(?<= (?: [$€£¥₹] | (?<![0-9][ ]?) (?=[a-z]{{2,3}}[^a-z]) <currency> \.? ) {GAP}? [-–+]? )"
_MEASURED = rf"""
    (?: \+? {GAP}? | - )
    (?: <percent> | <currency> (?![ ]?[0-9]) | <unit> (?! [-'][a-z] | (?<=t)[0-9] ) | <scale> | <short_scale> )
  | ,-
"""
_LISTED_NOUN = rf"\+? {GAP} <counted>"
_NEXT_WORD = rf"\+? {GAP} ({LETTER}+)"


@dataclass(frozen=True, slots=True, repr=False)
class Window:
    cased: str
    text: str  # the same in lower case
    at: int  # where the number starts
    language: Language
    heading: str | None = None  # of the table column that the number stands in

    def match(self, template: str, at: int | None = None) -> regex.Match[str] | None:
        return self.language.pattern(template).match(self.text, self.at if at is None else at)

    def is_priced(self) -> bool:
        return bool(self.match(_PRICED))

    def measures(self, end: int) -> bool:
        """Whether the number up to `end` has a currency, a unit or a scale, and so cannot be anything but a figure."""
        if self.is_priced() or self.match(_MEASURED, end):
            return True
        return not self.language.bare_subjects and bool(self.match(_LISTED_NOUN, end))

    def counts(self, end: int) -> bool:
        """Whether the number up to `end` measures something, or seems to count what follows it."""
        if self.measures(end) or self.match(_LISTED_NOUN, end):
            return True
        following = self.match(_NEXT_WORD, end)
        if not following or (self.language.capital_nouns and self.cased[following.start(1)].islower()):
            return False
        word, words = following[1], self.language.words
        return (
            len(word) > 2
            and word.endswith(tuple(words["plural_ending"]))
            and not word.endswith(tuple(words["not_plural_ending"]))
            and word not in words["not_plural"]
            and word not in words["month"]
        )
