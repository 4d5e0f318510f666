"""Venezuela's cédula: `V-12.345.678`, or `E-84.123.456` for a foreigner."""

from presidio_co.recognizers.engine.identifier import Identifier


def _is_no_price(number: str) -> bool:
    """It has no check digit."""
    return not number.endswith("000")


class VenezuelanIdRecognizer(Identifier):
    COUNTRY_CODE = "ve"
    SHAPES = (
        "V-99.999.999",
        "V-9.999.999",
        "V-99999999",
        "V-9999999",
        "V99.999.999",
        "V9.999.999",
        "V99999999",
        "V9999999",
        "V.-99.999.999",
        "V- 99.999.999",
        "V 99.999.999",
        "V 99999999",
        "E-99.999.999",
        "E-99999999",
    )
    ANNOUNCED_SHAPES = ("V 9.999.999", "V 9999999", "V. 99.999.999", "V.99.999.999", "E99999999", "E99.999.999")
    CHECK = _is_no_price
    CUES = frozenset({"cedula", "ci", "identidad", "documento", "venezolana", "venezolano"})
