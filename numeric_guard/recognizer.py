"""The guard as a Presidio recognizer."""

from collections.abc import Iterable

from presidio_analyzer import AnalysisExplanation, EntityRecognizer, RecognizerResult
from presidio_analyzer.nlp_engine import NlpArtifacts

from presidio_co.limits import check_text
from presidio_co.numeric_guard.evidence import Evidence
from presidio_co.numeric_guard.language import load_language
from presidio_co.numeric_guard.scanner import find_figures
from presidio_co.numeric_guard.stream import ENTITY


class UngroundedFigureRecognizer(EntityRecognizer):
    """Finds the figures that one turn's tools do not hold. Its arguments are those of `verify`.

    Build one for each turn and pass it in `ad_hoc_recognizers`: in a registry, every turn would share its evidence.
    `supported_language` is the engine's name for the language, if that is not the bare code.
    """

    def __init__(
        self,
        *,
        tool_inputs: Iterable[object] = (),
        tool_results: Iterable[object] = (),
        language: str = "es",
        percent_from_fraction: bool = False,
        supported_language: str | None = None,
    ) -> None:
        self._evidence = Evidence(language)
        self._evidence.add_each(tool_inputs)
        self._evidence.add_each(tool_results)
        self._percent_from_fraction = percent_from_fraction
        super().__init__([ENTITY], supported_language=supported_language or self._evidence.language)

    def load(self) -> None:
        """There is no model."""

    def analyze(
        self, text: str, entities: list[str] | None = None, nlp_artifacts: NlpArtifacts | None = None
    ) -> list[RecognizerResult]:
        # `entities` is ignored: when the caller names none, the engine passes a list that lacks ad hoc types.
        check_text(text)
        results: list[RecognizerResult] = []
        for figure in find_figures(text, load_language(self._evidence.language)):
            if self._evidence.grounds(figure, percent_from_fraction=self._percent_from_fraction):
                continue
            if results and results[-1].end == figure.start:
                results[-1].end = figure.end
            else:
                results.append(RecognizerResult(ENTITY, figure.start, figure.end, self.MAX_SCORE, self._explanation()))
        return results

    def _explanation(self) -> AnalysisExplanation:
        reason = "No tool input or result of this turn holds this figure"
        return AnalysisExplanation(type(self).__name__, self.MAX_SCORE, textual_explanation=reason)
