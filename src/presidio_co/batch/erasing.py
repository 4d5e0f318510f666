"""Erases values from a job's vault."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from presidio_co.batch.originals import holds_values
from presidio_co.conversation.mentions import prefix_of
from presidio_co.entities import TYPES
from presidio_co.operators.pseudonym import identity_of
from presidio_co.text.tokens import TOKEN
from presidio_co.vault.base import JobStore


class Erased(NamedTuple):
    tokens: int
    unmatched: int
    """How many of the given values the vault did not hold."""


def erase_values(store: JobStore, values: Collection[str]) -> Erased:
    """The values come without their types, so each is compared with every entry as that entry's type would be."""

    @cache
    def given_as(entity_type: str) -> dict[str, set[str]]:
        by_identity = defaultdict(set)
        for value in values:
            by_identity[identity_of(entity_type, value)].add(value)
        return by_identity

    unwanted, originals, unmatched = set(), set(), set(values)
    for token, stored in store.entries():
        if holds_values(token):
            originals.add(token)
        for entity_type in _types_of(prefix_of(token)) if TOKEN.fullmatch(token) else ():
            if matched := given_as(entity_type).get(identity_of(entity_type, stored)):
                unwanted.add(token)
                unmatched -= matched
    if unwanted:
        # Without its masked file, an original does not tell whether it has the value.
        store.forget(unwanted | originals)
    return Erased(len(unwanted), len(unmatched))


@cache
def _types_of(prefix: str) -> list[str]:
    """A tenant's own type is its own prefix."""
    return [kind.name for kind in TYPES.values() if kind.prefix == prefix] or [prefix]
