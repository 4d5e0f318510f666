"""Conditions and medicines said of a person: `tomo losartán`, not `¿tienen acetaminofén?`. CIE-10 codes too."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from presidio_co.entities import DIAGNOSIS, MEDICATION
from presidio_co.recognizers import vocabulary
from presidio_co.recognizers.lexicon import any_of, first_words, sections, word_list
from presidio_co.recognizers.passage import Finding, Passage
from presidio_co.recognizers.phrases import Phrases
from presidio_co.recognizers.rule import Rule
from presidio_co.text.folding import words_of

_CUES = sections("health_cues")
_CONDITION_ENDINGS, _MEDICINE_ENDINGS = tuple(_CUES["condition endings"]), tuple(_CUES["medicine endings"])
_ENDINGS = _CONDITION_ENDINGS + _MEDICINE_ENDINGS
_NAMING = first_words(_CUES["naming"])
_BEFORE_UNLISTED = _NAMING | {"tengo", "tiene", "tomo", "toma", "tomando", "recetaron", "formularon", "paciente"}
_NAMED = re.compile(rf"{any_of(_CUES['naming'])}[ :.]{{1,3}}(?:(?:una?|el|la|los|las|con|de) )?([a-z]{{4,30}})")
_QUALIFIER = re.compile(
    rf" (?:(?<=alergic[ao] )al? (?:l[aeo]s? )?[a-z]{{3,20}}|(?:tipo|grado|estadio|etapa) (?:[1-4]|i{{1,3}}|iv|uno|dos)|(?:del?|en) (?:(?:la|el|los) )?"
    rf"{any_of(_CUES['organs'])}|{any_of(_CUES['qualifiers'])})(?![a-z\d])"
)
_CIE_10 = re.compile(r"(?<![a-z\d-])[a-z]\d\d(?:\.\d\d?|[\dx])?(?![a-z\d]|[.,-]\d)")
_CLAUSE = re.compile(r"[^.?!\n]*\Z")
_LIST_LINK = re.compile(r"[^.?!\n]{0,30}(?:,| y| e| con| mas|\+) ?(?:(?:el|la) )?| ")
_OWNED_AFTER = re.compile(
    r"[^.?!\n]{0,25}?\b(?:(?:que|q) (?:me|le|yo|tomo|toma|uso|usa)|(?:de|para|pa) mi|mi[ao]|me (?:cae|da|dio|tiene))\b"
)


@cache
def _conditions() -> Phrases:
    return Phrases(word_list("diagnoses"))


@cache
def _medicines() -> Phrases:
    return Phrases(word_list("medicines"))


class HealthRecognizer(Rule):
    ENTITIES = (DIAGNOSIS, MEDICATION)

    def triggers(self) -> Iterable[str]:
        return _conditions().anchors | _medicines().anchors | _BEFORE_UNLISTED | _CUES["code cues"]

    def find(self, passage: Passage) -> Iterator[Finding]:
        unlisted = frozenset(word for word in passage.words if word.endswith(_ENDINGS) and _is_unlisted(word))
        conditions, medicines = [*_conditions().find(passage)], [*_medicines().find(passage)]
        for start, end in passage.spans_of(unlisted) if unlisted else ():
            (conditions if passage.text[start:end].endswith(_CONDITION_ENDINGS) else medicines).append((start, end))
        found = [*_said_of_someone(passage, sorted(conditions)), *_named(passage)]
        is_ill = any(finding.score >= 0.5 for finding in found)
        if is_ill or not (
            _CUES["code cues"].isdisjoint(passage.words) and _CUES["code cues"].isdisjoint(passage.hint.words)
        ):
            found += _codes(passage, {finding.end for finding in found})
        yield from found
        yield from _taken_by_someone(passage, sorted(medicines), is_ill)


def _is_unlisted(word: str) -> bool:
    is_unknown = vocabulary.kind_of(word) == vocabulary.Kind.UNKNOWN
    return len(word) > 6 and (is_unknown or word.endswith(("itis", "algia", "ectomia", "plasia")))


def _clause_before(passage: Passage, start: int) -> list[str]:
    clause = _CLAUSE.search(passage.text[max(0, start - 70) : start].rstrip(" :\n."))
    return (words_of(clause[0]) if clause else []) or [*passage.hint.key, *passage.hint.question[-6:]]


def _qualified_end(text: str, end: int) -> int:
    for _ in range(3):
        end = qualifier.end() if (qualifier := _QUALIFIER.match(text, end)) else end
    return end


def _said_of_someone(passage: Passage, spans: list[tuple[int, int]]) -> Iterator[Finding]:
    text, listed_until = passage.text, -1
    for start, end in spans:
        before = _clause_before(passage, start)
        nearest = next((word for word in reversed(before[-5:]) if word in _CUES["has"] or word in _CUES["topics"]), "")
        is_tested = nearest in ("prueba", "test", "examen") and "positiv" in text[max(0, start - 60) : end + 40]
        in_a_list = listed_until >= 0 and _LIST_LINK.fullmatch(text, listed_until, max(start, listed_until))
        if text[start:end] in _CUES["ambiguous"] and not in_a_list and _CUES["has"].isdisjoint(before[-3:]):
            is_someones = before[-1:] in (["la"], ["por"], ["con"]) and not _CUES["people"].isdisjoint(before)
            score = 0.5 if (is_someones and before[-2:-1] != ["que"]) or _QUALIFIER.match(text, end) else 0.2
        elif (
            nearest in _CUES["has"]
            or (before[-1:] == ["con"] and text[end - 1] != "s" and nearest != "personas")
            or is_tested
            or in_a_list
            or _OWNED_AFTER.match(text, end)
        ):
            score = 0.85
        elif nearest or (before[-1:] == ["para"] and text[end - 1] == "s"):
            score = 0.2
        else:
            nearby = passage.words_before(start, 120) + passage.words_after(end)
            is_personal = not (_CUES["people"].isdisjoint(nearby) and _CUES["care"].isdisjoint(nearby))
            score = 0.5 if is_personal or not passage.is_unclaimed(max(0, start - 60), end + 60) else 0.35
        end = _qualified_end(text, end)
        listed_until = end if score >= 0.5 else -1
        yield Finding(start, end, DIAGNOSIS, score, "health: condition")


def _named(passage: Passage) -> Iterator[Finding]:
    for start, _ in passage.spans_of(_NAMING):
        if (named := _NAMED.match(passage.text, start)) and named[1] not in _CUES["no condition"]:
            yield Finding(
                named.start(1), _qualified_end(passage.text, named.end()), DIAGNOSIS, 0.6, "health: diagnosed"
            )


def _codes(passage: Passage, condition_ends: set[int]) -> Iterator[Finding]:
    for code in _CIE_10.finditer(passage.text):
        start = code.start()
        is_announced = not _CUES["code cues"].isdisjoint([*passage.words_before(start)[-6:], *passage.hint.words])
        if is_announced or not condition_ends.isdisjoint(range(start - 3, start)):
            yield Finding(*code.span(), DIAGNOSIS, 0.8, "health: CIE-10 code")


def _taken_by_someone(passage: Passage, spans: list[tuple[int, int]], is_ill: bool) -> Iterator[Finding]:
    text, listed_until = passage.text, -1
    for start, end in spans:
        before = _clause_before(passage, start)
        nearest = next(
            (word for word in reversed(before[-6:]) if word in _CUES["takes"] or word in _CUES["shopping"]), ""
        )
        in_a_list = listed_until >= 0 and _LIST_LINK.fullmatch(text, listed_until, max(start, listed_until))
        nearby = passage.words_before(start, 120) + passage.words_after(end, 120)
        if nearest in _CUES["takes"] or in_a_list or _OWNED_AFTER.match(text, end):
            score = 0.85
        elif nearest or not _CUES["shopping"].isdisjoint(passage.words_after(end)[:6]):
            score = 0.2
        else:
            is_cared_for = not (_CUES["care"].isdisjoint(nearby) or _CUES["people"].isdisjoint(nearby))
            score = 0.5 if is_ill or is_cared_for else 0.3
        listed_until = end if score >= 0.5 else -1
        yield Finding(start, end, MEDICATION, score, "health: medicine")
