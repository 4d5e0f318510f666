"""What the tagger makes of one text: the spans that it adds, and its say on the rules' doubtful ones."""

import re
from typing import Final

from presidio_co.entities import CONTACT, EMAIL_ADDRESS, PERSON
from presidio_co.recognizers.engine.findings import TAGGER, Finding
from presidio_co.recognizers.engine.folded import CLAIMED, CLAIMED_NAME, FoldedText
from presidio_co.recognizers.names.directory import PARTICLES
from presidio_co.recognizers.names.things import NEVER
from presidio_co.recognizers.tagger.edges import fitted
from presidio_co.recognizers.tagger.odds import is_doubtful, rescored, score_of_its_own
from presidio_co.recognizers.tagger.reading import Reading
from presidio_co.text.folding import words_of

_PART_OF_A_VALUE: Final = 0.25
_GLUED_BEFORE: Final = re.compile(r"(?<![a-z\d])[a-z][\w./-]*+\Z")
_GLUED_AFTER: Final = re.compile(r"(?:[-#._/']?+(?:[a-z]{1,20}+|\d{1,4}+(?![.,']?\d))){1,6}+(?![.,']?\d|@)")
_LONGEST_GLUED: Final = 40


class Opinion:
    def __init__(self, folded: FoldedText, adds: bool) -> None:
        self._folded, self._text, self._adds = folded, folded.text, adds
        self._reading: Reading | None = None
        self._has_looked = False

    def reviewed(self, findings: list[Finding]) -> list[Finding]:
        """Doubtful findings get a new score, which may fall under their threshold."""
        reviewed = []
        for found in findings:
            if is_doubtful(self._folded, found):
                found = rescored(self._folded, found, self._read().highest_chance(found.start, found.end))
            reviewed.append(self._with_the_rest_of_its_code(found) if self._adds else found)
        return reviewed

    def findings(self, entity_types: frozenset[str]) -> list[Finding]:
        if not self._adds:
            return []
        reading = self._read()
        if not self._has_looked:
            self._has_looked = True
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

    def _with_the_rest_of_its_code(self, found: Finding) -> Finding:
        """A rule may know only the middle of `B-0291847`, `NXY-738-B` or `la.cata_22`."""
        text, start, end = self._folded.text, found.start, found.end
        if found.entity_type == EMAIL_ADDRESS:
            return found
        is_glued = start > 0 and text[start - 1] != " "
        before = _GLUED_BEFORE.search(text, max(0, start - _LONGEST_GLUED), start) if is_glued else None
        after = _GLUED_AFTER.match(text, end)
        if before and self._read().is_of_one_value(before.start(), start + 1):
            start = before.start()
        if after and self._read().is_of_one_value(end - 1, after.end()):
            end = after.end()
        return found.at(start, end) if before or after else found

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
        score = score_of_its_own(entity_type, self._text[span[0] : span[1]], chance)
        return Finding(span[0], span[1], entity_type, score, TAGGER)

    def _is_content(self, word: str, chance: float, peak: float) -> bool:
        """Signs and words such as `con` may stand inside a value, but seldom at its edge."""
        least = 0.9 if word in PARTICLES else 0.6 if word in NEVER else min(peak, _PART_OF_A_VALUE)
        return chance >= least and word[0].isalnum()

    def _is_a_contact(self, words: list[str]) -> bool:
        directories = self._folded.directories
        return any(each.words.issuperset(words) and not each.parts.isdisjoint(words) for each in directories)
