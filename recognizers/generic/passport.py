"""A passport that no word announces: `AX582913` in Colombia, `PAB123456` in Spain."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import ID_DOCUMENT
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import sections
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import number_of

_CUES: Final = frozenset({"pasaporte", "pasaportes", "passport"})
_SERIES: Final = re.compile(r"(?<![\w-])(?:(?P<current>[ab][a-z]|p[a-z]{1,2})|[a-z]{3})\Z")
"""Spain's older ones start with any three letters, as many codes do."""
_CODES: Final = sections("vehicle_words")["models"]


class PassportRecognizer(Rule):
    ENTITIES = (ID_DOCUMENT,)

    def triggers(self) -> Iterable[str]:
        return number_of(6, 6)

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        for number in folded.numbers:
            start, end = number.start, number.end
            if (
                end - start == 6
                and not number.is_business
                and (series := _SERIES.search(folded.text, max(0, start - 3), start))
            ):
                is_among_data = bool(series["current"]) and not folded.is_unclaimed(max(0, start - 30), end + 30)
                is_alone = not folded.hint.words and folded.text.strip() == series[0] + number.text
                is_owned = folded.mentions(_CUES) or is_among_data or (is_alone and series[0] not in _CODES)
                yield Finding(series.start(), end, ID_DOCUMENT, 0.5 if is_owned else 0.3, "passport: shape")
