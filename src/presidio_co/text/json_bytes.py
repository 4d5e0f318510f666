"""JSON as it travels over HTTP. No error quotes it."""

import json
import math
from typing import Any

from presidio_co.errors import InputError, LimitError
from presidio_co.limits import MAX_DEPTH


class NotJson(InputError):
    """The body cannot be parsed."""


def from_json(raw: bytes | str) -> Any:
    # Pydantic's parser refuses half an emoji, which JavaScript sends when it cuts a string.
    try:
        return _DECODER.decode(raw if isinstance(raw, str) else raw.decode("utf-8-sig"))
    except RecursionError:
        raise LimitError(f"the data is nested deeper than the limit of {MAX_DEPTH} levels") from None
    except json.JSONDecodeError as error:
        raise NotJson(f"the body is not JSON: {error.msg} (character {error.pos})") from None
    except UnicodeDecodeError:
        raise NotJson("the body is not UTF-8") from None
    except ValueError:
        raise NotJson("the body holds a number that is too large, or NaN") from None


def to_json(content: Any) -> bytes:
    return _ENCODER.encode(content).encode(errors="backslashreplace")


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError
    return value


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)
