"""Reads an amount or a percentage in words: `trescientos mil`, `zweieinhalb Millionen`, `veinte por ciento`."""

import dataclasses
import functools
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from presidio_co.numeric_guard.figures import Figure
from presidio_co.numeric_guard.language import GAP, LETTER, Language, any_of
from presidio_co.numeric_guard.numerals import EXACT
from presidio_co.numeric_guard.window import Window
from presidio_co.numeric_guard.years import year

_HUNDRED = 100
_MOST_WORDS_BEFORE_A_SCALE = 8


@dataclass(frozen=True, slots=True, repr=False)
class _Reading:
    """An amount, as far as it has been read."""

    end: int
    scaled: Fraction = Fraction(0)  # the groups that a scale word has closed
    group: Fraction = Fraction(0)  # what was said since
    scale: int = 0  # the last scale word's value
    decimals: str | None = None  # the digits after "point"
    number_end: int | None = None  # where the closing scale words begin

    @property
    def value(self) -> Fraction:
        is_part_of_the_scale = self.scale and self.group < 1  # "dos millones y medio"
        return self.scaled + self.group * (self.scale if is_part_of_the_scale else 1)


def big_words(language: Language) -> frozenset[str]:
    """Every amount in words holds one of these."""
    return language.words["scale"] | {word for word, value in language.numbers.items() if value >= _HUNDRED}


def opening(language: Language, *, small: bool) -> str:
    """A pattern for an amount up to its first big word or percent sign or, with `small`, for any number in words.

    It never looks ahead, so it can be matched in part.
    """
    lesser = [word for word, value in language.numbers.items() if value < _HUNDRED]
    joining = language.words["number_link"] | language.words["point"]
    more = rf"(?: {any_of([*lesser, *joining])} [ -]? ){{0,{_MOST_WORDS_BEFORE_A_SCALE}}}"
    big, percent = any_of(big_words(language)), any_of(language.words["percent"])
    alone = rf"| {any_of(lesser)} (?:\P{{L}}|\Z)" if small else ""
    return rf"(?<!{LETTER}) (?: {any_of(lesser)} [ -]? {more} (?: {big} | {percent} ) | {big} {alone} )"


def read_spelled(window: Window, *, small: bool = False) -> tuple[int, Figure | None]:
    """Where the words that were read end, and their figure if they are one."""
    reading = _read(window)
    if reading is None:
        return window.at + 1, None
    value = EXACT.divide(Decimal(reading.value.numerator), Decimal(reading.value.denominator))
    is_article = window.text[window.at : reading.end] == "a"  # "as a percent of sales"
    percent = not is_article and bool(window.match(rf"{GAP} <percent>", reading.end))
    if not (percent or (small and value < _HUNDRED) or _is_an_amount(window, reading.end, value)):
        return reading.end, None
    return reading.end, Figure(window.at, reading.number_end or reading.end, (value,), percent=percent, in_words=True)


def _is_an_amount(window: Window, end: int, value: Decimal) -> bool:
    words = window.text[window.at : end]
    if value < _HUNDRED or window.match(rf"{GAP} <idiom>", end) or window.match(rf"(?<= <idiom> {GAP} )"):
        return False
    if words in window.language.exponents or window.language.numbers.get(words) == _HUNDRED:
        # "mil pesos" is an amount; "millones de clientes", "por ciento" and "$… millones" are not.
        is_singular = value <= 1000 and not window.match(rf"(?<= (?: … | por | per ) {GAP} )")
        return is_singular and window.counts(end)
    in_digits = f"{window.text[: window.at]}{value:f}{window.text[end:]}"
    cased = f"{window.cased[: window.at]}{value:f}{window.cased[end:]}"
    return not year(dataclasses.replace(window, text=in_digits, cased=cased))


@functools.cache
def _word_pattern(language: Language) -> str:
    word = any_of([*language.numbers, *language.words["scale"], *language.words["point"]])
    return rf"[ -]? (?: (?P<link> {any_of(language.words['number_link'])} ) [ -]? )? (?P<word> {word} )"


def _read(window: Window) -> _Reading | None:
    """The longest run of whole words that makes one number."""
    reading = _Reading(window.at)
    complete = before_link = None
    while match := window.match(_word_pattern(window.language), reading.end):
        if match["link"] and window.text[match.start()] == " ":
            before_link = complete
        following = _add(reading, match["word"], bool(match["link"]), window.language)
        if following is None:
            # "two hundred and three hundred" is two amounts, and the link parts them.
            return before_link or complete if match["word"] in window.language.exponents else complete
        is_a_later_word = reading.end > window.at and window.text[reading.end] in " -"
        if is_a_later_word and _opens_the_closing_scale(reading, match["word"], window.language):
            following = dataclasses.replace(following, number_end=reading.end)
        reading = dataclasses.replace(following, end=match.end())
        is_dangling = reading.decimals == "" or (match["word"] == "a" and complete)
        if not is_dangling and not window.match(LETTER, reading.end):
            complete = reading
    return complete


def _opens_the_closing_scale(reading: _Reading, word: str, language: Language) -> bool:
    """Such a word multiplies all that came before it, and stays in the text: `mil doscientos` *millones*."""
    if word not in language.exponents:
        return False
    return not reading.scale or (reading.number_end is None and 10 ** language.exponents[word] > reading.scale)


def _add(reading: _Reading, word: str, linked: bool, language: Language) -> _Reading | None:
    if word in language.exponents:
        return None if linked else _scale(reading, 10 ** language.exponents[word])
    if word in language.words["point"]:
        return None if reading.scale or reading.decimals is not None else dataclasses.replace(reading, decimals="")
    number = Fraction(language.numbers[word])
    if reading.decimals is not None:
        decimals = f"{reading.decimals}{int(number)}"
        return dataclasses.replace(reading, group=int(reading.group) + Fraction(f"0.{decimals}"), decimals=decimals)
    if not _can_follow(reading, number, linked, language):
        return None
    return dataclasses.replace(reading, group=reading.group + number, number_end=None)


def _can_follow(reading: _Reading, number: Fraction, linked: bool, language: Language) -> bool:
    tail = reading.group % _HUNDRED
    if number < 1:
        return reading.group.denominator == 1
    if not tail:
        is_a_new_amount = linked and language.code == "es"  # "entre cien y doscientos"
        return not is_a_new_amount and (not reading.group or number < _HUNDRED)
    if language.units_first:
        return linked and tail < 10 and number >= 20
    return tail >= 20 and not tail % 10 and number < 10 and linked == (language.code == "es")


def _scale(reading: _Reading, scale: int) -> _Reading | None:
    if scale == _HUNDRED:
        group = (reading.group or 1) * Fraction(scale)
        return None if reading.group >= _HUNDRED else dataclasses.replace(reading, group=group, decimals=None)
    if scale == reading.scale:
        return None
    if scale > reading.scale:
        scaled = (reading.scaled + reading.group or 1) * Fraction(scale)
    else:
        scaled = reading.scaled + (reading.group or 1) * scale
    return dataclasses.replace(reading, scaled=scaled, group=Fraction(0), scale=scale, decimals=None)
