"""The CNPJ, Brazil's number for companies: `16.727.230/0001-97`."""

from stdnum.br import cnpj

from presidio_co.recognizers.engine.identifier import Identifier


class CnpjRecognizer(Identifier):
    COUNTRY_CODE = "br"
    SHAPES = ("99.999.999/9999-99", "99999999/9999-99")
    ANNOUNCED_SHAPES = ("99999999999999", "99.999.999.9999-99")
    CHECK = cnpj.is_valid
    CUES = frozenset({"cnpj", "pix"})
