"""A cédula that nothing announces: `Ana Ruiz 52.123.456`, `la mía es 1.020.345.678`.

It is spelled like a price, so it needs an owner. Without one it is reported as a doubt and stays.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import CO_CEDULA
from presidio_co.recognizers.engine import labels, vocabulary
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import CLAIMED, CLAIMED_NAME, FoldedText
from presidio_co.recognizers.engine.lexicon import sections
from presidio_co.recognizers.engine.numbers import Number
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import number_of
from presidio_co.text.folding import words_of

_SHAPE: Final = re.compile(r"(?:1[.,' ][0-2]\d\d|[1-9]\d?)[.,' ]\d{3}[.,' ]\d{3}")
_OWNED: Final = re.compile(
    r"\b(?:(?:la|el) (?:mi[ao]|suy[ao]|tuy[ao]|de (?:el|ella|mi \w+|\1+))|mis? (?:numero|datos?)|soy|titular)"
    r"(?: (?:es|era|seria|son))?\W{1,3}\Z".replace(r"\1", CLAIMED_NAME)
)
_OWNED_AFTER: Final = re.compile(r"\W{1,3}(?:es[ae]? ){1,2}(?:la mia|el mio|mi numero|la de)\b")
_FEMININE: Final = re.compile(r"\b(?:la|esa|esta|id|misma|soy (?:el|la) de):? \Z")
_LOOKED_UP: Final = re.compile(r"\b(?:la|el|con|es|id|numero|consulte|busque|mire|revise):? \Z")
_ISSUED_IN: Final = re.compile(r",? (?:expedida|exp\b|de (?P<place>[a-z]+))")
_WORD = rf"(?P<word>[a-z]+|[{CLAIMED}{CLAIMED_NAME}])"
_BEFORE: Final = re.compile(rf"(?:(?P<earlier>[a-z]+) (?!con\b|es\b))?{_WORD}(?: con| es)?[ ,:;(/|\n-]{{1,4}}\Z")
_AFTER: Final = re.compile(rf"[ ,:;)/|\n-]{{1,4}}(?:de |a nombre de |soy )?{_WORD}")
_BESIDE_A_CLAIM: Final = re.compile(rf"{CLAIMED} [yo] \Z")
_LOGIN: Final = re.compile(r"\W{1,3}(?:y )?(?:la |mi )?(?:clave|contrasena|pin)\b")
_SENTENCE_END: Final = re.compile(rf"[.?!] |\n|{CLAIMED}(?!{CLAIMED}|,? sino )")
"""A cue that already has its number announces no other, unless that one is corrected."""
_NAMES_OF_IT: Final = frozenset({"cedula", "cc", "documento", "identificacion"})
_IDENTIFYING: Final = sections("number_cues")["identifying"]
_NEXT_AMOUNT: Final = re.compile(r"[ ,;]{1,3}[a-z ]{3,20}[ :$]{1,3}\d")
_NUMBER_KEYS: Final = frozenset({"id", "numero", "number", "num", "no", "nro", "tercero"})


class DottedCedulaRecognizer(Rule):
    COUNTRY_CODE = "co"
    ENTITIES = (CO_CEDULA,)

    def triggers(self) -> Iterable[str]:
        return number_of(7, 10)

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        is_a_persons_field = labels.is_a_persons_key(folded.hint.key)
        for number in folded.numbers:
            is_an_amount = number.is_round or (number.is_business and number.label.kind != labels.REFERENCE)
            if is_a_persons_field and _SHAPE.fullmatch(number.text) and folded.is_only(number.start, number.end):
                if not (number.digits.endswith("0000") or "$" in folded.text):
                    yield Finding(number.start, number.end, CO_CEDULA, 0.7, "cedula: under a person's key")
            elif len(number.digits) > 6 and not is_an_amount and _SHAPE.fullmatch(number.text):
                score, reason = _score(folded, number)
                yield Finding(number.start, number.end, CO_CEDULA, score, f"cedula: {reason}")


def _score(folded: FoldedText, number: Number) -> tuple[float, str]:
    text, start, end, digits = folded.text, number.start, number.end, number.digits
    if _OWNED.search(text, max(0, start - 50), start) or _OWNED_AFTER.match(text, end):
        return 0.7, "someone's own"
    # No shop charges over a thousand million to the peso, but it may charge 1.284.650.
    ends_like_a_price = digits.endswith("00" if len(digits) == 7 else ("500", "900"))
    is_priced = number.label.kind == labels.MONEY or _is_priced_after(folded, end)
    is_priced &= number.label.direct or not text.endswith(" la ", 0, start)
    if len(digits) < 10 and (is_priced or ends_like_a_price):
        return 0.1, "shape only"
    if _is_spoken_of(folded, number):
        return 0.5, "spoken of as one"
    if _identifies_someone(folded, number):
        return 0.5, "identifies someone"
    if number.is_business:
        return 0.1, "shape only"
    before, after = _BEFORE.search(text, max(0, start - 40), start), _AFTER.match(text, end)
    words = [neighbour["word"] for neighbour in (before, after) if neighbour]
    is_a_full_name = before and before["earlier"] in vocabulary.SURE_NAMES and before["word"] in vocabulary.NAMES
    if is_a_full_name or any(word == CLAIMED_NAME or word in vocabulary.SURE_NAMES for word in words):
        return 0.7, "beside a name"
    issued = _ISSUED_IN.match(text, end)
    is_beside_data = (
        CLAIMED in words or _BESIDE_A_CLAIM.search(text, max(0, start - 4), start) or _LOGIN.match(text, end)
    )
    is_among_data = is_beside_data and not digits.endswith(("00", "50") if len(digits) == 7 else "00")
    if is_among_data or (issued and (not issued["place"] or issued["place"] in vocabulary.PLACES)):
        return 0.5, "among personal data"
    return (0.1 if folded.reads_as_an_amount(number) else 0.3), "shape only"


def _is_priced_after(folded: FoldedText, end: int) -> bool:
    """In `13.842.770 cuota 315.600` the word is the next number's."""
    is_named = not labels.MONEY_WORDS.isdisjoint(folded.words_after(end, 12)[:2])
    return is_named and not _NEXT_AMOUNT.match(folded.text, end)


