import json

import pytest

from presidio_co import InputError, LimitError, NotInVault, Protector


def test_erasing_and_deleting_give_events_and_closing_does_not():
    events = []
    protector = Protector("assistant", audit=events.append)
    held = [protector.conversation(id, subject="customer-77") for id in ("a", None, "c")]
    held[2].delete(request_id="r-1")
    assert protector.erase("customer-77", request_id="r-2") == 2
    with pytest.raises(NotInVault):
        held[0].restore("[TEL_1]")
    held[1].close()
    with pytest.raises(InputError):
        protector.erase("")
    assert [(event["operation"], event.get("deleted"), event["failed"]) for event in events] == [
        ("delete", 1, False),
        ("erase", 2, False),
        ("restore", None, True),
        ("erase", None, True),
    ]
    assert [event["request_id"] for event in events[:2]] == ["r-1", "r-2"]
    assert "customer-77" not in repr(events)


@pytest.mark.parametrize(
    "restore",
    [
        lambda chat, texts: chat.restore("".join(texts)),
        lambda chat, texts: chat.restore([{text: None} for text in texts]),
        lambda chat, texts: chat.restore(json.dumps(texts)),
        lambda chat, texts: chat.reply("".join(texts)).text,
        lambda chat, texts: list(chat.reply_stream(texts)),
    ],
    ids=["text", "keys", "json", "reply", "stream"],
)
def test_what_one_call_restores_has_a_limit(restore):
    chat = Protector("assistant").conversation()
    assert chat.protect("mi clave es " + "Ab1" * 3000) == "mi clave es [CLAVE_1]"
    with pytest.raises(LimitError, match="restored values are over the limit"):
        restore(chat, ["[CLAVE_1] "] * 5000)
    assert str(restore(chat, ["[CLAVE_1] "] * 20)).count("Ab1") == 20 * 3000
