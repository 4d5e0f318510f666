import pytest
from presidio_analyzer import AnalyzerEngine, RecognizerRegistry
from presidio_analyzer.nlp_engine import NoOpNlpEngine
from presidio_analyzer.predefined_recognizers import IbanRecognizer
from presidio_anonymizer import AnonymizerEngine
from presidio_anonymizer.entities import OperatorConfig

from presidio_co.numeric_guard import UngroundedFigureRecognizer
from presidio_co.operators.ellipsis import EllipsisOperator

LANGUAGES = ["es", "en", "da", "de"]


@pytest.fixture(scope="module")
def analyzer():
    recognizers = [IbanRecognizer(supported_language=language) for language in LANGUAGES]
    return AnalyzerEngine(
        registry=RecognizerRegistry(recognizers=recognizers, supported_languages=LANGUAGES),
        nlp_engine=NoOpNlpEngine(models=[{"lang_code": language, "model_name": "none"} for language in LANGUAGES]),
        supported_languages=LANGUAGES,
    )


@pytest.mark.parametrize("entities", [None, ["UNGROUNDED_FIGURE"]])
def test_stock_engines_give_the_text_of_verify(analyzer, cases, entities):
    anonymizer = AnonymizerEngine()
    anonymizer.add_anonymizer(EllipsisOperator)
    for case in cases:
        guard = UngroundedFigureRecognizer(
            tool_inputs=case["tool_inputs"], tool_results=case["tool_results"], language=case["lang"]
        )
        found = analyzer.analyze(case["text"], case["lang"], entities=entities, ad_hoc_recognizers=[guard])
        operators = {"UNGROUNDED_FIGURE": OperatorConfig("ellipsis")}
        got = anonymizer.anonymize(case["text"], found, operators, merge_entities_with_spaces=False)
        assert (got.text, len(found)) == (case["expected"], case["replaced"])


def test_evidence_stays_with_its_recognizer(analyzer):
    turns = [UngroundedFigureRecognizer(tool_results=[count], language="es-CO") for count in (7, 8)]
    assert [len(analyzer.analyze("7 cajas", "es", ad_hoc_recognizers=[turn])) for turn in turns] == [0, 1]
