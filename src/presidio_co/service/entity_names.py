"""The entity names that Presidio's clients send, read as the pack's."""

import re
from collections.abc import Collection, Iterable

from presidio_co import entities
from presidio_co.errors import InputError, suggestion

CALLERS_OWN = "CUSTOM"
"""How audit events and metrics name a type that a request made up, since its name could be anything."""

COVERED_BY = {
    entities.ADDRESS: "LOCATION",
    entities.CONTACT: entities.PERSON,
    entities.DATE_OF_BIRTH: "DATE_TIME",
    entities.ID_DOCUMENT: "ES_PASSPORT",
}
"""A client that asks for the stock name on the right means the pack's type on the left too."""

# Presidio adds countries with most releases, so any prefix but Colombia's and Spain's passes for one of its types.
_STOCK = re.compile(
    r"""
    (?! CO_ | ES_ | ID_ ) [A-Z]{2} _ [A-Z0-9_]+
    | ABA_ROUTING_NUMBER | AGE | CRYPTO | DATE_TIME | ES_PASSPORT | ID | LOCATION | MAC_ADDRESS | MEDICAL_[A-Z_]+
    | NRP | ORGANIZATION | URL | UUID
    """,
    re.VERBOSE,
)


def wanted_types(names: Iterable[str], known: Collection[str]) -> set[str]:
    """A stock type that the pack does not look for matches nothing. Any other unknown name is a mistake."""
    wanted = set()
    for position, name in enumerate(names):
        name = name if name in known else name.strip().upper()
        if name not in known and not _STOCK.fullmatch(name):
            raise InputError(f"entities[{position}]: unknown entity type; {suggestion(name, known)}")
        wanted.add(name)
    return wanted | {own for own, stock in COVERED_BY.items() if stock in wanted}
