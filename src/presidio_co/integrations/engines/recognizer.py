"""A tenant's policy as one Presidio recognizer."""

import difflib
from collections.abc import Iterable, Sequence

from presidio_analyzer import EntityRecognizer, RecognizerRegistry, RecognizerResult
from presidio_analyzer import predefined_recognizers as stock

from presidio_co.entities import TYPES, with_narrower_types
from presidio_co.errors import PolicyError
from presidio_co.limits import check_text
from presidio_co.masking.field import Field
from presidio_co.masking.tenant import Profile
from presidio_co.recognizers.all_rules import CascadeRecognizer
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.names.directory import Directory

# The stock phone rule erases prices, the card rule splits numbers and the email rule goes online.
_RULE_THAT_REPLACES: dict[type, str] = {
    stock.PhoneRecognizer: "phone",
    stock.CreditCardRecognizer: "card",
    stock.EmailRecognizer: "email",
    stock.IbanRecognizer: "iban",
    stock.IpRecognizer: "ip",
    stock.EsNifRecognizer: "spanish_id",
    stock.EsNieRecognizer: "spanish_id",
}


class PolicyRecognizer(CascadeRecognizer):
    def __init__(
        self, profile: Profile, directories: Sequence[Directory], registry: RecognizerRegistry, language: str
    ) -> None:
        self.profile = profile
        super().__init__(name="presidio-co", supported_language=language)
        self.directories = directories
        self._registry = registry
        self._checked = set(self.supported_entities)

    def entity_types(self) -> list[str]:
        """With Presidio's wider names, or an engine that is asked for `LOCATION` would not call this recognizer."""
        wider = [kind.presidio_name for kind in TYPES.values() if kind.presidio_name]
        return list(dict.fromkeys([*self.profile.treatments, *wider]))

    def scan(self, text: str, context: str = "") -> list[Finding]:
        return self.profile.scope(self.directories).find([Field(check_text(text), cue=context or None)])[0].findings

    def results(self, findings: Iterable[Finding], entities: list[str] | None) -> list[RecognizerResult]:
        if entities and not self._checked.issuperset(entities):
            self._refuse_misspellings(entities)
        hidden = [found for found in findings if self.profile.treatments[found.entity_type].hides]
        return super().results(hidden, [*with_narrower_types(set(entities or ()))]) if hidden else []

    def _refuse_misspellings(self, entities: list[str]) -> None:
        """Presidio only warns of an unknown type, and its values would leave."""
        self._checked |= {name for other in self._registry.recognizers for name in other.supported_entities}
        for name in set(entities) - self._checked:
            if close := difflib.get_close_matches(name.upper(), self.profile.treatments, n=1, cutoff=0.85):
                raise PolicyError(f"unknown entity type {name}; did you mean {close[0]}?")


def is_superseded(other: EntityRecognizer, ours: PolicyRecognizer) -> bool:
    """A team's own subclass of a stock recognizer stays."""
    is_replaced = _RULE_THAT_REPLACES.get(type(other)) in ours.profile.settings.recognizers
    return other.supported_language == ours.supported_language and (is_replaced or isinstance(other, PolicyRecognizer))
