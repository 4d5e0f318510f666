"""The RFC, Mexico's tax number: `GOTM840519K72`, or with three letters for a company."""

from functools import partial

from stdnum.mx import rfc

from presidio_co.recognizers.engine.identifier import Identifier


class RfcRecognizer(Identifier):
    COUNTRY_CODE = "mx"
    SHAPES = ("aaaa999999xxx", "aaaa-999999-xxx", "aaaa 999999 a9x", "aaa999999aax", "aaa999999a9x", "aaa9999999ax")
    ANNOUNCED_SHAPES = (
        "aaa999999xxx",
        "aaa-999999-xxx",
        "aaaa 999999 xxx",
        "aaa 999999 xxx",
        "aaaa999999-xxx",
        "aaaa999999",
    )
    # Some that were really issued fail the last digit, so the date in its place is the check.
    CHECK = partial(rfc.is_valid, validate_check_digits=False)
    CUES = frozenset({"rfc"})
