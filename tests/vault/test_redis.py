import base64
import json
import sys
import traceback
import uuid
from pathlib import Path

import pytest

from presidio_co import Protector, RedisVault, VaultError
from presidio_co.vault.cipher import Cipher

STORED_VERSION_1 = Path(__file__).with_name("redis_v1.json")


def worker(url, **options):
    return Protector({"extends": "assistant", "tenant": "acme", **options}, vault=RedisVault(url))


def test_another_worker_resumes_the_turn(redis_url, vault_key):
    id = uuid.uuid4().hex

    def resumed():
        return worker(redis_url, guard={"trust_user_figures": True}).conversation(id)

    resumed().reply("¿Su cédula?")
    assert resumed().protect("1.020.345.678") == "[DOC_1]"
    resumed().protect("quiero 12 cajas")
    resumed().block([{"total": 812400}])
    assert resumed().reply("[DOC_1]: 12 cajas por 812.400 pesos").text == "1.020.345.678: 12 cajas por 812.400 pesos"
    assert resumed().reply("12 cajas por 812.400 pesos").replaced == 2


def test_nothing_is_readable_and_everything_expires(server):
    url, client = server
    chat = worker(url).conversation("573105550142", contacts=["Luz Ospina"])
    chat.protect("Luz Ospina, cel 3105550142, [TEL_3205550177], pregunta secreta")
    chat.block([{"total": 81240077}])
    stored = repr({key: client.hgetall(key) for key in client.scan_iter()})
    for secret in ("3105550142", "3205550177", "Ospina", "ospina", "secreta", "81240077", "acme", "TEL_"):
        assert secret not in stored
    assert [0 < client.ttl(key) <= 86400 for key in client.scan_iter()] == [True, True]
    chat.delete()
    assert [set(client.hgetall(key)) for key in client.scan_iter()] == [{b"version", b"key"}]


def test_use_renews_a_conversation(server):
    url, client = server
    scope = RedisVault(url, ttl=1000).open("acme", "a")
    for key in client.scan_iter():
        client.expire(key, 100)
    scope.lookup("[TEL_1]")
    assert [client.ttl(key) > 100 for key in client.scan_iter()] == [True, True]


def test_a_shorter_ttl_never_cuts_a_life(server):
    url, client = server
    RedisVault(url, ttl=4000).open("acme", "a", subject="customer-77")
    RedisVault(url, ttl=900).open("acme", "a", create=False).lookup("[TEL_1]")
    assert [client.ttl(key) > 3900 for key in client.scan_iter()] == [True, True, True]


def test_a_subject_is_unreadable_and_lives_as_long_as_its_conversations(server):
    url, client = server
    RedisVault(url, ttl=100).open("acme", "a", subject="3105550142")
    RedisVault(url, ttl=1000).open("acme", "a")
    assert [client.ttl(key) > 900 for key in client.scan_iter()] == [True, True, True]
    assert not any(b"3105550142" in key + client.dump(key) for key in client.scan_iter())
    assert RedisVault(url).erase("acme", "3105550142") == 1
    assert client.dbsize() == 1


def test_a_wrong_key_is_an_error_and_not_an_empty_vault(server):
    url, _ = server
    RedisVault(url).open("acme", "a")
    with pytest.raises(VaultError, match="another key"):
        RedisVault(url, key="a different key " * 3).open("acme", "a")


def test_a_later_format_is_refused(server):
    url, client = server
    scope = RedisVault(url).open("acme", "a")
    client.hset(min(client.scan_iter(), key=len), "version", 2)
    with pytest.raises(VaultError, match="upgrade"):
        scope.issued()


def test_a_vault_that_is_down_lets_nothing_out(start_redis, vault_key):
    events = []
    with start_redis() as url:
        protector = Protector("assistant", vault=RedisVault(url), audit=events.append)
        chat = protector.conversation("a")
    text = "cel 3105550142"
    for call in (lambda: chat.protect(text), lambda: chat.reply(text), lambda: protector.conversation("b")):
        with pytest.raises(VaultError, match="did not answer") as raised:
            call()
        assert raised.value.__context__ is None
    assert [(event["operation"], event["failed"]) for event in events] == [
        ("protect", True),
        ("reply", True),
        ("open", True),
    ]


def test_version_1_still_opens(server):
    url, client = server
    for key, fields in json.loads(STORED_VERSION_1.read_text()).items():
        client.hset(key, mapping={name: base64.b64decode(value) for name, value in fields.items()})
    chat = worker(url).conversation("stored", create=False)
    history = [{"role": "user", "content": "cel [TEL_1]"}, {"role": "assistant", "content": "Gracias."}]
    assert chat.protect("52.123.456 o 3205550177") == "[DOC_1] o [TEL_3]"
    assert chat.protect(history) == history
    assert chat.protect("310 555 0142") == "[TEL_1]"
    assert chat.reply("[TEL_1] debe 812.400 pesos").text == "3105550142 debe 812.400 pesos"


def test_a_bad_setup_says_what_to_do(monkeypatch, vault_key):
    url = "redis://:hunter2@127.0.0.1:hunter2"
    with pytest.raises(VaultError, match="looks like redis://") as raised:
        RedisVault(url)
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))
    with pytest.raises(VaultError, match="shorter than 32"):
        Cipher("short")
    monkeypatch.delenv("PRESIDIO_CO_VAULT_KEY")
    with pytest.raises(VaultError, match="needs a key in PRESIDIO_CO_VAULT_KEY"):
        Cipher()
    monkeypatch.setitem(sys.modules, "redis", None)
    with pytest.raises(VaultError, match=r"presidio-co\[redis\]"):
        RedisVault(url)


def test_ciphertext_cannot_be_changed_or_moved(vault_key):
    cipher = Cipher()
    sealed = cipher.encrypt(b"3105550142", "here")
    assert cipher.decrypt(sealed, "here") == b"3105550142"
    assert sealed != cipher.encrypt(b"3105550142", "here")
    for data, place in [(sealed, "there"), (sealed[:-1], "here"), (sealed[:3], "here")]:
        with pytest.raises(VaultError, match="wrong or the data is damaged"):
            cipher.decrypt(data, place)


def test_a_url_that_asks_for_decoded_answers_works_too(redis_url, vault_key):
    chat = worker(f"{redis_url}?decode_responses=True").conversation()
    assert chat.restore(chat.protect("cel 3105550142")) == "cel 3105550142"
