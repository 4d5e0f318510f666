"""Chile's RUT or RUN: `20.184.337-K`. Colombians call their NIT a RUT too, and spell it alike."""

from stdnum.cl import rut
from stdnum.co import nit

from presidio_co.recognizers.engine.identifier import Identifier


def _is_no_nit(number: str) -> bool:
    """Only a RUT ends in K."""
    return number.endswith("K") or bool(rut.is_valid(number.replace(".", "")) and not nit.is_valid(number))


class ChileanRutRecognizer(Identifier):
    COUNTRY_CODE = "cl"
    SHAPES = ("99.999.999-x", "9.999.999-x", "99999999-x", "9999999-x")
    ANNOUNCED_SHAPES = ("99999999K", "9999999K")
    CHECK = _is_no_nit
    CUES = frozenset({"run", "chileno", "chilena", "chile"})
