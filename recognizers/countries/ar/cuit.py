"""The CUIT or CUIL, Argentina's tax and labour number: `20-31448276-5`. It holds the person's DNI."""

from stdnum.ar import cuit

from presidio_co.recognizers.engine.identifier import Identifier


def _is_valid(number: str) -> bool:
    return bool(cuit.is_valid(number.replace(".", "")))


class CuitRecognizer(Identifier):
    COUNTRY_CODE = "ar"
    SHAPES = ("99-99999999-9", "99-99.999.999-9")
    ANNOUNCED_SHAPES = ("99999999999", "99 99999999 9", "99-9999999-9", "99-99999999/9", "99.99999999.9")
    CHECK = _is_valid
    CUES = frozenset({"cuit", "cuil"})
