"""The operators `pseudonym` and `fake`."""

import re

import pytest
from stdnum import iban, luhn
from stdnum.co import nit

from presidio_co import PolicyError, Protector
from presidio_co.entities import TYPES

VARIABLE = "PRESIDIO_CO_PSEUDONYM_KEY"


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv(VARIABLE, "a key for the tests of pseudonyms only")


def masked(operator, entity, values, tenant="acme"):
    protector = Protector({"tenant": tenant, "fields": {"x": {"entity": entity, "operator": operator}}})
    return [record["x"] for record in protector.anonymize_batch({"x": value} for value in values)]


@pytest.mark.parametrize("operator", ["pseudonym", "fake"])
@pytest.mark.parametrize(
    ("entity", "spellings"),
    [
        ("CO_CEDULA", [52123456, 52123456.0, "52.123.456", "52 123 456", "52'123.456", "C.C. No. 52123456"]),
        ("CO_CEDULA", ["52123456", "0052123456", "52123456.0", "52.123.456,00", "5,2123456E+07", "52,123,456"]),
        ("PHONE_NUMBER", [3105550142, "+57 (310) 555-0142", "3105550142.0", "3.105.550.142", "573105550142"]),
        ("CO_NIT", ["900.123.456-8", "900123456", "NIT 9001234568"]),
        ("PERSON", ["María Peña", "MARIA  PENA"]),
        ("EMAIL_ADDRESS", ["Luz@Example.com", "luz@example.com"]),
    ],
)
def test_every_spelling_gets_one_stand_in(operator, entity, spellings):
    assert len(set(masked(operator, entity, spellings))) == 1


def test_a_pseudonym_never_changes_between_releases():
    assert masked("pseudonym", "CO_CEDULA", ["52123456"]) == ["ID_hcfscftcfvsqgncqvnmc"]
    assert masked("fake", "PERSON", ["Luz Ospina"]) == ["Patricia López"]


def test_a_number_in_a_text_joins_with_or_without_its_cue():
    protector = Protector({"tenant": "acme", "defaults": {"operator": "pseudonym"}})
    (code,) = masked("pseudonym", "CO_CEDULA", ["52123456"])
    assert [protector.anonymize(text).text for text in ("cc 52.123.456", "52123456", code)] == [
        f"cc {code}",
        code,
        code,
    ]


@pytest.mark.parametrize("operator", ["pseudonym", "fake"])
def test_another_key_or_tenant_gives_another(operator, monkeypatch):
    results = masked(operator, "CO_CEDULA", ["52123456"]) + masked(operator, "CO_CEDULA", ["52123456"], "other")
    monkeypatch.setenv(VARIABLE, "another key, which is also long enough")
    assert len({*results, *masked(operator, "CO_CEDULA", ["52123456"])}) == 3


@pytest.mark.parametrize("secret", ["", "too short"])
def test_a_missing_or_short_key_fails_before_any_text(monkeypatch, secret):
    monkeypatch.setenv(VARIABLE, secret)
    with pytest.raises(PolicyError, match=VARIABLE):
        Protector({"defaults": {"operator": "fake"}})


@pytest.mark.parametrize(
    ("entity", "value", "is_believable"),
    [
        ("CO_CEDULA", "1.020.345.678", re.compile(r"1[01]\d{8}").fullmatch),
        ("PHONE_NUMBER", "310 555 0142", re.compile(r"3\d{9}").fullmatch),
        ("PHONE_NUMBER", "601 555 0100", re.compile(r"60\d{8}").fullmatch),
        ("EMAIL_ADDRESS", "luz@tienda.co", re.compile(r"[a-z.]+\d+@example\.com").fullmatch),
        ("CO_NIT", "900123456", nit.is_valid),
        ("CREDIT_CARD", "5555555555554444", luhn.is_valid),
        ("IBAN_CODE", "ES9121000418450200051332", iban.is_valid),
    ],
)
def test_a_fake_is_of_its_type(entity, value, is_believable):
    assert is_believable(*masked("fake", entity, [value]))


def test_a_fake_is_never_the_original():
    values = [*map(str, range(1, 100)), "asma", "omeprazol", "Laura", "-"]
    for entity in TYPES:
        assert all(fake != value for fake, value in zip(masked("fake", entity, values), values, strict=True))
    names = [f"Laura Gómez Díaz {'x' * length}" for length in range(100)]
    assert not re.search("Laura|Gómez|Díaz", " ".join(masked("fake", "PERSON", names)))
