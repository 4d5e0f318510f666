"""Addresses: `cra 15 # 93-47 apto 502`, `mz 14 casa 22`, `km 5 vía La Calera`, `C/ Mayor 14, 3º B`.

The city stays. So does a street alone, since `la sede de la calle 80` is nobody's home.
"""

import re
from collections.abc import Iterable, Iterator

from presidio_co.entities import ADDRESS
from presidio_co.recognizers import address_patterns as patterns
from presidio_co.recognizers import vocabulary
from presidio_co.recognizers.address_patterns import WORDS
from presidio_co.recognizers.passage import Finding, Passage
from presidio_co.recognizers.rule import Rule
from presidio_co.recognizers.triggers import shapes
from presidio_co.text.folding import words_of

_STREETS = WORDS["streets"] | WORDS["short streets"]
_UNITS = WORDS["dwellings"] | WORDS["groups"] | WORDS["other units"]
_COUNTRYSIDE = WORDS["rural"] | WORDS["estates"] | WORDS["kilometres"]
_FIRST_WORDS = _STREETS | WORDS["named streets"] | _UNITS | _COUNTRYSIDE | WORDS["fields"]
_NEED_NO_DIGIT = WORDS["streets"] | _COUNTRYSIDE | WORDS["fields"]
_DIGIT_SOON = re.compile(r"[^\d\n]{0,60}(?:\d|s ?/ ?n)")
_FIELD_VALUE = re.compile(r"(?: (?:de|del|para) [a-z]{4,15}| [a-z]{4,12})?\*? ?:\*?\s{0,3}([^\n\0|;:]{4,100})(:?)")
_NO_ADDRESS = re.compile(r"\$|@|\d[.,']\d{3}|\d{6}|\d ?(?:mil|k)\b|^\W*\d+\W*$|http|www")
_CITY_AFTER = re.compile(r"[ ,(-]{1,3}(?:en )?([a-z]+(?: [a-z]+){0,3})\W{0,3}\Z")
_CAPITALISED_NAME = re.compile(r"\b(?:[A-ZÁÉÍÓÚ]\w+ (?:de |del |de la )?){0,2}[A-ZÁÉÍÓÚ][^\W\dA-Z]+\Z")
_POSTCODE = re.compile(r"\d{5}\W{1,3}[A-ZÁÉÍÓÚ]")
_TOWN = re.compile(r"\D{1,8}\d{5}\W{1,3}[A-ZÁÉÍÓÚ]")
_NEAR = 80

Found = tuple[int, float, str]
"""Where an address ends, its score and its rule."""


class AddressRecognizer(Rule):
    ENTITIES = (ADDRESS,)

    def triggers(self) -> Iterable[str]:
        # A unit that only continues an address, such as `local 204`, starts none.
        return [
            *shapes("9 # 9", "9#9", "9 #9", "a # 99-", "9 99999 a", ", 99999", ". 99999", "- 99999", "/a 99999"),
            *_FIRST_WORDS - (WORDS["other units"] - WORDS["estates"]) - {"sector"},
        ]

    def find(self, passage: Passage) -> Iterator[Finding]:
        text, reached, last_end = passage.text, 0, -_NEAR
        if not WORDS["fields"].isdisjoint(passage.hint.key) and (end := _value_end(passage, 0, len(text))):
            yield Finding(0, end, ADDRESS, 0.8, "address: field")
            return
        if _POSTCODE.search(passage.cased):
            yield from _before_postcodes(passage)
        if "#" in text:
            for bare in patterns.WITHOUT_A_STREET.finditer(text):
                yield Finding(bare.start(), _units(text, bare.end())[0], ADDRESS, 0.6, "address: urban")
        for start, word_end in passage.spans_of(_FIRST_WORDS):
            word = text[start:word_end]
            if start < reached or not (word in _NEED_NO_DIGIT or _DIGIT_SOON.match(text, word_end)):
                continue
            if word in WORDS["fields"]:
                yield from _field(passage, word, word_end)
            elif found := _read(passage, word, start, word_end, follows_one=start - last_end < _NEAR):
                end, score, rule = found
                yield Finding(start, end, ADDRESS, score, f"address: {rule}")
                if score >= 0.4:
                    reached = last_end = end


