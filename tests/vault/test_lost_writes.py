"""After Redis goes back in time, a token never comes to mean another person."""

from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
import redis

from presidio_co import NotInVault, Protector, RedisVault, VaultError

pytestmark = pytest.mark.usefixtures("vault_key")


def worker(url, **options):
    return Protector("assistant", vault=RedisVault(url, **options))


@contextmanager
def forgotten(client):
    """The same server, so only a process that saw the writes can tell."""
    dumps = {key: client.dump(key) for key in client.scan_iter()}
    yield
    for key, dump in dumps.items():
        client.restore(key, 100_000, dump, replace=True)


def test_a_process_that_saw_the_lost_token_refuses_until_the_conversation_is_deleted(server):
    url, client = server
    protector = worker(url)
    chat = protector.conversation("a")
    chat.protect("cel 3105550142")
    with forgotten(client):
        assert chat.protect("cel 3205550177") == "cel [TEL_2]"
    for held in (chat, protector.conversation("a")):
        with pytest.raises(VaultError, match="lost recent writes"):
            held.protect("cel 3155550199")
    assert worker(url).conversation("a").protect("cel 3155550199") == "cel [TEL_1002]"
    protector.conversation("a").delete()
    assert protector.conversation("a").protect("cel 3155550199") == "cel [TEL_1]"


def test_a_token_that_another_process_issued_again_is_not_restored(server):
    url, client = server
    chat = worker(url).conversation("a")
    with forgotten(client):
        chat.protect("cel 3205550177")
    worker(url).conversation("a").protect("cel 3155550199 o 3105550142")
    with pytest.raises(VaultError, match="lost recent writes"):
        chat.reply("Llamo al [TEL_1]")


def test_after_a_restart_from_a_snapshot_numbers_are_never_used_twice(start_redis, tmp_path):
    with start_redis(f"dir {tmp_path}") as url:
        survivor = worker(url)
        worker(url).conversation("old").protect("cel 3105550142")
        redis.Redis.from_url(url).save()
        assert worker(url).conversation("old").protect("cel 3205550177, CC 79.456.123") == "cel [TEL_2], CC [DOC_1]"
        survivor.conversation("new").protect("cel 3205550177")
    with start_redis(f"dir {tmp_path}", port=urlsplit(url).port):
        chat = worker(url).conversation("old")
        assert chat.protect("cel 3155550199, CC 52.123.456") == "cel [TEL_1002], CC [DOC_1001]"
        assert chat.restore("[TEL_1] [TEL_2] [TEL_1002]") == "3105550142 [TEL_2] 3155550199"
        with pytest.raises(NotInVault):
            survivor.conversation("new", create=False)
        assert survivor.conversation("new").protect("cel 3155550199") == "cel [TEL_1001]"


def test_no_token_goes_out_before_a_replica_has_it(server, start_redis, eventually, monkeypatch):
    monkeypatch.setattr("presidio_co.vault.redis_link.SECONDS_TO_WAIT_FOR_REPLICAS", 1)
    url, client = server
    chat = worker(url, wait_for_replicas=1).conversation("a")
    for _ in range(2):  # The second time, the primary has the token already.
        with pytest.raises(VaultError, match="0 of the 1 replicas"):
            chat.protect("cel 3105550142")
    with start_redis(f"replicaof 127.0.0.1 {urlsplit(url).port}") as replica:
        eventually(lambda: client.info().get("slave0", {}).get("state") == "online")
        assert chat.protect("cel 3105550142") == "cel [TEL_1]"
        redis.Redis.from_url(replica).replicaof("NO", "ONE")
        assert worker(replica).conversation("a", create=False).restore("[TEL_1]") == "3105550142"
    with pytest.raises(VaultError, match="0 of the 1 replicas"):
        chat.delete()
