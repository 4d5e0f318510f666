"""Addresses: `cra 15 # 93-47 apto 502`, `mz 14 casa 22`, `km 5 vía La Calera`, `C/ Mayor 14, 3º B`.

The city stays. So does a street alone, since `la sede de la calle 80` is nobody's home.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import ADDRESS
from presidio_co.recognizers.addresses.countryside import countryside
from presidio_co.recognizers.addresses.dwellings import Found, dwelling, read_units
from presidio_co.recognizers.addresses.fields import field_after, value_end
from presidio_co.recognizers.addresses.patterns import COUNTRYSIDE, FIRST_WORDS, STREETS, UNITS, WITHOUT_A_STREET, WORDS
from presidio_co.recognizers.addresses.streets import before_postcodes, named_street, numbered_street
from presidio_co.recognizers.core.cascade import DEFAULT_THRESHOLD
from presidio_co.recognizers.core.passage import Finding, Passage
from presidio_co.recognizers.core.rule import Rule
from presidio_co.recognizers.core.triggers import shapes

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
        return [*_WITHOUT_A_WORD, *_BEFORE_A_POSTCODE, *shapes(" a# a"), *FIRST_WORDS - WORDS["other units"], *_LIVES]

    def find(self, passage: Passage) -> Iterator[Finding]:
        text, reached, last_end = passage.text, 0, -_NEAR
        key = passage.hint.key
        is_a_field = key and (not WORDS["fields"].isdisjoint(key) or (key[0] == "donde" and key[-1] in _LIVES))
        if is_a_field and (end := value_end(passage, 0, len(text))):
            yield Finding(0, end, ADDRESS, 0.8, "address: field")
            return
        unread_signs = text.count("#")
        for start, word_end in passage.spans_of(FIRST_WORDS):
            word = text[start:word_end]
            if start < reached or not (word in _NEED_NO_DIGIT or _DIGIT_SOON.match(text, word_end)):
                continue
            if word in WORDS["fields"]:
                yield from field_after(passage, word, word_end)
            elif found := _read(passage, word, start, word_end, start - last_end < _NEAR):
                end, score, form = found
                yield Finding(start, end, ADDRESS, score, f"address: {form}")
                if score >= DEFAULT_THRESHOLD:
                    reached = last_end = end
                    unread_signs -= text.count("#", start, end)
        for bare in WITHOUT_A_STREET.finditer(text) if unread_signs else ():
            yield Finding(bare.start(), read_units(text, bare.end())[0], ADDRESS, 0.6, "address: urban")
        if "99999" in passage.shape and _POSTCODE.search(passage.cased):
            yield from before_postcodes(passage)


def _read(passage: Passage, word: str, start: int, word_end: int, follows_one: bool) -> Found | None:
    return (
        (word in STREETS and numbered_street(passage, word, start))
        or (word in WORDS["named streets"] and named_street(passage, word, start))
        or (word in UNITS and dwelling(passage, start, follows_one))
        or (word in COUNTRYSIDE and countryside(passage, word, start, word_end, follows_one))
        or None
    )
