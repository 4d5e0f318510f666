"""A passport that no word announces: `AX582913` in Colombia, `PAB123456` in Spain."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import ID_DOCUMENT
from presidio_co.recognizers.core.passage import Finding, Passage
from presidio_co.recognizers.core.rule import Rule
from presidio_co.recognizers.core.triggers import number_of

_CUES: Final = frozenset({"pasaporte", "pasaportes", "passport"})
_SERIES: Final = re.compile(r"(?<![\w-])(?:[ab][a-z]|p[a-z]{1,2})\Z")


class PassportRecognizer(Rule):
    ENTITIES = (ID_DOCUMENT,)

    def triggers(self) -> Iterable[str]:
        return number_of(6, 6)

    def find(self, passage: Passage) -> Iterator[Finding]:
        for number in passage.numbers:
            start, end = number.start, number.end
            if (
                end - start == 6
                and not number.is_business
                and (series := _SERIES.search(passage.text, max(0, start - 3), start))
            ):
                is_owned = passage.mentions(_CUES) or not passage.is_unclaimed(max(0, start - 30), end + 30)
                yield Finding(series.start(), end, ID_DOCUMENT, 0.5 if is_owned else 0.3, "passport: shape")
