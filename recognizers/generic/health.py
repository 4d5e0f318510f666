"""Conditions and medicines said of a person: `tomo losartán`, not `¿tienen acetaminofén?`. CIE-10 codes too."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import DIAGNOSIS, MEDICATION
from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import any_of, first_words, word_list
from presidio_co.recognizers.engine.phrases import Phrases
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.generic.health_cues import CUES, LIKELY, SURE, score_of_condition, score_of_medicine

_MEDICINE_NAMES: Final = word_list("medicines")
_TERMS: Final = Phrases(word_list("diagnoses") | _MEDICINE_NAMES)
_MEDICINE_ENDINGS: Final = tuple(CUES["medicine endings"])
_ENDINGS: Final = (*CUES["condition endings"], *_MEDICINE_ENDINGS)
_LAST_LETTERS: Final = frozenset({ending[-2:] for ending in _ENDINGS})
_SURE_ENDINGS: Final = ("itis", "algia", "ectomia", "plasia")
_IN_A_KEY: Final = CUES["keys"] | CUES["beside a key"]
_NAMING: Final = first_words(CUES["naming"])
_NAMED: Final = re.compile(rf"{any_of(CUES['naming'])}[ :.]{{1,3}}(?:(?:una?|el|la|los|las|con|de) )?([a-z]{{4,30}})")
_QUALIFIER: Final = re.compile(
    rf"""[ ] (?: (?: (?<=alergic[ao][ ]) | (?<=alergia[ ]) ) al?[ ] (?:l[aeo]s?[ ])? (?:frutos[ ])? [a-z]{{3,20}}
        | (?: tipo | grado | estadio | etapa ) [ ] (?: [1-4] | i{{1,3}} | iv | uno | dos )
        | (?: (?:del?|en)[ ] (?:(?:la|el|los|las)[ ])? )? {any_of(CUES["organs"])}
        | {any_of(CUES["qualifiers"])} ) (?![a-z\d])""",
    re.VERBOSE,
)
_CIE_10: Final = re.compile(r"(?<![a-z\d-])[a-z]\d\d(?:\.\d\d?|[\dx])?(?![a-z\d]|[.,-]\d)")
_LIST_LINK: Final = re.compile(r"[^.?!\n]{0,30}(?:,| y| e| con| mas|\+) ?(?:(?:el|la) )?| ")


class HealthRecognizer(Rule):
    ENTITIES = (DIAGNOSIS, MEDICATION)

    def triggers(self) -> Iterable[str]:
        return _TERMS.anchors | _NAMING | CUES["code cues"] | CUES["keys"] | CUES["before an unlisted term"]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        text, words = folded.text, folded.words
        if not CUES["keys"].isdisjoint(folded.hint.key) and _IN_A_KEY.issuperset(folded.hint.key):
            for start, end in folded.whole_value():
                yield Finding(start, end, DIAGNOSIS, 0.8, "health: field")
        terms = list(_TERMS.find(folded))
        if unlisted := [word for word in words if len(word) > 6 and _is_an_unlisted_term(word)]:
            terms += folded.spans_of(frozenset(unlisted))
        found = [] if _NAMING.isdisjoint(words) else list(_named(folded))
        terms.sort()
        medicines = [span for span in terms if _is_a_medicine(text[slice(*span)])]
        found += _conditions(folded, [span for span in terms if not _is_a_medicine(text[slice(*span)])])
        is_ill = any(finding.score >= LIKELY for finding in found)
        if is_ill or not (CUES["code cues"].isdisjoint(words) and CUES["code cues"].isdisjoint(folded.hint.words)):
            found += _codes(folded, {finding.end for finding in found})
        yield from found
        yield from _medicines(folded, medicines, is_ill)


def _is_an_unlisted_term(word: str) -> bool:
    if not (word[-2:] in _LAST_LETTERS and word.endswith(_ENDINGS)):
        return False
    return vocabulary.kind_of(word) == vocabulary.Kind.UNKNOWN or word.endswith(_SURE_ENDINGS)


def _is_a_medicine(term: str) -> bool:
    return term in _MEDICINE_NAMES or (term.endswith(_MEDICINE_ENDINGS) and " " not in term)


def _qualified_end(text: str, end: int) -> int:
    for _ in range(4):
        if not (qualifier := _QUALIFIER.match(text, end)):
            break
        end = qualifier.end()
    return end


def _continues_a_list(text: str, previous_end: int | None, start: int) -> bool:
    return previous_end is not None and bool(_LIST_LINK.fullmatch(text, previous_end, max(start, previous_end)))


def _conditions(folded: FoldedText, spans: list[tuple[int, int]]) -> Iterator[Finding]:
    previous_end = None
    for start, term_end in spans:
        end = _qualified_end(folded.text, term_end)
        is_listed = _continues_a_list(folded.text, previous_end, start)
        score = SURE if is_listed else score_of_condition(folded, start, term_end, end > term_end)
        previous_end = end if score >= LIKELY else None
        yield Finding(start, end, DIAGNOSIS, score, "health: condition")


def _medicines(folded: FoldedText, spans: list[tuple[int, int]], is_ill: bool) -> Iterator[Finding]:
    previous_end = None
    for start, end in spans:
        is_listed = _continues_a_list(folded.text, previous_end, start)
        score = SURE if is_listed else score_of_medicine(folded, start, end, is_ill)
        previous_end = end if score >= LIKELY else None
        yield Finding(start, end, MEDICATION, score, "health: medicine")


def _named(folded: FoldedText) -> Iterator[Finding]:
    for start, _ in folded.spans_of(_NAMING):
        if (named := _NAMED.match(folded.text, start)) and named[1] not in CUES["no condition"]:
            end = _qualified_end(folded.text, named.end())
            yield Finding(named.start(1), end, DIAGNOSIS, 0.6, "health: diagnosed")


def _codes(folded: FoldedText, condition_ends: set[int]) -> Iterator[Finding]:
    for code in folded.near_digits(_CIE_10):
        start = code.start()
        is_announced = not CUES["code cues"].isdisjoint([*folded.words_before(start)[-6:], *folded.hint.words])
        if is_announced or not condition_ends.isdisjoint(range(start - 3, start)):
            yield Finding(*code.span(), DIAGNOSIS, 0.8, "health: CIE-10 code")
