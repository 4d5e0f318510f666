"""Origin, beliefs, union, sexual life and being a victim, said of a person: `soy wayuu`, not `mochila wayuu`."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import SENSITIVE_TRAIT
from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import CLAIMED_NAME, FoldedText
from presidio_co.recognizers.engine.lexicon import any_of, sections
from presidio_co.recognizers.engine.phrases import Phrases
from presidio_co.recognizers.engine.rule import Rule

_WORDS: Final = sections("trait_words")


def _inflected(terms: frozenset[str]) -> frozenset[str]:
    words = {term for term in terms if term.isalpha() and len(term) > 3}
    words |= {word[:-1] + "a" for word in words if word.endswith("o")}
    return terms.union(words, [word + "s" for word in words])


_SURE: Final = _inflected(_WORDS["traits"])
_AMBIGUOUS: Final = _inflected(_WORDS["ambiguous"])
_TERMS: Final = Phrases(_SURE | _AMBIGUOUS | _WORDS["proper"])
_MEMBERSHIP: Final = frozenset(
    {"afiliado", "afiliada", "afilie", "afilio", "pertenezco", "sindicato", "directivo", "delegado"}
)
_FIELD: Final = re.compile(rf"\b{any_of(_WORDS['fields'])}\b")
_FIELD_WORDS: Final = frozenset(max(field.split(), key=len) for field in _WORDS["fields"])
_WORD_OR_SIGN: Final = re.compile(rf"[a-z]+|{CLAIMED_NAME}+|[.,?!\n]")
_QUALIFIERS: Final = re.compile(rf"(?: {any_of(_WORDS['qualifiers'])}\b){{0,2}}")
_CLAUSE_ENDS: Final = re.compile(
    r" *(?:[^\w ]|\Z)| (?:y|pero|porque|de toda|toda|desde|como|del|reconocida|registrada|and|but|no|me|mi|que)\b"
)
_REACH: Final = 70


class TraitRecognizer(Rule):
    ENTITIES = (SENSITIVE_TRAIT,)

    def triggers(self) -> Iterable[str]:
        return _TERMS.anchors | _MEMBERSHIP | _FIELD_WORDS

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        hint = folded.hint
        if hint.key and _FIELD.search(" ".join(hint.key)):
            for start, end in folded.whole_value():
                if not folded.text[start:end].isdigit():
                    yield Finding(start, end, SENSITIVE_TRAIT, 0.8, "trait: field")
        is_asked = bool(hint.question) and bool(_FIELD.search(" ".join(hint.question)))
        unions = frozenset([word for word in folded.words if word.startswith("sintra")])
        previous_end = -1
        for start, end in sorted([*_TERMS.find(folded), *(folded.spans_of(unions) if unions else ())]):
            follows_one = previous_end >= 0 and folded.text[previous_end:start] in (" ", ", ", " y ", " e ", " and ")
            if (follows_one or _is_meant(folded, start, end)) and (
                span := _said_of_a_person(folded, start, end, follows_one or is_asked)
            ):
                previous_end = span[1]
                yield Finding(*span, SENSITIVE_TRAIT, 0.7, "trait: said of a person")


def _is_meant(folded: FoldedText, start: int, end: int) -> bool:
    """`soy Cristiano Mejía` gives a name, and `soy víctima de un cobro` a complaint."""
    term, has_a_capital = folded.text[start:end], folded.cased[start].isupper()
    if term in _WORDS["proper"]:
        return has_a_capital
    if term in _AMBIGUOUS:
        is_a_name = has_a_capital and (term in vocabulary.NAMES or term in vocabulary.PLACES)
        return not is_a_name and bool(_CLAUSE_ENDS.match(folded.text, end))
    if term not in vocabulary.NAMES:
        return True
    return term != "christian" and vocabulary.SURNAMES.isdisjoint(folded.words_after(end, 20)[:1])


def _said_of_a_person(folded: FoldedText, start: int, end: int, is_expected: bool) -> tuple[int, int] | None:
    """Reads back from the term to its cue. The span takes in titles, as in `pueblo wayuu`."""
    text = folded.text
    qualifiers = _QUALIFIERS.match(text, end)
    end = qualifiers.end() if qualifiers else end
    before = list(_WORD_OR_SIGN.finditer(text, max(0, start - _REACH), start))
    while before:
        piece = before.pop()
        word = piece[0]
        if word in _WORDS["titles"]:
            start = piece.start()
        if word in _WORDS["cues"] or (word in _FIELD_WORDS and text.startswith(":", piece.end())):
            return start, end
        if word in _WORDS["verbs"]:
            return (start, end) if is_expected or _ends_in_a_person([each[0] for each in before]) else None
        if word not in _WORDS["titles"] and word not in _WORDS["fillers"]:
            break
    return (start, end) if is_expected else None


def _ends_in_a_person(words: list[str]) -> bool:
    subject = [word for word in words if word not in ("no", "tambien", "ya", "si")][-1:]
    if subject in (["que"], ["q"], ["porque"]):  # `mi hijo me contó que es…`
        subject = [word for word in words if word != "el"]
    return any(word in _WORDS["people"] or word in vocabulary.SURE_NAMES or word[0] == CLAIMED_NAME for word in subject)
