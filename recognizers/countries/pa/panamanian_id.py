"""Panama's cédula, which is also a person's RUC: `8-914-2276`, `PE-12-3456`, `E-8-123456`."""

from presidio_co.recognizers.engine.identifier import Identifier


def _is_no_phone(number: str) -> bool:
    """It has no check digit, and Colombia's old landlines are spelled alike. Their area codes stop at 8."""
    return number[0] in "9PEN"


class PanamanianIdRecognizer(Identifier):
    COUNTRY_CODE = "pa"
    SHAPES = ("9-999-9999", "PE-99-9999", "PE-99-999", "PE-9-9999", "E-9-999999", "E-9-99999", "N-99-9999")
    ANNOUNCED_SHAPES = (
        "99-999-9999",
        "9-999-999",
        "99-999-999",
        "9-999-99",
        "9-9999-9999",
        "9-9999-999",
        "9-99-9999",
        "9-99-999",
        "N-99-999",
        "9-aa-999-9999",
        "9aa-999-9999",
        "999999999-9-9999",
    )
    CHECK = _is_no_phone
    CUES = frozenset({"cedula", "cip", "ruc", "identidad", "panama", "panamena", "panameno"})
