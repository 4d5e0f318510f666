"""Rural addresses: `km 5 vía …`, `vereda La Aurora`, `finca Villa Luz`."""

import re
from typing import Final

from presidio_co.recognizers.addresses import patterns
from presidio_co.recognizers.addresses.dwellings import Found, is_announced, read_units
from presidio_co.recognizers.addresses.patterns import WORDS
from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.folded import FoldedText

_NEAR_A_KILOMETRE: Final = WORDS["roads"] | WORDS["rural"] | WORDS["estates"]


def countryside(folded: FoldedText, word: str, start: int, word_end: int, follows_one: bool) -> Found | None:
    text = folded.text
    if word in WORDS["kilometres"]:
        if text[max(0, start - 2) : start].strip().isdigit() or not (found := patterns.KILOMETRE.match(text, start)):
            return None
        road = patterns.ROAD.match(text, found.end())
        door = patterns.DOOR_NUMBER.match(text, found.end())
        end = read_units(text, (door or road or found).end())[0]
        nearby = folded.words_before(start)[-5:] + folded.words_after(end)[:3]
        is_placed = road or door or follows_one or not _NEAR_A_KILOMETRE.isdisjoint(nearby)
        return end, 0.7 if is_placed or is_announced(folded, start) else 0.3, "road"
    if not (found := patterns.PLACE_NAME.match(text, word_end)):
        return None
    end = _proper_name_end(folded, found.end())
    is_proper = folded.cased[found.start("name")].isupper() or (
        bool(found["opener"]) and found["name"] in vocabulary.PLACES
    )
    is_near = follows_one or not WORDS["rural"].isdisjoint(folded.words_after(end)[:2])
    if word in WORDS["rural"] or is_near or (word in WORDS["farms"] and (is_proper or _has_a_farm_name(found))):
        return read_units(text, end)[0], 0.7, "rural"
    return None


def _has_a_farm_name(found: re.Match[str]) -> bool:
    last = found["name"].rpartition(" ")[2]
    return found["opener"].startswith(("villa", "san")) or (
        found["opener"].startswith(("el", "l")) and last in vocabulary.NAMES
    )


def _proper_name_end(folded: FoldedText, end: int) -> int:
    """A name goes on while its words have capitals, up to the town."""
    while (more := patterns.PLACE_NAME.match(folded.text, end)) and folded.text[end] == " ":
        last = folded.cased[more.start("name") : more.end()].rpartition(" ")[2]
        if not last.istitle() or more["name"].removeprefix("de ") in vocabulary.PLACES:
            break
        end = more.end()
    return end
