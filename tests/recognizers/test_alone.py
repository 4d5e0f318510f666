"""Each recognizer is a Presidio recognizer that works without the others."""

import copy
import pickle
from abc import ABC

import pytest
from presidio_analyzer import AnalyzerEngine, RecognizerRegistry
from presidio_analyzer.nlp_engine import NoOpNlpEngine
from presidio_analyzer.recognizer_registry import RecognizerRegistryProvider

from presidio_co import InputError, PolicyError, recognizers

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


each_recognizer = pytest.mark.parametrize("name", sorted(set(recognizers.__all__) - {"ModelNameRecognizer"}))


def options_of(name):
    return {"contacts": ["Ana Ruiz"]} if name == "ContactRecognizer" else {}


def finds_its_example(recognizer, name):
    lead, value = EXAMPLES[name]
    results = analyzer_with(recognizer).analyze(lead + value, "es")
    return [(result.start, result.end) for result in results] == [(len(lead), len(lead + value))]


@each_recognizer
def test_works_alone(name):
    assert finds_its_example(getattr(recognizers, name)(**options_of(name)), name)


@each_recognizer
def test_can_be_subclassed(name):
    class Ours(getattr(recognizers, name), ABC):
        def __init__(self):
            super().__init__(name="ours", **options_of(name))

    assert finds_its_example(Ours(), name)


@each_recognizer
def test_can_be_pickled_and_copied_after_use(name):
    recognizer = getattr(recognizers, name)(**options_of(name))
    recognizer.analyze("hola")
    assert finds_its_example(pickle.loads(pickle.dumps(recognizer)), name)
    assert finds_its_example(copy.deepcopy(recognizer), name)


@each_recognizer
def test_loads_from_a_registry_configuration(name):
    entry = {"name": name, "type": "predefined", "supported_languages": ["es"]}
    provider = RecognizerRegistryProvider(
        registry_configuration={"supported_languages": ["es"], "recognizers": [entry]}
    )
    (recognizer,) = provider.create_recognizer_registry().recognizers
    assert type(recognizer) is getattr(recognizers, name)
    assert recognizer.supported_language == "es"


def test_what_is_no_text_is_an_input_error():
    for recognizer in (recognizers.NitRecognizer(), recognizers.CascadeRecognizer()):
        with pytest.raises(InputError, match="expected text, got bytes"):
            recognizer.analyze(b"900.123.456-8")


def test_the_phone_rule_takes_no_part_of_a_card():
    assert analyzer_with(recognizers.ColombianPhoneRecognizer()).analyze("378282246310005", "es") == []


def test_a_misspelt_entity_is_an_error():
    with pytest.raises(PolicyError, match="did you mean CO_NIT"):
        recognizers.NitRecognizer(supported_entities=["CO_NITT"])
