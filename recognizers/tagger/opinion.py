"""What the tagger makes of one text: the spans that it adds, and its say on the rules' doubtful ones."""

import re
from typing import Final

from presidio_co.entities import CONTACT, PERSON
from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.findings import TAGGER, Finding
from presidio_co.recognizers.engine.folded import CLAIMED, CLAIMED_NAME, FoldedText
from presidio_co.recognizers.names.directory import PARTICLES
from presidio_co.recognizers.names.things import NEVER
from presidio_co.recognizers.tagger.edges import OF_WORDS, fitted
from presidio_co.recognizers.tagger.reading import Reading
from presidio_co.text.folding import words_of

# A score is the network's probability, with its odds multiplied by what the rules know and by the cost of a leak.
_RULE_ODDS: Final = 6.0
"""Where a rule saw a value too."""
_NAME_ODDS: Final = 30.0
"""For a given name with a surname, and a part of a contact's name that is only a name."""
_WORD_ODDS: Final = 2.0
"""For a name that is also an everyday word, a place or a brand."""
_CODE_ODDS: Final = 0.5
"""For a number or a code that the rules, which know its shape, passed over."""
_ADD_ODDS: Final = 2.0
"""For words that the tagger alone saw."""

_DOUBTFUL_RULES: Final = frozenset(
    {"name: lexicon", "name: suggested", "name: model", "contact: part of a name"}
    | {"health: condition", "health: medicine", "health: diagnosed", "trait: said of a person"}
    | {"address: corner", "address: street", "address: dwelling", "address: road", "address: rural"}
    | {"credential: sent by message", "credential: typed", "credential: shape"}
    | {"plate: shape", "plate: of a vehicle", "birth date: by its year"}
)
_PART_OF_A_VALUE: Final = 0.25
_SEVEN_DIGITS: Final = re.compile(r"\d{7}")


class Opinion:
    def __init__(self, folded: FoldedText, adds: bool) -> None:
        self._folded, self._text, self._adds = folded, folded.text, adds
        self._reading: Reading | None = None

    def reviewed(self, findings: list[Finding]) -> list[Finding]:
        """Doubtful findings get a new score, which may fall under their threshold."""
        return [self._rescored(found) if self._is_doubtful(found) else found for found in findings]

    def findings(self, entity_types: frozenset[str]) -> list[Finding]:
        if not self._adds:
            return []
        reading = self._read()
        reading.read_the_doubtful(self._folded.text)
        first, findings = 0, []
        while reading.has_tags and first < len(reading.tags):
            end = self._end_of_value(reading, first) if reading.tags[first] else first
            if end > first and (found := self._finding(reading, first, end)) and found.entity_type in entity_types:
                findings.append(found)
            first = max(end, first + 1)
        return findings

    def _read(self) -> Reading:
        if self._reading is None:
            self._reading = Reading(self._folded, self._text)
        return self._reading

    def _end_of_value(self, reading: Reading, first: int) -> int:
        tokens, tags, text, tag = reading.tokens, reading.tags, self._folded.text, ""
        for index in range(first, len(tags)):
            if not tags[index] or text[tokens.starts[index]] in (CLAIMED, CLAIMED_NAME):
                return index
            # A weak edge of a value may have any tag, and so may the digits of a password.
            if reading.chances[index] > 0.5:
                if tag and tags[index] != tag and tokens.starts[index] > tokens.ends[index - 1]:
                    return index
                tag = tag or tags[index]
        return len(tags)

    def _finding(self, reading: Reading, first: int, end: int) -> Finding | None:
        tokens, chances = reading.tokens, reading.chances
        chance = max(chances[first:end])
        entity_type = reading.tags[chances.index(chance, first)]
        kept = [at for at in range(first, end) if self._is_content(tokens.words[at], chances[at], chance)]
        if not (span := kept and fitted(self._folded, entity_type, tokens.starts[kept[0]], tokens.ends[kept[-1]])):
            return None
        if entity_type == PERSON and self._is_a_contact(words_of(self._text[span[0] : span[1]])):
            entity_type = CONTACT
        odds = _ADD_ODDS if entity_type in OF_WORDS and not self._text[span[0] : span[1]].isdigit() else _CODE_ODDS
        return Finding(span[0], span[1], entity_type, _score(chance, odds), TAGGER)

    def _is_content(self, word: str, chance: float, peak: float) -> bool:
        """Signs and words such as `con` may stand inside a value, but seldom at its edge."""
        is_likely = chance >= (0.6 if word in NEVER else min(peak, _PART_OF_A_VALUE))
        return is_likely and word[0].isalnum() and word not in PARTICLES

    def _is_a_contact(self, words: list[str]) -> bool:
        directories = self._folded.directories
        return any(each.words.issuperset(words) and not each.parts.isdisjoint(words) for each in directories)

    def _is_doubtful(self, found: Finding) -> bool:
        if found.rule not in _DOUBTFUL_RULES:
            return False
        value = self._text[found.start : found.end]
        if found.entity_type == CONTACT:  # A word that no list has can only be the contact's.
            return all(word in vocabulary.NAMES or _may_be_a_word(word) for word in words_of(value))
        return not _SEVEN_DIGITS.search(value)

    def _rescored(self, found: Finding) -> Finding:
        odds, words = _RULE_ODDS if found.score >= 0.4 else 1.0, words_of(self._text[found.start : found.end])
        if found.entity_type == CONTACT:
            odds = _WORD_ODDS if all(map(_may_be_a_word, words)) else _NAME_ODDS
        elif len(words) > 1 and words[0] in vocabulary.GIVEN_NAMES and words[-1] in vocabulary.SURNAMES:
            odds = _NAME_ODDS
        elif found.entity_type == PERSON and all(map(vocabulary.is_everyday_word, words)):
            odds = _WORD_ODDS
        score = _score(self._read().highest_chance(found.start, found.end), odds)
        return Finding(found.start, found.end, found.entity_type, score, found.rule)


def _score(chance: float, odds: float) -> float:
    return int(100 * odds * chance / (odds * chance + 1 - chance) + 0.5) / 100


def _may_be_a_word(word: str) -> bool:
    return vocabulary.is_everyday_word(word) or word in vocabulary.PROPER or word in PARTICLES or len(word) < 3
