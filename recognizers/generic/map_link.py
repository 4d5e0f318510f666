"""Map links and coordinates, which give a home away as well as its address does."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import ADDRESS
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import shapes

_SERVICES: Final = frozenset({"maps", "waze", "openstreetmap", "geo"})
_LINK: Final = re.compile(
    r"""(?<![\w./-]) (?:https?://)? (?:www\.)?
        (?: maps\.app\.goo\.gl/ | goo\.gl/maps/ | google\.[a-z.]{2,6}/maps[/?] | maps\.(?:google|apple)\.[a-z.]{2,6}[/?]
          | (?:ul\.)?waze\.com/ | openstreetmap\.org/ | geo:(?=-?\d) )
        [^\s\0"<>]{0,2000} [^\s\0"<>.,;:)!?]""",
    re.VERBOSE,
)
_KEYS: Final = frozenset({"lat", "latitud", "latitude", "lng", "lon", "longitude"})
_VAGUE_KEYS: Final = frozenset({"longitud", "coordenadas", "coordinates", "coords", "location", "ubicacion", "gps"})
"""`longitud` is also a length, so under these a degree has four decimals or more."""
_DEGREE: Final = re.compile(r"-?\d{1,3}[.,](\d{2,17})")
_DECIMALS: Final = re.compile(r"\.\d{4}")
_DEGREES = r"""\d{1,3}\# [ ]? \d\d?' [ ]? [\d.]{1,8} ["']{1,2} [ ]?"""  # Folding turns ° into #.
_COORDINATES: Final = re.compile(
    rf"""(?<![\w.]) -?\d{{1,2}}\.\d{{4,16}} (?: \#?[ ]?[ns] )? (?: [ ]?[,;][ ]? | [ ] | %2c )
            -?\d{{1,3}}\.\d{{4,16}} (?!\d) (?: \#?[ ]?[eow](?![a-z]|[ ][a-z]) )?
      | (?<!\d) {_DEGREES} [ns] [ ,]{{1,2}} {_DEGREES} [eow]""",
    re.VERBOSE,
)


def holds_coordinates(key: list[str]) -> bool:
    return not (_KEYS.isdisjoint(key) and _VAGUE_KEYS.isdisjoint(key[-1:]))


class MapLinkRecognizer(Rule):
    ENTITIES = (ADDRESS,)

    def triggers(self) -> Iterable[str]:
        return [*shapes("9.9999", "9#99'", "9# 99'", "9#9'"), *_SERVICES, *_KEYS, *_VAGUE_KEYS]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        text = folded.text
        degree = _DEGREE.fullmatch(text) if holds_coordinates(folded.hint.key) else None
        if degree and (len(degree[1]) > 3 or not _KEYS.isdisjoint(folded.hint.key)):
            yield Finding(0, len(text), ADDRESS, 0.8, "address: coordinates")
        if not _SERVICES.isdisjoint(folded.words):
            for link in _LINK.finditer(text):
                yield Finding(*link.span(), ADDRESS, 0.9, "address: map link")
        if '"' in text or _DECIMALS.search(text):
            for point in _COORDINATES.finditer(text):
                yield Finding(*point.span(), ADDRESS, 0.8, "address: coordinates")
