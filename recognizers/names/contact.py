"""A tenant's contacts and team members: the full name, and each part of four letters or more.

Ana Ruiz masks `Ana Ruiz` and `Ruiz`, not `Ana`. A part that is also an everyday word is masked unless it is
plainly used as that word.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from presidio_co.entities import CONTACT
from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import CONTACTS
from presidio_co.recognizers.names.directory import PARTICLES, Directory
from presidio_co.recognizers.names.split_text import SplitText
from presidio_co.recognizers.names.things import WORDS, known_phrase
from presidio_co.recognizers.names.word_use import is_plainly_a_word

_WITHIN_A_NAME: Final = re.compile(r"""[ *_]{1,3}|[.'-]|\. | "|"[ ]""")
_BEFORE_A_PERSON: Final = WORDS["titles"] | WORDS["links"] | WORDS["relations"] | vocabulary.SURE_NAMES
_DIGITS_BEFORE: Final = re.compile(r"(?<![\d.,'$])\d+\Z")
_DIGITS_AFTER: Final = re.compile(r"\.?\d+(?:[.,']\d+)*")


class ContactRecognizer(Rule):
    ENTITIES = (CONTACT,)

    def triggers(self) -> Iterable[str]:
        return [CONTACTS]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        directories = [directory for directory in folded.directories if not directory.anchors.isdisjoint(folded.words)]
        if not directories:
            return
        split = SplitText(folded)
        for first, last in _runs(split, directories):
            for start, end, score, rule in _mentions(split, first, last, directories):
                if score < 1 and _is_part_of_a_place_or_brand(folded, split, start, end):
                    continue  # Marta is a contact, but Santa Marta is a city.
                yield Finding(*_with_attached_digits(folded.text, *split.span(start, end)), CONTACT, score, rule)


def _is_part_of_a_place_or_brand(folded: FoldedText, split: SplitText, first: int, last: int) -> bool:
    """Only after another word of it, since `Juan Valdez` may well be this Juan."""
    phrase = known_phrase(folded.text, split, first)
    start, end = split.span(first, last)
    leading = split.before(first)
    return bool(phrase and phrase[0] < start and end <= phrase[1]) and leading not in _BEFORE_A_PERSON


def _with_attached_digits(text: str, start: int, end: int) -> tuple[int, int]:
    """`Ruiz1` must not become `C-11`, which is someone else, nor `Ruiz.2` the decimal `C-1.2`."""
    if start and text[start - 1].isdigit() and (before := _DIGITS_BEFORE.search(text, max(0, start - 7), start)):
        start = before.start()
    after = _DIGITS_AFTER.match(text, end)
    return start, after.end() if after else end


def _runs(split: SplitText, directories: Sequence[Directory]) -> Iterator[tuple[int, int]]:
    """Stretches of adjacent words that all occur in some contact's name."""
    words = split.words
    listed = set().union(*(directory.words.intersection(words) for directory in directories))
    first = last = -1
    for index in [index for index, word in enumerate(words) if word in listed]:
        if first < 0 or not _follows(split, last, index):
            if first >= 0:
                yield first, last
            first = index
        last = index
    if first >= 0:
        yield first, last


def _follows(split: SplitText, last: int, index: int) -> bool:
    """Directly, or after an initial, as on a card: `OSCAR L BAQUERO`."""
    if index == last + 2 and len(split.words[last + 1]) == 1 and split.words[last + 1] not in "aeoyqxd":
        return _is_joined(split, last + 1) and _is_joined(split, index)
    return index == last + 1 and _is_joined(split, index)


def _is_joined(split: SplitText, index: int) -> bool:
    gap = split.gaps[index]
    return gap == " " or bool(_WITHIN_A_NAME.fullmatch(gap) and (gap != ". " or len(split.words[index - 1]) <= 2))


def _mentions(
    split: SplitText, first: int, last: int, directories: Sequence[Directory]
) -> Iterator[tuple[int, int, float, str]]:
    """The longest full names first, then whatever parts stand between them."""
    words = split.words
    most_words = max(directory.most_words for directory in directories)
    index = loose = first
    while index <= last:
        for end in range(min(last, index + most_words - 1), index, -1):
            name = " ".join(words[index : end + 1])
            if any(name in directory.full_names for directory in directories):
                yield from _parts(split, loose, index - 1, directories)
                yield index, end, 1.0, "contact: full name"
                index = loose = end + 1
                break
        else:
            index += 1
    yield from _parts(split, loose, last, directories)


def _parts(
    split: SplitText, first: int, last: int, directories: Sequence[Directory]
) -> Iterator[tuple[int, int, float, str]]:
    words = split.words
    while first <= last and words[first] in PARTICLES:
        first += 1
    while first <= last and words[last] in PARTICLES:
        last -= 1
    for index in range(first + 1, last):
        if words[index] in ("y", "e"):  # Two people, more often than one surname.
            yield from (part for half in _between(words, first, last) for part in _parts(split, *half, directories))
            return
    for index in range(first, last + 1):
        word = words[index]
        is_part = any(word in directory.parts or word in directory.full_names for directory in directories)
        if is_part and not (vocabulary.is_everyday_word(word) and is_plainly_a_word(split, index)):
            start = first if all(earlier in vocabulary.NAMES for earlier in words[first:index]) else index
            yield start, last, 0.8, "contact: part of a name"
            return


def _between(words: list[str], first: int, last: int) -> Iterator[tuple[int, int]]:
    for index in range(first, last + 2):
        if index > last or words[index] in ("y", "e"):
            yield first, index - 1
            first = index + 1
