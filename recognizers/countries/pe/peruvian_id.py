"""Peru's DNI with its check digit: `DNI 46720918-3`. Without it, it is any announced document."""

from stdnum.pe import cui

from presidio_co.recognizers.engine.identifier import Identifier


class PeruvianIdRecognizer(Identifier):
    COUNTRY_CODE = "pe"
    ANNOUNCED_SHAPES = ("99999999-9",)
    CHECK = cui.is_valid
    CUES = frozenset({"dni", "cui"})
