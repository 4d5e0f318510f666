"""What the keys above a value say of it."""

import re

from presidio_co.masking.edits import Path
from presidio_co.recognizers.core import labels
from presidio_co.recognizers.core.passage import Hint

_VAGUE_KEYS = frozenset({"numero", "number", "num", "no", "value", "valor", "id", "principal", "text", "texto"})
_CLOCK_KEY = re.compile(r"(?i:ts|time|date|fecha|hora|created|updated|.*time_?stamp.*|.*unix_?time|.*_at)|.*[a-z]At")
_UNIX_TIME = re.compile(r"1\d{9}(?:\d{3}){0,3}(?:\.\d+)?")
_SCIENTIFIC = re.compile(r"-?\d[.,]\d+[eE][+-]?\d\d?")
_ID_KEY = re.compile(r"(?i:(?:.*[_ -])?(?:uu|gu)?id|id[_ -].*)|.*[a-z]I[dD]")
_MACHINE_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?:call|toolu|fc)_[\w-]{1,64}", re.I | re.ASCII)


class Meaning:
    __slots__ = ("hint", "is_personal_number", "key", "nobodys")

    def __init__(self, path: Path) -> None:
        key = path[-1]
        self.nobodys = _UNIX_TIME if _CLOCK_KEY.fullmatch(key) else _MACHINE_ID if _ID_KEY.fullmatch(key) else None
        """Timestamps, random ids and amounts with an exponent hold long runs of digits that are nobody's."""
        if len(path) > 1 and key.lower() in _VAGUE_KEYS:
            key = f"{path[-2]} {key}"
        elif len(path) > 1 and key.lower() in ("name", "nombre"):
            key = f"{key} {path[-2]}"
        elif len(path) > 1 and key.isdigit() and Hint(path[-2]).label.kind in labels.PERSONAL:
            key = path[-2]  # pandas writes a column as a map from row numbers to values.
        self.key, self.hint = key, Hint(key)
        self.is_personal_number = self.hint.label.kind in labels.PERSONAL
        # A bare `valor` may hold anything.
        if self.hint.label.kind == labels.MONEY and self.hint.key not in (["valor"], ["valores"]):
            self.nobodys = _SCIENTIFIC

    def is_nobodys(self, text: str) -> bool:
        return bool(self.nobodys and self.nobodys.fullmatch(text))
