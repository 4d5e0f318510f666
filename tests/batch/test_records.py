"""`Protector.anonymize_batch`."""

import json
from collections import namedtuple
from datetime import date
from decimal import Decimal
from itertools import count, islice

import numpy
import pytest

from presidio_co import Blocked, InputError, LimitError, Protector

SALES = Protector("sales")


def one(record, protector=SALES, **options):
    (masked,) = protector.anonymize_batch([record], **options)
    return masked


def test_items_keep_their_order_and_null_stays_null():
    assert list(SALES.anonymize_batch(["hola", "", None, "cel 3105550142"])) == ["hola", "", None, "cel «TEL»"]


def test_it_is_lazy():
    endless = (f"mensaje {number}, cel 3105550142" for number in count())
    assert list(islice(SALES.anonymize_batch(endless), 2)) == ["mensaje 0, cel «TEL»", "mensaje 1, cel «TEL»"]


def test_keys_announce_values_and_the_rest_keeps_its_type():
    masked = one({"tel": 3105551234, "cedula": "1.020.345.678", "total": 1500000, "fecha": "2026-09-03"})
    assert masked == {"tel": "«TEL»", "cedula": "«DOC»", "total": 1500000, "fecha": "2026-09-03"}
    assert type(masked["total"]) is int


@pytest.mark.parametrize("value", [1.5, 1 / 3, True, Decimal("19.90"), date(2026, 9, 3), (1, "a"), frozenset({7})])
def test_what_is_not_masked_is_the_same(value):
    assert one({"dato": value}) == {"dato": value}
    assert type(one(value)) is type(value)


@pytest.mark.parametrize(
    "phone",
    [
        3105550142.0,
        Decimal("3105550142.00"),
        numpy.int64(3105550142),
        "3,10555E+09",
        "3,105,550,142.00",
        "3.105.550.142",
        "3105550142.0",
    ],
)
def test_a_phone_is_masked_however_it_is_stored(phone):
    assert one({"Celular": phone}) == {"Celular": "«TEL»"}


def test_an_amount_with_an_exponent_is_still_an_amount():
    assert one({"total": "1,24804E+07", "valor": "3,10555E+09"}) == {"total": "1,24804E+07", "valor": "«TEL»"}


def test_a_named_tuple_s_fields_are_keys():
    Sale = namedtuple("Sale", "cedula total")
    assert one(Sale(52123456, 52123456)) == Sale("«DOC»", 52123456)


def test_a_past_tool_call_stays_valid_json():
    call_id = "call_3105550142abcDEF"
    arguments = '{"cel":"3105550142","n":"Mar\\u00eda Pe\\u00f1a", "peso": 1.50}'
    call = {"role": "assistant", "tool_calls": [{"id": call_id, "function": {"name": "f", "arguments": arguments}}]}
    answer = {"role": "tool", "tool_call_id": call_id, "content": "ok"}
    masked_call, masked_answer = SALES.anonymize_batch([call, answer], contacts=["María Peña"])
    assert masked_call["tool_calls"] == [
        {"id": call_id, "function": {"name": "f", "arguments": '{"cel":"«TEL»","n":"C-1", "peso": 1.50}'}}
    ]
    assert masked_answer == answer


def test_a_repeated_key_in_held_json_hides_nothing():
    assert "310555" not in one('{"a": "3105550142", "a": "hola"}')


def test_timestamps_and_random_ids_survive_only_under_their_keys():
    record = {"created_at": 1788449400, "ts": "1788449400123", "chatId": "12345678-1234-4abc-8def-123456789012"}
    assert one(record) == record
    assert one({"nota": 1788449400, "id": 1020345678, "ts": 3105550142}) == {
        "nota": "«NUM»",
        "id": "«NUM»",
        "ts": "«TEL»",
    }


def test_keys_that_are_values_are_masked_and_kept_apart():
    masked = one({"3105550142": 1, "3205550177": 2, "luz_ospina": 3}, contacts=["Luz Ospina"])
    assert masked == {"«TEL»": 1, "«TEL» (2)": 2, "C-1": 3}


def test_a_question_announces_the_next_message_of_its_record_only():
    question, answer = {"content": "¿Su cédula?"}, {"content": "79456123"}
    assert one([question, answer]) == [question, {"content": "«DOC»"}]
    assert list(SALES.anonymize_batch([question, answer])) == [question, {"content": "«NUM»"}]


def test_numbering_restarts_for_each_item():
    items = ["Luz Ospina y María Peña", "María Peña"]
    assert list(SALES.anonymize_batch(items, contacts=["Luz Ospina", "María Peña"])) == ["C-1 y C-2", "C-1"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"include": ["nota"]}, [True, False, True]),
        ({"include": ["cliente.nota"]}, [False, False, True]),
        ({"include": ["CLIENTE"], "skip": ["telefono"]}, [False, False, True]),
        ({"skip": ["tel*"]}, [True, False, True]),
    ],
)
def test_fields_can_be_included_or_skipped(options, expected):
    phone = "3105550142"
    masked = one({"nota": phone, "cliente": {"Teléfono": phone, "nota": phone}}, **options)
    assert [value != phone for value in (masked["nota"], *masked["cliente"].values())] == expected


def test_a_field_inside_held_json_can_be_included():
    masked = one({"carga": '{"nota": "3105550142", "sede": "3205550177"}'}, include=["nota"])
    assert json.loads(masked["carga"]) == {"nota": "«TEL»", "sede": "3205550177"}


@pytest.mark.parametrize("bad", [b"cel 3105550142", object(), {"foto": bytearray(b"3105550142")}])
def test_a_bad_item_is_reported_by_position(bad):
    masked = SALES.anonymize_batch(["hola", bad, "adiós"])
    assert next(masked) == "hola"
    with pytest.raises(InputError, match="item 1: cannot scan") as raised:
        next(masked)
    assert raised.value.position == 1
    assert "310555" not in str(raised.value)


def test_a_blocked_item_is_reported_by_position():
    protector = Protector({"extends": "sales", "entities": {"PHONE_NUMBER": {"action": "block"}}})
    with pytest.raises(Blocked, match="item 1: the policy blocks PHONE_NUMBER"):
        list(protector.anonymize_batch(["hola", "cel 3105550142"]))


def test_a_record_that_holds_itself_is_refused():
    record = {}
    record["self"] = record
    with pytest.raises(LimitError, match="nested"):
        one(record)


@pytest.mark.parametrize("items", ["hola", {"a": 1}, 5])
def test_a_single_item_is_no_batch(items):
    with pytest.raises(InputError, match="wrap a single item"):
        SALES.anonymize_batch(items)


def test_each_item_gets_an_audit_event():
    events = []
    list(Protector("sales", audit=events.append).anonymize_batch(["hola", {"tel": 3105550142}]))
    assert [event["pii_counts"] for event in events] == [{}, {"PHONE_NUMBER": 1}]