def _read(passage: Passage, word: str, start: int, word_end: int, follows_one: bool) -> Found | None:
    return (
        (word in _STREETS and _numbered_street(passage, word, start))
        or (word in WORDS["named streets"] and _named_street(passage, word, start))
        or (word in _UNITS and _dwelling(passage, start, follows_one))
        or (word in _COUNTRYSIDE and _countryside(passage, word, start, word_end, follows_one))
        or None
    )


def _is_announced(passage: Passage, start: int) -> bool:
    return not WORDS["cues"].isdisjoint([*passage.words_before(start)[-4:], *passage.hint.words])


def _units(text: str, end: int) -> tuple[int, list[str]]:
    """Reads on over `torre 4 apto 1203`."""
    units: list[str] = []
    while (
        len(units) < 8
        and (link := patterns.UNIT_LINK.match(text, end))
        and (unit := patterns.UNIT.match(text, link.end()))
    ):
        end = unit.end()
        units.append(unit["unit"] or "piso")
    return end, units


def _numbered_street(passage: Passage, word: str, start: int) -> Found | None:
    text, is_plain = passage.text, word in WORDS["streets"]
    if found := patterns.URBAN.match(text, start):
        is_marked = "#" in found[0] or " n" in found[0] or ("-" in found[0] and len(word) > 1)
        if (
            is_plain
            or is_marked
            or (len(word) == 2 and word != "ca")
            or _opens_a_phrase(text, word, start)
            or _is_announced(passage, start)
        ):
            return _units(text, found.end())[0], 0.9, "urban"
    if not is_plain:
        found = patterns.CORNER.match(text, start)
        is_marked = found is not None and ("#" in found[0] or not WORDS["streets"].isdisjoint(words_of(found[0])))
        return (_units(text, found.end())[0], 0.6, "corner") if found and is_marked else None
    if found := patterns.DOOR_NUMBER.match(text, start + len(word)):
        return _units(text, found.end())[0], 0.8, "urban"
    if found := patterns.DICTATED.match(text, start):
        return _units(text, found.end())[0], 0.7, "dictated"
    street, corner = patterns.STREET.match(text, start), patterns.CORNER.match(text, start)
    if corner and (street or "#" in corner[0] or word.startswith("av")):
        return _units(text, corner.end())[0], 0.6, "corner"
    if street:
        end, units = _units(text, street.end())
        return end, 0.6 if units or _is_announced(passage, start) else 0.2, "street"
    return None


def _opens_a_phrase(text: str, word: str, start: int) -> bool:
    return word in ("k", "c") and (not start or text.endswith(("la ", "? ", ", ", ". ", ": ", "\n"), 0, start))


def _named_street(passage: Passage, word: str, start: int) -> Found | None:
    text = passage.text
    if not (found := patterns.NAMED.match(text, start)):
        return None
    end = found.end()
    for _ in range(4):
        floor = patterns.FLOOR.match(text, end)
        end = _units(text, floor.end() if floor else end)[0]
    name = [part for part in words_of(found["name"]) if part not in WORDS["openers"]]
    is_proper = any(map(str.isupper, passage.cased[slice(*found.span("name"))])) or not all(
        map(vocabulary.is_everyday_word, name)
    )
    is_marked = bool(found["sign"] or found["no_number"] or "/" in (found["mark"] or "") or end > found.end())
    if word in WORDS["surely named streets"]:
        is_address = is_proper or is_marked or (len(name) == 1 and word != "calle") or _is_announced(passage, start)
    else:
        is_written_so = passage.cased[start].isupper() and bool(found["comma"] or found["mark"]) and len(word) > 1
        is_address = (is_marked or is_written_so or _is_announced(passage, start)) and (is_proper or word == "c")
        is_address &= len(word) > 1 or bool(found["mark"])
    return (end, 0.7, "named street") if is_address else None


def _before_postcodes(passage: Passage) -> Iterator[Finding]:
    for number in patterns.POSTAL.finditer(passage.text):
        street = _CAPITALISED_NAME.search(passage.cased, max(0, number.start() - 40), number.start())
        town = _TOWN.match(passage.cased, number.end())
        if street and town:
            yield Finding(street.start(), number.end(), ADDRESS, 0.6, "address: before a postcode")


