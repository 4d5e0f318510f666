"""The CPF, Brazil's number for people: `418.207.663-50`."""

from stdnum.br import cpf

from presidio_co.recognizers.engine.identifier import Identifier


class CpfRecognizer(Identifier):
    COUNTRY_CODE = "br"
    SHAPES = ("999.999.999-99", "999999999-99")
    ANNOUNCED_SHAPES = ("99999999999", "999 999 999 99", "999 999 999-99", "999.999.999.99", "999.999.999/99")
    CHECK = cpf.is_valid
    CUES = frozenset({"cpf", "pix"})
