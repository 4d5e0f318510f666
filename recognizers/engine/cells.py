"""A field whose key is so clear that its whole value goes, whatever the words in it."""

import re
from typing import Final

from presidio_co.recognizers.engine.folded import CLAIMED, CLAIMED_NAME, FoldedText

_BLANKS: Final = frozenset(
    {"si", "no", "n", "a", "na", "nn", "x", "nd", "nan", "null", "none", "aplica", "tiene", "registra", "refiere"}
    | {"ninguno", "ninguna", "sin", "dato", "datos", "nombre", "apellido", "diagnostico", "pendiente", "desconocido"}
    | {"total", "totales", "subtotal", "general"}
)
_UNCLAIMED: Final = re.compile(rf"\w(?:[^{CLAIMED}{CLAIMED_NAME}]*[\w)])?")
_LONGEST: Final = 200


def whole_value(folded: FoldedText) -> list[tuple[int, int]]:
    """What earlier rules left of it. Nothing for `N/A`, nor for a long text or one with a price."""
    if len(folded.text) > _LONGEST or "$" in folded.text or _BLANKS.issuperset(folded.words):
        return []
    return [stretch.span() for stretch in _UNCLAIMED.finditer(folded.text)]
