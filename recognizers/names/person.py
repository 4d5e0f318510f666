"""Names that are in no contact list: those that a key or a phrase announces, and those that the word lists hold.

It is plain on purpose. What takes judgement is the tagger's, which overrules this rule unless the name is announced.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import PERSON
from presidio_co.recognizers.engine import labels, vocabulary
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import HINT
from presidio_co.recognizers.names.directory import PARTICLES
from presidio_co.recognizers.names.fields import asks_for_a_name, holds_only_a_name, is_mostly_a_name
from presidio_co.recognizers.names.split_text import SplitText
from presidio_co.recognizers.names.things import NEVER, WORDS, names_a_thing
from presidio_co.recognizers.names.word_use import is_in_a_date, is_plainly_a_word

_ANNOUNCED: Final = "name: announced"
_SUGGESTED: Final = "name: suggested"
_LISTED: Final = "name: lexicon"
_SCORES: Final = {_ANNOUNCED: 0.8, _SUGGESTED: 0.6, _LISTED: 0.55}

_INTRODUCING: Final = frozenset(phrase.rpartition(" ")[2] for phrase in WORDS["introductions"]) - {"de", "es", "is"}
_CUES: Final = _INTRODUCING | WORDS["titles"] | WORDS["name fields"] | {"soy", "parte", "name"}
_SUGGESTING: Final = WORDS["titles"] | WORDS["relations"] | WORDS["roles"] | WORDS["fields"] | {"soy"}
_ANY_CUE: Final = _CUES | _SUGGESTING
_WITHIN_A_NAME: Final = re.compile(r" {1,2}|[-'_]")
_AFTER_A_CUE: Final = re.compile(r"[.:*]{0,2}\s{0,3}")
_MOST_WORDS: Final = 8


class PersonNameRecognizer(Rule):
    ENTITIES = (PERSON,)
    NEEDS_THE_TAGGER = True

    def triggers(self) -> Iterable[str]:
        return [HINT, *_CUES, *vocabulary.SURE_NAMES, *vocabulary.GIVEN_NAMES]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        split, names, first = SplitText(folded), [], 0
        has_a_cue = "ma" in split.words or not _ANY_CUE.isdisjoint(split.words)
        while first < len(split.words):
            last = first
            may_start = has_a_cue or first == 0 or split.words[first] in vocabulary.NAMES
            if may_start and (reason := _reason_to_start(folded, split, first)):
                last = _last_word(split, first, reason)
                if reason != _LISTED or not names_a_thing(folded.text, split, first, last):
                    names.append((first, last, reason))
            first = last + 1
        named_words = sum([last + 1 - first for first, last, _ in names])
        if folded.hint.key and (holds_only_a_name(folded) or is_mostly_a_name(folded, named_words)):
            yield from (Finding(start, end, PERSON, 0.8, "name: field") for start, end in folded.whole_value())
        for first, last, reason in names:
            yield Finding(*split.span(first, last), PERSON, _SCORES[reason], reason)


def _reason_to_start(folded: FoldedText, split: SplitText, index: int) -> str:
    words, word = split.words, split.words[index]
    if word == "ma" and _stands_for_maria(split, index):
        return _SUGGESTED
    is_a_name = word in vocabulary.NAMES
    is_cued = index > 0 and words[index - 1] in _ANY_CUE
    is_cued = is_cued or (index > 1 and words[index - 2] in _CUES) or (index > 2 and words[index - 3] in _CUES)
    if not (is_a_name or is_cued or index == 0) or not _could_be_a_name(split, index):
        return ""
    is_rare = not is_a_name and _is_rare(word)
    if is_cued and _AFTER_A_CUE.fullmatch(split.gaps[index]) and (is_a_name or is_rare or split.is_capitalised(index)):
        phrases = [" ".join(words[max(0, index - size) : index]) for size in (1, 2, 3)]
        if not WORDS["introductions"].isdisjoint(phrases) and WORDS["pets"].isdisjoint(
            words[max(0, index - 5) : index]
        ):
            may_be_a_thing = phrases[2] == "que se llama" or split.gaps[index].startswith(".")
            return _ANNOUNCED if word in vocabulary.MOSTLY_NAMES and not may_be_a_thing else _SUGGESTED
        is_titled = words[index - 1] in WORDS["titles"] or (
            ":" in split.gaps[index] and words[index - 1] in WORDS["fields"]
        )
        if words[index - 1] in _SUGGESTING and (is_titled or (is_a_name and not is_plainly_a_word(split, index))):
            return _SUGGESTED
    if index == 0 and (is_a_name or is_rare) and folded.hint.words and asks_for_a_name(folded):
        return _SUGGESTED
    is_a_full_name = word in vocabulary.GIVEN_NAMES and split.after(index) in vocabulary.MOSTLY_NAMES
    return _LISTED if word in vocabulary.SURE_NAMES or is_a_full_name else ""


def _stands_for_maria(split: SplitText, index: int) -> bool:
    written = split.written(index)
    return "ª" in written or (written == "Ma" and split.gaps[index + 1] == ". " and index + 1 < len(split.words))


def _last_word(split: SplitText, first: int, reason: str) -> int:
    last = first
    for index in range(first + 1, min(len(split.words), first + _MOST_WORDS)):
        word = split.words[index]
        gap = split.gaps[index]
        is_joined = _WITHIN_A_NAME.fullmatch(gap) or (gap == ". " and split.words[index - 1] == "ma")
        if not is_joined or word in ("y", "e", "el"):
            break
        if word in PARTICLES:
            continue
        if index > last + 1:  # `yolanda de la cruz`, but `Marta de Pereira`.
            is_a_town = word in vocabulary.TOWNS and last < first + 2
            goes_on = word in vocabulary.NAMES and not is_a_town and split.words[last + 1] not in ("la", "las", "los")
        elif reason != _ANNOUNCED and split.is_capitalised(index) and split.is_capitalised(last):
            goes_on = word in vocabulary.NAMES or word not in vocabulary.PROPER
        else:
            goes_on = (word in vocabulary.NAMES or _is_rare(word)) and word not in vocabulary.SELDOM_NAMES
        if not (goes_on and _could_be_a_name(split, index)):
            break
        last = index
    return last


def _is_rare(word: str) -> bool:
    return vocabulary.kind_of(word) == vocabulary.Kind.UNKNOWN and not vocabulary.is_derived_from_a_word(word)


def _could_be_a_name(split: SplitText, index: int) -> bool:
    word = split.words[index]
    if len(word) < 3 or word in NEVER or (labels.is_cue(word) and word not in vocabulary.SURE_NAMES):
        return False
    return not (
        is_in_a_date(split, index)
        or (split.touches_a_digit(index) and (len(word) < 5 or word not in vocabulary.SURE_NAMES))
    )
