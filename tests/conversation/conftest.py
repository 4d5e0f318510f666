from functools import cache

import pytest

from presidio_co import Protector

CONTACTS = ["Luz Ospina", "Iván Cuéllar", 'Juan "Tato" Mesa', "María Peña", "Rosa Blanco"]


@pytest.fixture(scope="session")
def protector_of():
    return cache(Protector)


@pytest.fixture
def chat(protector_of):
    """A new conversation in which every type is reversible."""
    with protector_of("assistant").conversation(contacts=CONTACTS) as conversation:
        yield conversation


@pytest.fixture
def chat_under():
    def start(**settings):
        return Protector({"extends": "assistant", **settings}).conversation(contacts=CONTACTS)

    return start
