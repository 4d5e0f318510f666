"""Fields that say what another field of their record holds, as `tipo` does for `numero`."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import islice
from numbers import Integral
from typing import Any

from presidio_co.masking.field import short_key
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.folded import Hint
from presidio_co.recognizers.engine.lexicon import sections
from presidio_co.recognizers.names.fields import is_a_name_part

TYPE_KEY = re.compile(
    r"t(?:ipo|ype)[\w .-]{0,30}|[\w -]{1,30}type|t\.? ?d(?:oc)?\.?|clase|kind|etiqueta|label|key|name|campo|field",
    re.IGNORECASE,
)
_NUMBER_KEY = re.compile(r"n[uú]m(?:ero|ber)?\.?|nr?o\.?|n[°º]", re.IGNORECASE)
_NUMBER_WORDS = frozenset({"n", "no", "nro", "num", "numero", "number"})
_TYPE_WORDS = frozenset({"tipo", "type", "de", "del"})
_PERSONAL_FIELDS = (
    sections("birth_words")["births"]
    | sections("credential_words")["passwords"]
    | sections("address_words")["fields"]
    | sections("name_cues")["name fields"]
    | sections("health_cues")["keys"]
)
_DOCUMENT = re.compile(r"[A-Z]{0,3}[\d. ]{5,20}(?:-\d)?")
_LONGEST_TYPE = 40
_MOST_TYPES = 8
"""Each is tried against every field of its record."""


def announced_keys(fields: Mapping[Any, object]) -> dict[str, str]:
    """The vague keys that a sibling explains, each with its cue: in `{"tipo": "CC", "valor": …}`, `valor` is a CC."""
    by_name = {short_key(str(key)): value for key, value in fields.items()}
    for type_key, cue, kind in islice(_personal_types(by_name), _MOST_TYPES):
        if keys := _explained_by(type_key, kind, by_name) if kind else _values_named_by(type_key, by_name):
            return dict.fromkeys(keys, cue)
    return {}


def _personal_types(fields: Mapping[str, object]) -> Iterator[tuple[str, str, str]]:
    """Each key with what it names, and the kind of number that this is, if it is one."""
    for key, cue in fields.items():
        if isinstance(cue, str) and len(cue) <= _LONGEST_TYPE and TYPE_KEY.fullmatch(key):
            hint = Hint(cue)
            if hint.label.kind in labels.PERSONAL:
                yield key, cue, hint.label.kind
            elif not _PERSONAL_FIELDS.isdisjoint(hint.key) or is_a_name_part(hint.key):
                yield key, cue, ""


def _explained_by(type_key: str, kind: str, fields: Mapping[str, object]) -> list[str]:
    """The clearest keys win: beside `No. ID`, `id` is the row's and `valor` is what was paid."""
    numbers = [key for key in fields if _NUMBER_KEY.fullmatch(key)]
    values = [key for key in fields if key.lower() in ("valor", "value", "values")]
    if kind not in labels.DOCUMENTS and type_key.lower() not in ("campo", "field"):
        # Beside the type `celular` or `tarjeta`, `valor` is what was paid.
        return numbers or [key for key in values if key.lower() == "values"]
    candidates = {key: Hint(key) for key, value in fields.items() if _is_like_a_document(value)}
    bare_ids = [key for key in candidates if key.lower() == "id"]
    if clear := numbers + _ids_of_type(type_key, candidates):
        return clear
    if any(hint.label.kind in labels.DOCUMENTS for key, hint in candidates.items() if key not in bare_ids):
        return []  # The document has a field of its own.
    return values or (bare_ids if kind in labels.DOCUMENTS else [])


def _values_named_by(type_key: str, fields: Mapping[str, object]) -> list[str]:
    """In a form's `{"name": …, "value": …}`. A product has a `name` and a `valor`, which is its price."""
    names = ("valor", "value", "values") if type_key.lower() in ("campo", "field") else ("value", "values")
    return [key for key in fields if key.lower() in names]


def _ids_of_type(type_key: str, candidates: Mapping[str, Hint]) -> list[str]:
    """`No. ID` goes with any type, and `id_cliente` with `tipo_id_cliente`."""
    subject = Hint(type_key).words - _TYPE_WORDS
    ids = {key: hint.words - _TYPE_WORDS for key, hint in candidates.items() if "id" in hint.words}
    numbered = [
        key for key, words in ids.items() if words & _NUMBER_WORDS and words - _NUMBER_WORDS <= {"id", *subject}
    ]
    return numbered or [key for key, words in ids.items() if words == subject]


def _is_like_a_document(value: object) -> bool:
    if isinstance(value, Integral):
        return int(value) >= 10_000
    return isinstance(value, str | float | Decimal) and bool(_DOCUMENT.fullmatch(str(value)))
