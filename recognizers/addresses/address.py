"""Addresses: `cra 15 # 93-47 apto 502`, `mz 14 casa 22`, `km 5 vía La Calera`, `C/ Mayor 14, 3º B`.

The city stays. So does a street alone, since `la sede de la calle 80` is nobody's home.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import ADDRESS
from presidio_co.recognizers.addresses.countryside import countryside
from presidio_co.recognizers.addresses.dwellings import Found, dwelling, read_units
from presidio_co.recognizers.addresses.english import ENGLISH_STREETS, english_addresses
from presidio_co.recognizers.addresses.fields import field_after, value_end
from presidio_co.recognizers.addresses.patterns import COUNTRYSIDE, FIRST_WORDS, STREETS, UNITS, WITHOUT_A_STREET, WORDS
from presidio_co.recognizers.addresses.streets import before_postcodes, named_street, numbered_street
from presidio_co.recognizers.engine.findings import DEFAULT_THRESHOLD, Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import shapes

_WITHOUT_A_WORD: Final = shapes(" # 9", "9#9", "9 #9")
_BEFORE_A_POSTCODE: Final = shapes(
    "9 99999 a", "9, 99999", "9. 99999", "9 - 99999", "a, 99999", "a - 99999", "/a 99999"
)
_NEED_NO_DIGIT: Final = WORDS["streets"] | COUNTRYSIDE | WORDS["fields"]
_DIGIT_SOON: Final = re.compile(r"[^\d\n]{0,60}(?:\d|s ?/ ?n)")
_POSTCODE: Final = re.compile(r"[0-5][0-9]{4}\W{1,3}[A-ZÁÉÍÓÚ]")
_LIVES: Final = frozenset({"vive", "vives"})
_NEAR: Final = 80


class AddressRecognizer(Rule):
    ENTITIES = (ADDRESS,)

    def triggers(self) -> Iterable[str]:
        # A unit that only continues an address, such as `local 204`, starts none.
        return [
            *_WITHOUT_A_WORD,
            *_BEFORE_A_POSTCODE,
            *shapes(" a# a"),
            *FIRST_WORDS - WORDS["other units"],
            *_LIVES,
            *ENGLISH_STREETS,
        ]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        text, reached, last_end = folded.text, 0, -_NEAR
        key = folded.hint.key
        is_a_field = key and (not WORDS["fields"].isdisjoint(key) or (key[0] == "donde" and key[-1] in _LIVES))
        if is_a_field and (end := value_end(folded, 0, len(text))):
            yield Finding(0, end, ADDRESS, 0.8, "address: field")
            return
        if folded.first_digit >= 0 and not ENGLISH_STREETS.isdisjoint(folded.words):
            yield from english_addresses(folded)
        unread_signs = text.count("#")
        for start, word_end in folded.spans_of(FIRST_WORDS):
            word = text[start:word_end]
            if start < reached or not (word in _NEED_NO_DIGIT or _DIGIT_SOON.match(text, word_end)):
                continue
            if word in WORDS["fields"]:
                yield from field_after(folded, word, word_end)
            elif found := _read(folded, word, start, word_end, start - last_end < _NEAR):
                end, score, form = found
                yield Finding(start, end, ADDRESS, score, f"address: {form}")
                if score >= DEFAULT_THRESHOLD:
                    reached = last_end = end
                    unread_signs -= text.count("#", start, end)
        for bare in WITHOUT_A_STREET.finditer(text) if unread_signs else ():
            yield Finding(bare.start(), read_units(text, bare.end())[0], ADDRESS, 0.6, "address: urban")
        if "99999" in folded.shape and _POSTCODE.search(folded.cased):
            yield from before_postcodes(folded)


def _read(folded: FoldedText, word: str, start: int, word_end: int, follows_one: bool) -> Found | None:
    return (
        (word in STREETS and numbered_street(folded, word, start))
        or (word in WORDS["named streets"] and named_street(folded, word, start))
        or (word in UNITS and dwelling(folded, start, follows_one))
        or (word in COUNTRYSIDE and countryside(folded, word, start, word_end, follows_one))
        or None
    )
