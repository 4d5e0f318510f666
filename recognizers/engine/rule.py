"""What every recognizer of the pack has in common."""

from abc import ABCMeta
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import ClassVar

from presidio_analyzer import AnalysisExplanation, EntityRecognizer, RecognizerResult
from presidio_analyzer.nlp_engine import NlpArtifacts

from presidio_co.errors import PolicyError, suggestion
from presidio_co.limits import check_text
from presidio_co.recognizers.engine.cascade import Cascade
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText, Hint
from presidio_co.recognizers.engine.known_values import KnownValues
from presidio_co.recognizers.names.directory import Contacts, Directory, as_directory


class _Open(ABCMeta):
    """mypyc leaves a class with its own metaclass open, so that users can subclass and pickle a compiled rule."""


class Rule(EntityRecognizer, metaclass=_Open):
    """A Presidio recognizer that works alone, or as one step of a cascade.

    Rules read their own context, since Presidio's context words need a model.
    """

    ENTITIES: ClassVar[tuple[str, ...]]
    NEEDS_THE_TAGGER: ClassVar[bool] = False
    """Whether it asks the tagger also when it works alone."""
    FINDS_WHOLE_VALUES: ClassVar[bool] = True
    """If not, a policy that names one of its types does not turn it on."""
    name: str

    def __init__(
        self,
        name: str | None = None,
        supported_language: str = "es",
        context: list[str] | None = None,
        supported_entities: list[str] | None = None,
        *,
        contacts: Contacts | None = None,
    ) -> None:
        self.directories: Sequence[Directory] = () if contacts is None else [as_directory(contacts)]
        known = self.entity_types()
        for entity_type in supported_entities or ():
            if entity_type not in known:
                raise PolicyError(
                    f"{type(self).__name__} has no entity {entity_type}; {suggestion(entity_type, known)}"
                )
        super().__init__(supported_entities or known, name or type(self).__name__, supported_language, context=context)

    def entity_types(self) -> list[str]:
        return list(self.ENTITIES)

    def triggers(self) -> Iterable[str]:
        """The words, or the cascade's signals, without one of which this rule cannot find anything."""
        raise NotImplementedError

    def find(self, folded: FoldedText) -> Iterable[Finding]:
        raise NotImplementedError

    def load(self) -> None:
        """Word lists load on first use."""

    @cached_property
    def cascade(self) -> Cascade:
        return Cascade([self], tagger=self.NEEDS_THE_TAGGER)

    def __getstate__(self) -> dict[str, object]:
        """Unpickled, a cascade would ask this rule for its triggers before the rule is whole."""
        return {name: value for name, value in vars(self).items() if name != "cascade" or self not in value.rules}

    def scan(self, text: str, context: str = "") -> list[Finding]:
        """Without a policy, so whatever is found is sought again."""
        scan, known = self.cascade.scan(check_text(text), self.directories, Hint(context)), KnownValues()
        known.learn(text, scan, scan.findings)
        return scan.with_more(scan.findings, known.find(text, scan)).findings

    def analyze(
        self, text: str, entities: list[str] | None = None, nlp_artifacts: NlpArtifacts | None = None
    ) -> list[RecognizerResult]:
        return self.results(self.scan(text), entities)

    def results(self, findings: Iterable[Finding], entities: list[str] | None) -> list[RecognizerResult]:
        # The engine does not filter by type, and hands an ad hoc recognizer a list without its own types.
        own = self.supported_entities
        wanted = entities if entities and any(name in own for name in entities) else own
        return [as_result(finding, self.name, self.id) for finding in findings if finding.entity_type in wanted]


def as_result(finding: Finding, recognizer: str, identifier: str) -> RecognizerResult:
    start, end, entity_type, score, rule = finding
    metadata = {
        RecognizerResult.RECOGNIZER_NAME_KEY: recognizer,
        RecognizerResult.RECOGNIZER_IDENTIFIER_KEY: identifier,
        RecognizerResult.IS_SCORE_ENHANCED_BY_CONTEXT_KEY: True,
    }
    return RecognizerResult(entity_type, start, end, score, AnalysisExplanation(recognizer, score, rule), metadata)
