"""The recognizer that runs all the others, in their order."""

from collections.abc import Iterable
from contextvars import ContextVar
from functools import cached_property

from presidio_analyzer import RecognizerResult
from presidio_analyzer.nlp_engine import NlpArtifacts

from presidio_co.entities import TYPES
from presidio_co.recognizers.engine.cascade import Cascade
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.order import RULES, build_rules

# Presidio hands over the wanted types and the context in two calls, and threads share a recognizer.
_WANTED: ContextVar[list[str] | None] = ContextVar("wanted", default=None)


class CascadeRecognizer(Rule):
    """Its results never overlap. Asking for only some types filters them, so no number is ever split."""

    ENTITIES = tuple(TYPES)

    @cached_property
    def cascade(self) -> Cascade:
        return Cascade(build_rules(RULES), tagger=True)

    def analyze(
        self, text: str, entities: list[str] | None = None, nlp_artifacts: NlpArtifacts | None = None
    ) -> list[RecognizerResult]:
        _WANTED.set(entities)
        return super().analyze(text, entities, nlp_artifacts)

    def enhance_using_context(
        self,
        text: str,
        raw_recognizer_results: list[RecognizerResult],
        other_raw_recognizer_results: list[RecognizerResult],
        nlp_artifacts: NlpArtifacts,
        context: list[str] | None = None,
    ) -> list[RecognizerResult]:
        """`BatchAnalyzerEngine` passes a record's keys as context, and `cedula` announces its value."""
        return self.results(self.scan(text, as_key(context)), _WANTED.get()) if context else raw_recognizer_results


def as_key(context: Iterable[object] | None) -> str:
    return " ".join(map(str, context or ()))
