"""The CURP, Mexico's population number: `GOMJ850312HDFNRN09`."""

from functools import partial

from stdnum.mx import curp

from presidio_co.recognizers.engine.identifier import Identifier


class CurpRecognizer(Identifier):
    COUNTRY_CODE = "mx"
    SHAPES = ("aaaa999999aaaaaa99", "aaaa999999aaaaaaa9")
    ANNOUNCED_SHAPES = ("aaaa 999999 aaaaaa 99", "aaaa-999999-aaaaaa-99", "aaaa999999aaaaaa9", "aaaa999999aaaaaa")
    # A date, a sex and a state in their places are no product's code, whatever the last digit.
    CHECK = partial(curp.is_valid, validate_check_digits=False)
    CUES = frozenset({"curp"})
