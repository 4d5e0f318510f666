"""The RIF, Venezuela's tax number: `J-30714528-5`."""

from stdnum.ve import rif

from presidio_co.recognizers.engine.identifier import Identifier


def _is_valid(number: str) -> bool:
    return bool(rif.is_valid(number.replace(".", "")))


class RifRecognizer(Identifier):
    COUNTRY_CODE = "ve"
    SHAPES = ("a-99999999-9", "a-99.999.999-9", "a99999999-9", "a-999999999", "a999999999")
    ANNOUNCED_SHAPES = ("a 99999999-9", "a-9999999-9", "a-99999999", "a99999999")
    CHECK = _is_valid
    CUES = frozenset({"rif"})
