"""The United States' social security number, and the ITIN of those who have none: `521-48-9037`."""

from stdnum.us import itin, ssn

from presidio_co.recognizers.engine.identifier import Identifier


def _is_valid(number: str) -> bool:
    return bool(ssn.is_valid(number) or itin.is_valid(number))


class SsnRecognizer(Identifier):
    COUNTRY_CODE = "us"
    SHAPES = ("999-99-9999",)
    ANNOUNCED_SHAPES = ("999999999", "999 99 9999", "999.99.9999")
    CHECK = _is_valid
    CUES = frozenset({"ssn", "itin"})
