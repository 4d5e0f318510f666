"""Streets by number, as in Colombia, and by name, as in Spain."""

import re
from collections.abc import Iterator
from typing import Final

from presidio_co.entities import ADDRESS
from presidio_co.recognizers.addresses import patterns
from presidio_co.recognizers.addresses.dwellings import Found, is_announced, read_units
from presidio_co.recognizers.addresses.patterns import WORDS
from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.text.folding import words_of

_CAPITALISED_NAME: Final = re.compile(r"\b(?:[A-ZÁÉÍÓÚ]\w+ (?:de |del |de la )?){0,2}[A-ZÁÉÍÓÚ][^\W\dA-Z]+\Z")
_CLOSES: Final = re.compile(r" ?(?:[,.\n(]|\Z)")
_TOWN: Final = re.compile(r"\D{1,8}\d{5}\W{1,3}[A-ZÁÉÍÓÚ]")


def numbered_street(folded: FoldedText, word: str, start: int) -> Found | None:
    text, is_plain = folded.text, word in WORDS["streets"]
    found = patterns.URBAN.match(text, start)
    if found and not (found[0].isalnum() and text[found.end() : found.end() + 1].isalpha()):  # `C7K2M91XR` is a code.
        is_marked = "#" in found[0] or " n" in found[0] or ("-" in found[0] and len(word) > 1)
        if (
            is_plain
            or is_marked
            or (len(word) == 2 and word != "ca")
            or _opens_a_phrase(text, word, start)
            or is_announced(folded, start)
        ):
            return read_units(text, found.end())[0], 0.9, "urban"
    if not is_plain:
        found = patterns.CORNER.match(text, start)
        is_marked = found is not None and ("#" in found[0] or not WORDS["streets"].isdisjoint(words_of(found[0])))
        return (read_units(text, found.end())[0], 0.6, "corner") if found and is_marked else None
    if found := patterns.DOOR_NUMBER.match(text, start + len(word)):
        return read_units(text, found.end())[0], 0.8, "urban"
    if found := patterns.DICTATED.match(text, start):
        return read_units(text, found.end())[0], 0.7, "dictated"
    street, corner = patterns.STREET.match(text, start), patterns.CORNER.match(text, start)
    if corner and (street or "#" in corner[0] or word.startswith("av")):
        return read_units(text, corner.end())[0], 0.6, "corner"
    if street:
        end, units = read_units(text, street.end())
        return end, 0.6 if units or is_announced(folded, start) else 0.2, "street"
    return None


def _opens_a_phrase(text: str, word: str, start: int) -> bool:
    return word in ("k", "c") and (not start or text.endswith(("la ", "en ", "? ", ", ", ". ", ": ", "\n"), 0, start))


def named_street(folded: FoldedText, word: str, start: int) -> Found | None:
    text = folded.text
    if not (found := patterns.NAMED.match(text, start)):
        return None
    end = found.end()
    for _ in range(4):
        floor = patterns.FLOOR.match(text, end)
        end = read_units(text, floor.end() if floor else end)[0]
    name = [part for part in words_of(found["name"]) if part not in WORDS["openers"]]
    is_proper = any(map(str.isupper, folded.cased[slice(*found.span("name"))])) or not all(
        map(vocabulary.is_everyday_word, name)
    )
    is_marked = bool(found["sign"] or found["no_number"] or "/" in (found["mark"] or "") or end > found.end())
    if word in WORDS["surely named streets"]:
        is_address = is_proper or is_marked or (len(name) == 1 and word != "calle") or is_announced(folded, start)
    else:
        is_written_so = folded.cased[start].isupper() and (len(word) > 1 or found["mark"] == "#")
        is_written_so &= bool(found["comma"] or found["mark"] or _CLOSES.match(text, end))
        is_address = (is_marked or is_written_so or is_announced(folded, start)) and (is_proper or word == "c")
        is_address &= len(word) > 1 or bool(found["mark"])
    return (end, 0.7, "named street") if is_address else None


def before_postcodes(folded: FoldedText) -> Iterator[Finding]:
    for number in patterns.POSTAL.finditer(folded.text):
        street = _CAPITALISED_NAME.search(folded.cased, max(0, number.start() - 40), number.start())
        town = _TOWN.match(folded.cased, number.end())
        if street and town:
            yield Finding(street.start(), number.end(), ADDRESS, 0.6, "address: before a postcode")
