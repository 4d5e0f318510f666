"""Homes within a building or an estate: `torre 4 apto 1203`, `mz 14 casa 22`."""

from presidio_co.recognizers.addresses import patterns
from presidio_co.recognizers.addresses.patterns import WORDS
from presidio_co.recognizers.engine.folded import FoldedText

Found = tuple[int, float, str]
"""Where an address ends, its score and its form."""


def is_announced(folded: FoldedText, start: int) -> bool:
    cues = WORDS["cues"]
    return folded.mentions(cues) and not cues.isdisjoint([*folded.words_before(start)[-4:], *folded.hint.words])


def read_units(text: str, end: int) -> tuple[int, list[str]]:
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


def dwelling(folded: FoldedText, start: int, follows_one: bool) -> Found | None:
    end, units = read_units(folded.text, start)
    if not units:
        return None
    in_a_group = not WORDS["groups"].isdisjoint(units)
    has_a_home = not WORDS["dwellings"].isdisjoint(units)
    is_abbreviated = len(units[0]) < 3 and units[0] not in ("mz", "ap")
    if len(set(units)) > 1 and (
        ((in_a_group or units[:2] == ["casa", "etapa"]) and has_a_home) or units[0].startswith("mz")
    ):
        return end, 0.8, "dwelling"
    if is_abbreviated:
        return None
    is_flat = any(unit.startswith("ap") for unit in units) and sum(map(str.isdigit, folded.text[start:end])) > 2
    is_placed = is_announced(folded, start) or not WORDS["complexes"].isdisjoint(folded.words_before(start)[-6:])
    if is_flat or follows_one or (is_placed and (has_a_home or in_a_group)):
        return end, 0.5, "dwelling"
    return (end, 0.2, "dwelling") if has_a_home else None
