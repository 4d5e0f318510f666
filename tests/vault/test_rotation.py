import base64
import json
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

from presidio_co import NotInVault, Protector, RedisVault, VaultError
from presidio_co.cli import app
from presidio_co.vault.cipher import Keyring

SECOND, THIRD = "the second key " * 3, "the third key " * 3


def rotate(vault, key, *old_keys):
    keys = {"PRESIDIO_CO_VAULT_KEY": key, "PRESIDIO_CO_VAULT_OLD_KEYS": " , ".join(old_keys)}
    return CliRunner().invoke(app, ["rotate", "--vault", str(vault)], env=keys)


def issue(vault, id, phone, **options):
    return vault.open("acme", id, **options).issue("TEL", phone, phone)


def test_new_data_uses_the_new_key_and_old_keys_open_theirs(server, vault_key):
    url, _ = server
    old, both, new = RedisVault(url), RedisVault(url, key=SECOND, old_keys=[vault_key]), RedisVault(url, key=SECOND)
    issue(old, "before", "3105550142", subject="customer-77")
    issue(both, "after", "3205550177", subject="customer-77")
    assert old.open("acme", "before").issued() == both.open("acme", "before").issued() == {"[TEL_1]": "3105550142"}
    assert new.open("acme", "after").issued() == {"[TEL_1]": "3205550177"}
    assert [issue(both, "before", phone) for phone in ("3105550142", "3155550199")] == ["[TEL_1]", "[TEL_2]"]
    for vault, id in [(old, "after"), (new, "before")]:
        for call, argument in [(vault.open, id), (vault.delete, id), (vault.erase, "customer-77")]:
            with pytest.raises(VaultError, match="another key"):
                call("acme", argument)
    assert both.erase("acme", "customer-77") == 2


def test_an_old_key_can_go_once_its_conversations_have_expired(server, vault_key):
    url, _ = server
    issue(RedisVault(url, ttl=0.3), "before", "3105550142")
    issue(RedisVault(url, key=SECOND, old_keys=[vault_key]), "after", "3205550177")
    time.sleep(0.35)
    assert issue(RedisVault(url, key=SECOND), "before", "3155550199") == "[TEL_1]"


def test_after_each_rotation_the_new_key_is_enough_and_the_old_one_is_refused(server, vault_key):
    url, client = server
    for key, fields in json.loads(Path(__file__).with_name("redis_v1.json").read_text()).items():
        client.hset(key, mapping={name: base64.b64decode(value) for name, value in fields.items()})
        client.expire(key, 1_000_000)
    held = RedisVault(url).open("acme", "stored", subject="customer-77")
    for old, new in [(vault_key, SECOND), (SECOND, THIRD)]:
        assert "needs no old key" in rotate(url, new, old).output
        assert "Re-encrypted 0 values" in rotate(url, new, old).output
        chat = Protector({"extends": "assistant", "tenant": "acme"}, vault=RedisVault(url, key=new)).conversation(
            "stored"
        )
        assert chat.protect("310 555 0142 o 3205550177") == "[TEL_1] o [TEL_3]"
        assert chat.restore("[TEL_1]") == "3105550142"
        with pytest.raises(VaultError, match="another key"):
            RedisVault(url, key=old).open("acme", "stored")
    with pytest.raises(VaultError, match="a rotation has replaced"):
        held.issue("TEL", "a", "3155550199")
    assert all(client.ttl(key) > 900_000 for key in client.scan_iter())
    assert RedisVault(url, key=THIRD).erase("acme", "customer-77") == 1
    with pytest.raises(NotInVault):
        RedisVault(url, key=THIRD).open("acme", "stored", create=False)


def test_an_interrupted_rotation_loses_nothing_and_the_next_finishes(server, vault_key, monkeypatch):
    url, _ = server
    job = RedisVault(url).open("acme", "batch")
    values = {job.issue("NUM", str(number), str(number)): str(number) for number in range(1200)}
    countdown, resealed = iter(range(800)), Keyring.resealed
    with monkeypatch.context() as patch:
        patch.setattr(Keyring, "resealed", lambda *given: [next(countdown), resealed(*given)][1])
        assert "needs no old key" not in rotate(url, SECOND, vault_key).output
    assert RedisVault(url, key=SECOND, old_keys=[vault_key]).open("acme", "batch").issued() == values
    finished = rotate(url, SECOND, vault_key)
    assert finished.exit_code == 0 and "1,200" not in finished.output
    assert RedisVault(url, key=SECOND).open("acme", "batch").issued() == values


def test_a_missing_old_key_is_reported_and_its_tenant_left_alone(server, vault_key):
    url, _ = server
    issue(RedisVault(url), "a", "3105550142")
    result = rotate(url, THIRD, SECOND)
    assert "keep the old keys: those given do not open 1 of" in str(result.exception)
    assert issue(RedisVault(url), "b", "3205550177") == "[TEL_1]"


def test_a_rotation_while_clients_run_gives_no_error(server, vault_key, traffic):
    url, _ = server
    old, ready = RedisVault(url), RedisVault(url, old_keys=[SECOND])
    switched, new = RedisVault(url, key=SECOND, old_keys=[vault_key]), RedisVault(url, key=SECOND)
    with traffic(old) as load:
        for workers in [(old, ready), (ready,), (ready, switched), (switched,)]:
            load.use(workers)
            load.goes_on()
        assert rotate(url, SECOND, vault_key).exit_code == 0
        load.use([switched, new])
    assert load.errors == []


def test_a_short_old_key_is_named(vault_key):
    with pytest.raises(VaultError, match="an old key is shorter"):
        RedisVault("redis://127.0.0.1:1", old_keys=["short"])