def _identifies_someone(folded: FoldedText, number: Number) -> bool:
    """`soy asociado …`, `para los puntos …`: a number to the peso, where people give their cédula."""
    before = folded.words_before(number.start)[-5:]
    if number.digits.endswith("00") or folded.reads_as_an_amount(number):
        return False
    if labels.is_a_persons_key(before[-1:]) or before[-1:] == ["mi"]:
        return True
    if len(number.digits) == 10:  # No invoice or order is numbered in thousands of millions.
        return number.label.kind == labels.REFERENCE or not _IDENTIFYING.isdisjoint(before)
    is_money = number.is_business or not labels.MONEY_WORDS.isdisjoint(before)
    return not (is_money or number.digits.endswith("0") or _IDENTIFYING.isdisjoint(before))


def _is_spoken_of(folded: FoldedText, number: Number) -> bool:
    """`la cédula para la factura es …`, `a la 39.782.415`, or the value of a key such as `numero`."""
    text, start = folded.text, number.start
    key = folded.hint.key
    if key and (key[-1] in _NUMBER_KEYS or key[0] == "id"):
        return True
    if (_LOOKED_UP if len(number.digits) == 10 else _FEMININE).search(text, max(0, start - 20), start):
        return True
    sentence = _SENTENCE_END.split(text[max(0, start - 100) : start])[-1]
    is_in_the_sentence = not _NAMES_OF_IT.isdisjoint(words_of(sentence)) and len(number.digits) > 7
    return is_in_the_sentence or "cedula" in folded.words_after(number.end, 40)
