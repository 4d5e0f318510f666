"""Ecuador's cédula: `171482093-6`. It is spelled like a NIT, so it needs a cue of its own."""

from stdnum.ec import ci

from presidio_co.recognizers.engine.identifier import Identifier


class EcuadorianIdRecognizer(Identifier):
    COUNTRY_CODE = "ec"
    ANNOUNCED_SHAPES = ("999999999-9", "9999999999")
    CHECK = ci.is_valid
    CUES = frozenset({"ecuatoriana", "ecuatoriano"})
