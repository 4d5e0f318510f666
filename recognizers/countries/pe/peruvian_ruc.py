"""The RUC, Peru's tax number: `RUC 10457382916`."""

from stdnum.pe import ruc

from presidio_co.recognizers.engine.identifier import Identifier


class PeruvianRucRecognizer(Identifier):
    COUNTRY_CODE = "pe"
    ANNOUNCED_SHAPES = ("99999999999", "99-99999999-9")
    CHECK = ruc.is_valid
    CUES = frozenset({"ruc"})
