"""The value of a field or a key that holds an address, whatever its form."""

import re
from collections.abc import Iterator
from typing import Final

from presidio_co.entities import ADDRESS
from presidio_co.recognizers.addresses import patterns
from presidio_co.recognizers.addresses.patterns import FIRST_WORDS
from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.text.folding import words_of

_FIELD_VALUE: Final = re.compile(
    r"(?: (?:de|del|para) [a-z]{4,15}| [a-z]{4,12})?\*? ?:\*?\s{0,3}([^\n\0|;:]{4,100})(:?)"
)
_NO_ADDRESS: Final = re.compile(r"\$|@|\d[.,']\d{3}|\d{6}|\d ?(?:mil|k)\b|^\W*\d+\W*$|http|www")
_CITY_AFTER: Final = re.compile(r"[ ,(-]{1,3}(?:en )?([a-z]+(?: [a-z]+){0,3})\W{0,3}\Z")


def field_after(folded: FoldedText, word: str, word_end: int) -> Iterator[Finding]:
    """`Dirección: …` where no shape fits. In Colombia a `domicilio` is also a delivery, with its price."""
    text = folded.text
    if not (value := _FIELD_VALUE.match(text, word_end)):
        return
    start, end = value.span(1)
    end = text.rfind(" ", start, end) if value[2] else end  # The last word names the next field.
    is_read_elsewhere = patterns.URBAN.match(text, start) or patterns.DICTATED.match(text, start)
    has_a_part = any(map(str.isdigit, value[1])) or not FIRST_WORDS.isdisjoint(words_of(value[1]))
    is_delivery = word == "domicilio" and not folded.cased[start].isupper()
    if has_a_part and not (is_read_elsewhere or is_delivery) and (last := value_end(folded, start, end)):
        yield Finding(start, last, ADDRESS, 0.6, "address: field")


def value_end(folded: FoldedText, start: int, end: int) -> int | None:
    """The end of a field's value, without the city. None if it is no address."""
    value = folded.text[start:end].rstrip(" .,\n")
    if len(value) > 200 or not words_of(value) or _NO_ADDRESS.search(value) or value in vocabulary.TOWNS:
        return None
    if not folded.is_unclaimed(start, end) or not (" " in value or any(map(str.isdigit, value))):
        return None
    for position in range(len(value)):
        city = _CITY_AFTER.match(value, position)
        if city and city[1] in vocabulary.PLACES and (value[position] != " " or value[position - 1].isdigit()):
            return start + position
    return start + len(value)
