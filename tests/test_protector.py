import json
import logging
import socket
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

from presidio_co import Blocked, InputError, LimitError, PolicyError, Protector, ScanError
from presidio_co.recognizers import ColombianPhoneRecognizer

EXAMPLE = "mándamelo al 310 555 1234, mi cédula es 1.020.345.678, son 1.500.000"


@pytest.mark.parametrize("policy", ["default", "sales", "finance"])
def test_hides_the_data_and_keeps_the_price(policy):
    assert Protector(policy).anonymize(EXAMPLE).text == "mándamelo al «TEL», mi cédula es «DOC», son 1.500.000"


def test_items_point_into_the_masked_text():
    masked = Protector().anonymize(EXAMPLE)
    items = [(item.entity_type, masked.text[item.start : item.end], item.operator) for item in masked.items]
    assert items == [("PHONE_NUMBER", "«TEL»", "replace"), ("CO_CEDULA", "«DOC»", "replace")]
    assert json.loads(masked.to_json())["items"][0]["text"] == "«TEL»"


def test_one_value_has_one_token_and_two_never_share_one():
    text = "320 555 0177, +57 3105550142, 310-555-0142, cc 52.123.456, cédula 52123456, A@correo.co, a@correo.co"
    expected = "[TEL_1], [TEL_2], [TEL_2], cc [DOC_1], cédula [DOC_1], [EMAIL_1], [EMAIL_1]"
    assert Protector("assistant").anonymize(text).text == expected


@pytest.mark.parametrize("policy", ["default", "assistant"])
def test_masked_text_is_left_as_it_is(policy):
    protector = Protector(policy)
    masked = protector.anonymize(f"soy Ana Ruiz, clave 4826, {EXAMPLE}", contacts=["Ana Ruiz"]).text
    assert protector.anonymize(masked).text == masked


def test_asking_for_some_types_splits_no_number():
    results = Protector().analyze("378282246310005 o 3105550142", entities=["PHONE_NUMBER"])
    assert [(result.start, result.end) for result in results] == [(18, 28)]


def test_a_misspelt_type_is_an_error():
    with pytest.raises(PolicyError, match="CO_NITT; did you mean CO_NIT"):
        Protector().analyze(EXAMPLE, entities=["CO_NITT"])


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("a" * (10 * 2**20 + 1), LimitError, "10 MB"),
        ("ñ" * 6 * 2**20, LimitError, "10 MB"),
        (b"x", InputError, "bytes"),
    ],
    ids=["long", "long in bytes", "not text"],
)
def test_bad_text_is_refused(text, error, message):
    with pytest.raises(error, match=message):
        Protector().anonymize(text)


def test_a_broken_recognizer_raises_without_the_text(monkeypatch):
    def find(self, passage):
        raise ValueError(passage.text)

    monkeypatch.setattr(ColombianPhoneRecognizer, "find", find)
    with pytest.raises(ScanError, match="ColombianPhoneRecognizer failed") as raised:
        Protector().anonymize(EXAMPLE)
    assert "555" not in "".join(traceback.format_exception(raised.value))


def test_a_pattern_that_times_out_raises():
    protector = Protector({"patterns": [{"entity": "CODE", "regex": "(a|aa)+b"}]})
    with pytest.raises(ScanError, match="timed out"):
        protector.anonymize("a" * 60 + "cb")


def test_no_value_reaches_a_log_a_repr_or_an_error(caplog):
    caplog.set_level(logging.DEBUG)
    monitor, block = (Protector({"defaults": {"action": action}}) for action in ("monitor", "block"))
    with pytest.raises(Blocked) as raised:
        block.anonymize(EXAMPLE)
    shown = [monitor, monitor.anonymize(EXAMPLE), Protector().analyze(EXAMPLE), raised.value, caplog.text]
    assert "555 1234" not in repr(shown)
    assert "345.678" not in repr(shown)


def test_needs_no_network(monkeypatch):
    monkeypatch.delattr(socket, "socket")
    monkeypatch.delattr(socket, "getaddrinfo")
    assert Protector().anonymize("escriba a ana@correo.co").text == "escriba a «EMAIL»"


def test_threads_share_one_protector():
    protector = Protector("assistant")

    def mask(number):
        name = "Zz" + "".join(chr(97 + int(digit)) for digit in f"{number:03}")
        return protector.anonymize(f"{name} 31055{number:05}", contacts=[name]).text

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(mask, range(1, 500))) == {"C-1 [TEL_1]"}


def test_a_url_is_no_vault():
    with pytest.raises(InputError, match="RedisVault"):
        Protector(vault="redis://localhost")
