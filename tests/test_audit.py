import asyncio
import hashlib
import json
import logging
import uuid
from datetime import datetime, timedelta

import pytest

from presidio_co import Blocked, InputError, Protector

TEXT = "cel 3105550142 o 3205550177, cc 52.123.456"


@pytest.fixture
def events():
    return []


def protector(audit, **phone):
    return Protector({"extends": "assistant", "tenant": "acme", "entities": {"PHONE_NUMBER": phone}}, audit=audit)


def test_an_event_says_what_was_done(events):
    audited = protector(events.append)
    audited.anonymize(TEXT, request_id="r-1")
    (event,) = events
    assert datetime.fromisoformat(event.pop("timestamp")).utcoffset() == timedelta(0)
    assert event == {
        "version": 1,
        "request_id": "r-1",
        "tenant_id": "acme",
        "operation": "anonymize",
        "pii_detected": True,
        "pii_types": ["CO_CEDULA", "PHONE_NUMBER"],
        "pii_counts": {"CO_CEDULA": 1, "PHONE_NUMBER": 2},
        "redaction_applied": True,
        "policy_decision": "allow",
        "failed": False,
        "figures_replaced": 0,
        "unknown_tokens": 0,
        "candidates": [],
        "policy_fingerprint": audited.policy.fingerprint,
    }


@pytest.mark.parametrize(
    ("phone", "detected", "redacted", "decision"),
    [
        ({"action": "monitor"}, True, False, "allow"),
        ({"operator": "keep"}, True, False, "allow"),
        ({"action": "review"}, True, True, "review"),
        ({"action": "off"}, False, False, "allow"),
    ],
)
def test_detected_is_not_redacted(events, phone, detected, redacted, decision):
    protector(events.append, **phone).conversation().protect("cel 3105550142")
    assert [(e["pii_detected"], e["redaction_applied"], e["policy_decision"]) for e in events] == [
        (detected, redacted, decision)
    ]


def test_blocked_and_failed_requests_are_audited_and_told_apart(events):
    chat = protector(events.append, action="block").conversation()
    with pytest.raises(Blocked):
        chat.protect([{"role": "user", "content": "cc 52.123.456"}, {"role": "user", "content": "cel 3105550142"}])
    with pytest.raises(InputError):
        chat.protect(["cc 52.123.456", b"bytes"])
    with pytest.raises(InputError):
        list(chat.reply_stream(["Son 5 cajas. Y", 7]))
    assert [(e["policy_decision"], e["redaction_applied"], e["failed"]) for e in events] == [
        ("block", False, False),
        ("block", False, True),
        ("block", False, True),
    ]


def test_each_call_of_a_conversation_is_one_event_without_values(events):
    async def answer():
        yield "Son 9 cajas."

    async def read(stream):
        return [piece async for piece in stream]

    with protector(events.append).conversation("573105550142") as chat:
        chat.protect([{"role": "user", "content": TEXT}] * 2)
        chat.protect("[TEL_1]")
        chat.block([{"tel": "3105550142"}])
        chat.reply("Son 5 cajas y 6 bolsas para [TEL_1] y [TEL_9]")
        chat.restore("[TEL_1] [DOC_7]")
        abandoned = chat.reply_stream(["Son 8 cajas. Y", " más"])
        next(abandoned)
        del abandoned
        asyncio.run(read(chat.areply_stream(answer())))
    assert [(e["operation"], e["redaction_applied"], e["figures_replaced"], e["unknown_tokens"]) for e in events] == [
        ("protect", True, 0, 0),
        ("protect", False, 0, 0),
        ("block", False, 0, 0),
        ("reply", False, 2, 1),
        ("restore", False, 0, 1),
        ("reply", False, 1, 0),
        ("reply", False, 1, 0),
    ]
    assert len({event["request_id"] for event in events}) == len(events)
    for secret in ("3105550142", "123.456", hashlib.sha256(b"3105550142").hexdigest()[:12]):
        assert secret not in json.dumps(events)


def test_a_logger_gets_json(caplog):
    with caplog.at_level(logging.INFO, "audit"):
        protector(logging.getLogger("audit")).anonymize(TEXT)
    assert [json.loads(record.message)["tenant_id"] for record in caplog.records if record.name == "audit"] == ["acme"]


def test_a_file_gains_a_line_for_each_request(tmp_path):
    path = tmp_path / "audit.jsonl"
    for target in (path, str(path)):
        protector(target).anonymize(TEXT)
    assert [json.loads(line)["pii_counts"]["PHONE_NUMBER"] for line in path.read_text().splitlines()] == [2, 2]


def test_nothing_goes_out_unaudited(tmp_path):
    def broken(event):
        raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        protector(broken).anonymize(TEXT)
    with pytest.raises(FileNotFoundError):
        protector(tmp_path / "missing" / "audit.jsonl")


def test_a_target_that_would_lose_events_is_refused():
    async def never_awaited(event):
        pass

    for target in (never_awaited, []):
        with pytest.raises(InputError, match="audit takes"):
            protector(target)


def test_a_logger_adapter_gets_a_request_id_that_was_a_uuid(caplog):
    request_id = uuid.UUID(int=7)
    with caplog.at_level(logging.INFO, "audit"):
        protector(logging.LoggerAdapter(logging.getLogger("audit"))).anonymize(TEXT, request_id=request_id)
    assert json.loads(caplog.messages[-1])["request_id"] == str(request_id)


def test_the_file_stays_put_when_the_working_directory_changes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    audited = protector("audit.jsonl")
    monkeypatch.chdir(tmp_path.parent)
    audited.anonymize(TEXT)
    assert json.loads((tmp_path / "audit.jsonl").read_text())["pii_detected"]
