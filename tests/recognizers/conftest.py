import re

import pytest

from presidio_co import Protector

MARK = re.compile(r"⟦(\w+)\|(.*?)⟧", re.DOTALL)


@pytest.fixture(scope="session")
def default():
    return Protector("default")


@pytest.fixture(scope="session")
def sales():
    return Protector("sales")


@pytest.fixture(scope="session")
def check():
    """Asserts that a protector masks exactly the marks of `mi cc ⟦CO_CEDULA|52.123.456⟧`."""

    def marks_are_found(protector, marked, **options):
        text = found = MARK.sub(r"\2", marked)
        for result in reversed(protector.analyze(text, **options)):
            value = text[result.start : result.end]
            found = f"{found[: result.start]}⟦{result.entity_type}|{value}⟧{found[result.end :]}"
        assert found == marked

    return marks_are_found
