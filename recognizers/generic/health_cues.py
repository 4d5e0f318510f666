"""Whether a condition or a medicine is said of a person, or is a topic or a product."""

import re
from typing import Final

from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import sections
from presidio_co.text.folding import words_of

CUES: Final = sections("health_cues")

SURE: Final = 0.85
LIKELY: Final = 0.5
DOUBTFUL: Final = 0.3
UNLIKELY: Final = 0.2

_CLAUSE_END: Final = re.compile(r"[.?!\n]")
_OWNED_AFTER: Final = re.compile(
    r"[^.?!\n]{0,25}?\b(?:(?:que|q) (?:me|le|yo|tomo|toma|uso|usa)|(?:de|para|pa) mi|mi[ao]|me (?:cae|da|dio|tiene))\b"
)


def _clause_before(folded: FoldedText, start: int) -> list[str]:
    clause = _CLAUSE_END.split(folded.text[max(0, start - 70) : start].rstrip(" :\n."))[-1]
    return words_of(clause) or [*folded.hint.key, *folded.hint.question[-6:]]


def _nearest(words: list[str], personal: str, impersonal: str) -> str:
    """The section of the last cue among these words."""
    for word in reversed(words):
        for section in (personal, impersonal):
            if word in CUES[section]:
                return section
    return ""


def score_of_condition(folded: FoldedText, start: int, end: int, is_qualified: bool) -> float:
    text, before = folded.text, _clause_before(folded, start)
    nearest = _nearest(before[-5:], "has", "topics")
    if text[start:end] in CUES["ambiguous"] and CUES["has"].isdisjoint(before[-3:]):
        is_someones = before[-1:] in (["la"], ["por"], ["con"]) and not CUES["people"].isdisjoint(before)
        return LIKELY if is_qualified or (is_someones and before[-2:-1] != ["que"]) else UNLIKELY
    is_plural = text[end - 1] == "s" and not text.endswith(("is", "etes"), 0, end)
    is_tested_positive = "positiv" in text[max(0, start - 60) : end + 40]
    has_it = before[-1:] == ["con"] and before[-2:-1] not in (["personas"], ["pacientes"], ["gente"])
    if nearest == "has" or has_it or is_tested_positive or _OWNED_AFTER.match(text, end):
        return SURE
    if nearest or (is_plural and before[-1:] == ["para"]):
        return UNLIKELY
    nearby = before + folded.words_after(end)
    is_shopping = not CUES["shopping"].isdisjoint(nearby) and CUES["people"].isdisjoint(before)
    return DOUBTFUL if is_shopping and before[-1:] != ["por"] else LIKELY


def score_of_medicine(folded: FoldedText, start: int, end: int, is_ill: bool) -> float:
    before = _clause_before(folded, start)
    nearest = _nearest(before[-6:], "takes", "shopping")
    is_on_it = "con" in before[-2:] and not CUES["being on it"].isdisjoint(before[-6:])
    if nearest == "takes" or is_on_it or _OWNED_AFTER.match(folded.text, end):
        return SURE
    if nearest or not CUES["shopping"].isdisjoint(folded.words_after(end)[:6]):
        return UNLIKELY
    nearby = folded.words_before(start, 120) + folded.words_after(end, 120)
    is_personal = before[-1:] == ["con"] or not CUES["people"].isdisjoint(nearby)
    is_treated = is_personal and not CUES["care"].isdisjoint(nearby)
    is_prescribed = folded.text[start:end] not in CUES["over the counter"] and CUES["shopping"].isdisjoint(nearby)
    return LIKELY if is_ill or is_treated or (is_prescribed and is_personal) else DOUBTFUL
