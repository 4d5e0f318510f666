"""The EIN, the United States' tax number for employers: `EIN 91-1144442`."""

from stdnum.us import ein

from presidio_co.recognizers.engine.identifier import Identifier


class EinRecognizer(Identifier):
    COUNTRY_CODE = "us"
    ANNOUNCED_SHAPES = ("99-9999999", "999999999")
    CHECK = ein.is_valid
    CUES = frozenset({"ein", "fein", "tin"})
