"""The tagger's places among the rules."""

from collections.abc import Iterable, Sequence
from typing import Final, Protocol

from presidio_co import entities
from presidio_co.recognizers.engine.findings import TAGGER, Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.triggers import ALWAYS
from presidio_co.recognizers.tagger.network import network

_WORDS_OF_RULE: Final = {
    "address": [entities.ADDRESS],
    "contact": [entities.CONTACT],
    "health": [entities.DIAGNOSIS, entities.MEDICATION],
    "trait": [entities.SENSITIVE_TRAIT],
    "bare_secret": [entities.CREDENTIAL],
    "person": [entities.PERSON],
}
_CODES_OF_RULE: Final = {
    "plate": [entities.LICENSE_PLATE],
    "birth_date": [entities.DATE_OF_BIRTH],
    "document": [entities.ID_DOCUMENT],
    "patient_id": [entities.PATIENT_ID],
    "bank_account": [entities.BANK_ACCOUNT],
    "phone": [entities.PHONE_NUMBER],
    "email": [entities.EMAIL_ADDRESS],
    "handle": [entities.SOCIAL_HANDLE],
}


class Step(Protocol):
    name: str

    def triggers(self) -> Iterable[str]: ...

    def find(self, folded: FoldedText) -> Iterable[Finding]: ...


class TaggerStep:
    """Here the cascade asks the tagger for the spans of these types that the earlier rules left."""

    def __init__(self, entity_types: frozenset[str]) -> None:
        network()  # So that a broken install fails when the policy loads.
        self.name = TAGGER
        self.entity_types = entity_types

    def triggers(self) -> Iterable[str]:
        return [ALWAYS]


def with_tagger(rules: Sequence[Step]) -> list[Step | TaggerStep]:
    """It adds only types whose rules run. Words go before the rules that count on a name, and codes last."""
    names = [type(rule).__module__.rpartition(".")[2] for rule in rules]
    steps: list[Step | TaggerStep] = [*rules]
    if words := [at for at, name in enumerate(names) if name in _WORDS_OF_RULE]:
        steps.insert(words[-1] + 1, TaggerStep(frozenset([kind for at in words for kind in _WORDS_OF_RULE[names[at]]])))
    if codes := frozenset([kind for name in names for kind in _CODES_OF_RULE.get(name, [])]):
        steps.append(TaggerStep(codes))
    return steps
