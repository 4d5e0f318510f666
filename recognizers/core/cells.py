"""A field whose key is so clear that its whole value goes, whatever the words in it."""

import re
from typing import Final

from presidio_co.recognizers.core.passage import CLAIMED, CLAIMED_NAME, Passage

_BLANKS: Final = frozenset(
    {"si", "no", "n", "a", "na", "nn", "x", "nd", "nan", "null", "none", "aplica", "tiene", "registra", "refiere"}
    | {"ninguno", "ninguna", "sin", "dato", "datos", "nombre", "apellido", "diagnostico", "pendiente", "desconocido"}
    | {"total", "totales", "subtotal", "general"}
)
_UNCLAIMED: Final = re.compile(rf"\w(?:[^{CLAIMED}{CLAIMED_NAME}]*[\w)])?")
_LONGEST: Final = 200


def whole_value(passage: Passage) -> list[tuple[int, int]]:
    """What earlier rules left of it. Nothing for `N/A`, nor for a long text or one with a price."""
    if len(passage.text) > _LONGEST or "$" in passage.text or _BLANKS.issuperset(passage.words):
        return []
    return [stretch.span() for stretch in _UNCLAIMED.finditer(passage.text)]