def _dwelling(passage: Passage, start: int, follows_one: bool) -> Found | None:
    end, units = _units(passage.text, start)
    if not units:
        return None
    in_a_group = not WORDS["groups"].isdisjoint(units)
    has_a_home = not WORDS["dwellings"].isdisjoint(units)
    is_abbreviated = len(units[0]) < 3 and units[0] not in ("mz", "ap")
    if len(set(units)) > 1 and ((in_a_group and has_a_home) or units[0].startswith("mz")):
        return end, 0.8, "dwelling"
    if is_abbreviated:
        return None
    is_flat = any(unit.startswith("ap") for unit in units) and sum(map(str.isdigit, passage.text[start:end])) > 2
    is_placed = _is_announced(passage, start) or not WORDS["complexes"].isdisjoint(passage.words_before(start)[-6:])
    if is_flat or follows_one or (is_placed and (has_a_home or in_a_group)):
        return end, 0.5, "dwelling"
    return (end, 0.2, "dwelling") if has_a_home else None


def _countryside(passage: Passage, word: str, start: int, word_end: int, follows_one: bool) -> Found | None:
    text = passage.text
    if word in WORDS["kilometres"]:
        if text[max(0, start - 2) : start].strip().isdigit() or not (found := patterns.KILOMETRE.match(text, start)):
            return None
        road = patterns.ROAD.match(text, found.end())
        door = patterns.DOOR_NUMBER.match(text, found.end())
        end = _units(text, (door or road or found).end())[0]
        nearby = passage.words_before(start)[-5:] + passage.words_after(end)[:3]
        is_placed = (
            road or door or follows_one or not (WORDS["roads"] | WORDS["rural"] | WORDS["estates"]).isdisjoint(nearby)
        )
        return end, 0.7 if is_placed or _is_announced(passage, start) else 0.3, "road"
    if not (found := patterns.PLACE_NAME.match(text, word_end)):
        return None
    end = _proper_name_end(passage, found.end())
    is_proper = passage.cased[found.start("name")].isupper() or (
        bool(found["opener"]) and found["name"] in vocabulary.PLACES
    )
    is_near = follows_one or not WORDS["rural"].isdisjoint(passage.words_after(end)[:2])
    if word in WORDS["rural"] or is_near or (word in WORDS["farms"] and (is_proper or _has_a_farm_name(found))):
        return _units(text, end)[0], 0.7, "rural"
    return None


def _has_a_farm_name(found: re.Match[str]) -> bool:
    last = found["name"].rpartition(" ")[2]
    return found["opener"].startswith(("villa", "san")) or (
        found["opener"].startswith(("el", "l")) and last in vocabulary.NAMES
    )


def _proper_name_end(passage: Passage, end: int) -> int:
    """A name goes on while its words have capitals, up to the town."""
    while (more := patterns.PLACE_NAME.match(passage.text, end)) and passage.text[end] == " ":
        last = passage.cased[more.start("name") : more.end()].rpartition(" ")[2]
        if not last.istitle() or more["name"].removeprefix("de ") in vocabulary.PLACES:
            break
        end = more.end()
    return end


def _field(passage: Passage, word: str, word_end: int) -> Iterator[Finding]:
    """`Dirección: …` where no shape fits. In Colombia a `domicilio` is also a delivery, with its price."""
    text = passage.text
    if not (value := _FIELD_VALUE.match(text, word_end)):
        return
    start, end = value.span(1)
    end = text.rfind(" ", start, end) if value[2] else end  # The last word names the next field.
    is_read_elsewhere = patterns.URBAN.match(text, start) or patterns.DICTATED.match(text, start)
    has_a_part = any(map(str.isdigit, value[1])) or not _FIRST_WORDS.isdisjoint(words_of(value[1]))
    is_delivery = word == "domicilio" and not passage.cased[start].isupper()
    if has_a_part and not (is_read_elsewhere or is_delivery) and (last := _value_end(passage, start, end)):
        yield Finding(start, last, ADDRESS, 0.6, "address: field")


def _value_end(passage: Passage, start: int, end: int) -> int | None:
    """The end of a field's value, without the city. None if it is no address."""
    value = passage.text[start:end].rstrip(" .,\n")
    if len(value) > 200 or not words_of(value) or _NO_ADDRESS.search(value) or value in vocabulary.TOWNS:
        return None
    if not passage.is_unclaimed(start, end) or not (" " in value or any(map(str.isdigit, value))):
        return None
    for position in range(len(value)):
        city = _CITY_AFTER.match(value, position)
        if city and city[1] in vocabulary.PLACES and (value[position] != " " or value[position - 1].isdigit()):
            return start + position
    return start + len(value)
