"""What the keys above a value say of it."""

import re

from presidio_co.masking.field import Path
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.folded import Hint
from presidio_co.recognizers.generic.map_link import holds_coordinates

_VAGUE_KEYS = frozenset(
    {"numero", "number", "num", "no", "value", "values", "valor", "id", "principal", "text", "texto"}
)
_MESSAGE_KEY = re.compile(
    r"""(?: mensaje | texto | contenido | pregunta | respuesta ) (?: [ ] (?! id | tipo | fecha | hora ) .* )?
      | (?: .* [ ] )? (?: message | msg | text | content | body | question | answer | prompt | completion )""",
    re.VERBOSE,
)
_ANY_MESSAGE: Path = ()
_DATE_KEY = re.compile(r"(?:fecha|fec|fch)(?: .*)?|(?:.* )?date")
_BIRTH_KEY = re.compile("nac|cumple|birth", re.IGNORECASE)
_COMPACT_DATE = re.compile(r"20[2-9]\d[01]\d[0-3]\d")
_CLOCK_KEY = re.compile(r"(?i:ts|time|date|fecha|hora|created|updated|.*time_?stamp.*|.*unix_?time|.*_at)|.*[a-z]At")
_UNIX_TIME = re.compile(r"1\d{9}(?:\d{3}){0,3}(?:\.\d+)?")
_SCIENTIFIC = re.compile(r"-?\d[.,]\d+[eE][+-]?\d\d?")
_ID_KEY = re.compile(r"(?i:(?:.*[_ -])?(?:uu|gu)?id|id[_ -].*)|.*[a-z]I[dD]")
_MACHINE_ID = re.compile(
    r"""[0-9a-f]{8} (?:-[0-9a-f]{4}){3} - [0-9a-f]{12}  # a UUID
      | (?=.*[a-f]) [0-9a-f]{24}                        # MongoDB's
      | (?: call | toolu | fc ) _ [\w-]{1,64}           # a tool call's""",
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
_GIVEN_NAME_KEY = re.compile(r"nombre[ _]?[12]", re.IGNORECASE)


class Meaning:
    __slots__ = ("_is_a_date", "hint", "is_a_message", "is_personal_number", "key", "nobodys", "threads")

    def __init__(self, path: Path) -> None:
        # MongoDB wraps a value in its type: {"cedula": {"$numberLong": …}}.
        path = tuple(key for key in path if not key.startswith(("$number", "$date", "$oid"))) or path
        key = path[-1]
        words = " ".join(Hint(key).key)
        self.is_a_message = bool(_MESSAGE_KEY.fullmatch(words))
        self.threads = (path, _ANY_MESSAGE) if self.is_a_message else (path,)
        """Where a question waits for its answer. `pregunta` and `respuesta` share one."""
        self.nobodys = _UNIX_TIME if _CLOCK_KEY.fullmatch(key) else _MACHINE_ID if _ID_KEY.fullmatch(key) else None
        """Timestamps, random ids and amounts with an exponent hold long runs of digits that are nobody's."""
        if len(path) > 1 and key.lower() in _VAGUE_KEYS:
            key = f"{path[-2]} {key}"
        elif len(path) > 1 and key.lower() in ("name", "nombre"):
            key = f"{key} {path[-2]}"
        elif len(path) > 1 and key.isdigit() and Hint(path[-2]).label.kind in labels.PERSONAL:
            key = path[-2]  # pandas writes a column as a map from row numbers to values.
        elif _GIVEN_NAME_KEY.fullmatch(key):
            key = "nombres"
        self.key, self.hint = key, Hint(key)
        self.is_personal_number = self.hint.label.kind in labels.PERSONAL
        is_personal = self.is_personal_number or any(map(_BIRTH_KEY.search, path))
        self._is_a_date = not is_personal and bool(_DATE_KEY.fullmatch(words))
        # A bare `valor` may hold anything.
        if self.hint.label.kind == labels.MONEY and self.hint.key not in (["valor"], ["valores"]):
            self.nobodys = _SCIENTIFIC

    def is_nobodys(self, text: str) -> bool:
        return bool(
            (self.nobodys and self.nobodys.fullmatch(text)) or (self._is_a_date and _COMPACT_DATE.fullmatch(text))
        )


def float_as_text(number: float, path: Path = ()) -> str:
    """A phone read through a float column is 3105550142.0, and the decimals of 1/3 are no phone.

    Coordinates keep every decimal, or their tokens would restore to another place.
    """
    if number.is_integer():
        return str(int(number))
    is_a_degree = path and 0.001 < abs(number) < 180 and holds_coordinates(Hint(path[-1]).key)
    return repr(number) if is_a_degree else f"{number:.2f}"
