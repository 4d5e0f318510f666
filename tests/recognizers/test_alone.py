"""Each recognizer is a Presidio recognizer that works without the others."""

import pytest
from presidio_analyzer import AnalyzerEngine, RecognizerRegistry
from presidio_analyzer.nlp_engine import NoOpNlpEngine

from presidio_co import PolicyError, recognizers

EXAMPLES = {
    "AddressRecognizer": ("en la ", "cra 15 # 93-47"),
    "BankAccountRecognizer": ("ahorros ", "808-417265-93"),
    "BareSecretRecognizer": ("no me deja entrar con ", "Atrato*2019"),
    "BirthDateRecognizer": ("nací el ", "14/03/1993"),
    "CardRecognizer": ("con ", "4111 1111 1111 1111"),
    "CascadeRecognizer": ("son 1.500.000, cc ", "52.123.456"),
    "ColombianEmailRecognizer": ("a ", "ana@correo.co"),
    "ColombianPhoneRecognizer": ("al ", "310 555 0142"),
    "ContactRecognizer": ("con ", "ana ruiz"),
    "DictatedNumberRecognizer": ("al ", "tres uno cero cinco cinco cinco cero uno cuatro dos"),
    "DocumentRecognizer": ("cédula ", "52.123.456"),
    "DottedCedulaRecognizer": ("la mía es ", "52.123.456"),
    "HealthRecognizer": ("tomo ", "losartán"),
    "IbanCodeRecognizer": ("a ", "ES9121000418450200051332"),
    "LongNumberRecognizer": ("son ", "1500000"),
    "MapLinkRecognizer": ("en ", "4.710989, -74.072092"),
    "NitRecognizer": ("a ", "900.123.456-7"),
    "PassportRecognizer": ("el pasaporte venció, era ", "AX582913"),
    "PasswordRecognizer": ("mi clave es ", "4826"),
    "PatientIdRecognizer": ("historia clínica ", "482913"),
    "PersonNameRecognizer": ("soy ", "leidy mosquera"),
    "PlateRecognizer": ("placa ", "GKU 704"),
    "SecretKeyRecognizer": ("Bearer ", "abc123" * 4),
    "SpanishIdRecognizer": ("es ", "00000023T"),
}


def analyzer_with(recognizer):
    nlp_engine = NoOpNlpEngine([{"lang_code": "es", "model_name": "none"}])
    return AnalyzerEngine(
        RecognizerRegistry([recognizer], supported_languages=["es"]), nlp_engine, supported_languages=["es"]
    )


@pytest.mark.parametrize("name", sorted(set(recognizers.__all__) - {"ModelNameRecognizer"}))
def test_works_alone(name):
    options = {"contacts": ["Ana Ruiz"]} if name == "ContactRecognizer" else {}
    lead, value = EXAMPLES[name]
    (result,) = analyzer_with(getattr(recognizers, name)(**options)).analyze(lead + value, "es")
    assert (result.start, result.end) == (len(lead), len(lead + value))


def test_the_phone_rule_takes_no_part_of_a_card():
    assert analyzer_with(recognizers.ColombianPhoneRecognizer()).analyze("378282246310005", "es") == []


def test_a_misspelt_entity_is_an_error():
    with pytest.raises(PolicyError, match="did you mean CO_NIT"):
        recognizers.NitRecognizer(supported_entities=["CO_NITT"])
