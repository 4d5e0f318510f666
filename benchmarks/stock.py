"""Stock Presidio as a Colombian team would tune it: the baseline of every benchmark."""

import logging
import os
from collections.abc import Callable

# Without this, the email recognizer fetches a list of suffixes over the network.
os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""

from presidio_analyzer import AnalyzerEngine, RecognizerRegistry, predefined_recognizers
from presidio_analyzer.nlp_engine import NoOpNlpEngine, SpacyNlpEngine
from presidio_anonymizer import AnonymizerEngine

MODELS = [{"lang_code": "es", "model_name": "es_core_news_md"}]
RECOGNIZERS = {
    "EmailRecognizer": {},
    "CreditCardRecognizer": {},
    "IbanRecognizer": {},
    "EsNifRecognizer": {},
    "EsNieRecognizer": {},
    "PhoneRecognizer": {"supported_regions": ("CO",)},
}


def stock_analyzer(model: bool = True) -> AnalyzerEngine:
    """Phones are read as Colombian. Dates, places and companies are left alone."""
    logging.getLogger("presidio-analyzer").setLevel(logging.ERROR)
    wanted = dict(RECOGNIZERS)
    if model:
        __import__("es_core_news_md")  # Fails here if it is missing; Presidio would download it.
        wanted["SpacyRecognizer"] = {"supported_entities": ["PERSON"]}
    recognizers = [getattr(predefined_recognizers, name)(supported_language="es", **kw) for name, kw in wanted.items()]
    return AnalyzerEngine(
        registry=RecognizerRegistry(recognizers, supported_languages=["es"]),
        nlp_engine=SpacyNlpEngine(MODELS) if model else NoOpNlpEngine(MODELS),
        supported_languages=["es"],
    )


def through(analyzer: AnalyzerEngine) -> Callable[[str], object]:
    anonymizer = AnonymizerEngine()
    return lambda text: anonymizer.anonymize(text, analyzer.analyze(text, "es"))
