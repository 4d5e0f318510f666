"""A tenant's policy as one Presidio recognizer."""

import difflib
from collections.abc import Iterable, Sequence

from presidio_analyzer import EntityRecognizer, RecognizerRegistry, RecognizerResult
from presidio_analyzer import predefined_recognizers as stock

from presidio_co.errors import PolicyError
from presidio_co.masking.masker import Masker
from presidio_co.recognizers.all_rules import CascadeRecognizer
from presidio_co.recognizers.core.passage import Finding
from presidio_co.recognizers.directory import Directory

# The stock phone rule erases prices, the card rule splits numbers and the email rule goes online.
_RULE_THAT_REPLACES: dict[type, str] = {
    stock.PhoneRecognizer: "phone",
    stock.CreditCardRecognizer: "card",
    stock.EmailRecognizer: "email",
    stock.IbanRecognizer: "iban",
    stock.EsNifRecognizer: "spanish_id",
    stock.EsNieRecognizer: "spanish_id",
}


class PolicyRecognizer(CascadeRecognizer):
    def __init__(
        self, masker: Masker, directories: Sequence[Directory], registry: RecognizerRegistry, language: str
    ) -> None:
        self.masker = masker
        super().__init__(name="presidio-co", supported_language=language)
        self.cascade = masker.cascade
        self._directories = list(directories)
        self._registry = registry
        self._checked = set(masker.treatments)
        self._hidden = {name for name, treatment in masker.treatments.items() if treatment.policy.hides}

    def entity_types(self) -> list[str]:
        return list(self.masker.treatments)

    def results(self, findings: Iterable[Finding], entities: list[str] | None) -> list[RecognizerResult]:
        if entities and not self._checked.issuperset(entities):
            self._refuse_misspellings(entities)
        hidden = [found for found in findings if found.entity_type in self._hidden]
        return super().results(hidden, entities) if hidden else []

    def _refuse_misspellings(self, entities: list[str]) -> None:
        """Presidio only warns of an unknown type, and its values would leave."""
        self._checked |= {name for other in self._registry.recognizers for name in other.supported_entities}
        for name in set(entities) - self._checked:
            if close := difflib.get_close_matches(name.upper(), self.masker.treatments, n=1, cutoff=0.85):
                raise PolicyError(f"unknown entity type {name}; did you mean {close[0]}?")


def is_superseded(other: EntityRecognizer, ours: PolicyRecognizer) -> bool:
    """A team's own subclass of a stock recognizer stays."""
    is_replaced = _RULE_THAT_REPLACES.get(type(other)) in ours.masker.settings.recognizers
    return other.supported_language == ours.supported_language and (is_replaced or isinstance(other, PolicyRecognizer))
