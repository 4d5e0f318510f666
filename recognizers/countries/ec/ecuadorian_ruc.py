"""The RUC, Ecuador's tax number: `1792060346001`."""

from stdnum.ec import ruc

from presidio_co.recognizers.engine.identifier import Identifier


class EcuadorianRucRecognizer(Identifier):
    COUNTRY_CODE = "ec"
    SHAPES = ("9999999999-999",)
    ANNOUNCED_SHAPES = ("9999999999999", "9999999999 999")
    CHECK = ruc.is_valid
    CUES = frozenset({"ruc"})
