"""What both vaults promise."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from presidio_co import InputError, MemoryVault, NotInVault, RedisVault, VaultError


@pytest.fixture(params=["memory", "redis"])
def make_vault(request, vault_key):
    if request.param == "memory":
        return MemoryVault
    url = request.getfixturevalue("redis_url")
    return lambda **options: RedisVault(url, **options)


@pytest.fixture
def id():
    return uuid.uuid4().hex


def test_an_identity_keeps_its_token_and_its_first_spelling(make_vault, id):
    scope = make_vault().open("acme", id)
    assert scope.issue("TEL", "phone:3105550142", "310 555 0142") == "[TEL_1]"
    assert scope.issue("TEL", "phone:3205550177", "3205550177") == "[TEL_2]"
    assert scope.issue("C", "contact:luz", "Luz \ud83d") == "C-1"
    assert scope.issue("TEL", "phone:3105550142", "3105550142") == "[TEL_1]"
    assert scope.issued() == {"[TEL_1]": "310 555 0142", "[TEL_2]": "3205550177", "C-1": "Luz \ud83d"}
    assert (scope.lookup("[TEL_1]"), scope.lookup("[TEL_3]")) == ("310 555 0142", None)


def test_a_reserved_token_is_never_issued_and_an_issued_one_stays(make_vault, id):
    scope = make_vault().open("acme", id)
    scope.reserve("[TEL_1]")
    assert scope.issue("TEL", "a", "3105550142") == "[TEL_2]"
    scope.reserve("[TEL_2]")
    assert scope.issued() == {"[TEL_2]": "3105550142"}
    assert scope.lookup("[TEL_1]") is None


def test_tenants_and_ids_are_kept_apart(make_vault, id):
    vault = make_vault()
    vault.open("acme", id).issue("TEL", "a", "3105550142")
    assert vault.open("acme", id, create=False).issued() == {"[TEL_1]": "3105550142"}
    assert vault.open("other", id).issued() == vault.open("acme", f"{id}2").issued() == {}


def test_notes_are_sets(make_vault, id):
    scope = make_vault().open("acme", id)
    scope.add_notes("seen", ["a", "b"])
    scope.add_notes("seen", ["b", "c"])
    scope.add_notes("seen twice", ["z"])
    assert scope.notes("seen") == {"a", "b", "c"}
    scope.add_notes("seen", ["d"], replace=True)
    assert scope.notes("seen") == {"d"}
    scope.add_notes("seen", [], replace=True)
    assert (scope.notes("seen"), scope.notes("seen twice")) == (set(), {"z"})


def test_a_deleted_scope_stays_dead_when_its_id_is_used_again(make_vault, id):
    vault = make_vault()
    old = vault.open("acme", id)
    assert (vault.delete("acme", id), vault.delete("acme", id)) == (True, False)
    with pytest.raises(NotInVault):
        vault.open("acme", id, create=False)
    vault.open("acme", id).issue("TEL", "b", "3205550177")
    with pytest.raises(NotInVault):
        old.lookup("[TEL_1]")


def test_erasing_deletes_a_subjects_stores_in_one_tenant(make_vault, id):
    vault = make_vault()
    first = vault.open("acme", f"{id}1", subject=id)
    vault.open("acme", f"{id}2")
    vault.open("acme", f"{id}2", subject=id)
    vault.open("acme", f"{id}2", subject="someone else")
    kept = [vault.open("acme", f"{id}3", subject=f"{id}x"), vault.open("other", f"{id}1", subject=id)]
    assert (vault.erase("acme", id), vault.erase("acme", id)) == (2, 0)
    for gone in (first.issued, lambda: vault.open("acme", f"{id}2", create=False)):
        with pytest.raises(NotInVault):
            gone()
    assert [store.issued() for store in kept] == [{}, {}]


def test_erasing_spares_an_id_that_is_someone_elses_by_now(make_vault, id):
    vault = make_vault(ttl=0.5)
    vault.open("acme", f"{id}deleted", subject=id)
    vault.open("acme", f"{id}expired", subject=id)
    vault.delete("acme", f"{id}deleted")
    for _ in range(12):
        vault.open("acme", id, subject=id)
        time.sleep(0.05)
    reused = [vault.open("acme", f"{id}{how}") for how in ("deleted", "expired")]
    assert vault.erase("acme", id) == 1
    assert [store.issued() for store in reused] == [{}, {}]


def test_subjects_are_checked_and_limited(make_vault, id):
    vault = make_vault()
    for call in (lambda: vault.open("acme", id, subject=""), lambda: vault.erase("acme", None)):
        with pytest.raises(InputError, match="a subject is a string"):
            call()
    for number in [*range(100), 0]:
        vault.open("acme", id, subject=f"{id}{number}")
    with pytest.raises(InputError, match="up to 100 subjects"):
        vault.open("acme", id, subject="one more")


def test_a_scope_expires(make_vault, id):
    vault = make_vault(ttl=0.05)
    scope = vault.open("acme", id)
    time.sleep(0.1)
    with pytest.raises(NotInVault):
        scope.issue("TEL", "a", "3105550142")
    with pytest.raises(NotInVault):
        vault.open("acme", id, create=False)


def test_numbering_is_atomic(make_vault, id):
    vault = make_vault()

    def issue_all(start):
        scope = vault.open("acme", id)
        return {n % 50: scope.issue("TEL", str(n % 50), str(n % 50)) for n in range(start, start + 50)}

    with ThreadPoolExecutor(8) as pool:
        first, *others = pool.map(issue_all, range(0, 48, 6))
    assert all(other == first for other in others)
    assert set(first.values()) == {f"[TEL_{n}]" for n in range(1, 51)}


@pytest.mark.parametrize("bad", ["", "x" * 257, 7])
def test_a_bad_id_is_refused(make_vault, bad):
    with pytest.raises(InputError, match="1 to 256"):
        make_vault().open("acme", bad)


def test_use_renews_a_scope_in_memory(monkeypatch):
    clock = [0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    scope = MemoryVault(ttl=10).open("acme", "a")
    for clock[0] in (8, 16, 24):
        assert scope.issue("TEL", "a", "3105550142") == "[TEL_1]"


def test_memory_drops_the_longest_idle_conversation():
    vault = MemoryVault(max_conversations=2)
    first, second = vault.open("acme", "1"), vault.open("acme", "2")
    first.issued()
    vault.open("acme", "3")
    assert first.issued() == {}
    with pytest.raises(NotInVault):
        second.issued()


def test_memory_is_bounded_in_bytes():
    vault = MemoryVault(max_bytes=10_000)
    first, second = vault.open("acme", "1"), vault.open("acme", "2")
    for note in "abcdef":
        first.add_notes("rows", [note * 4000], replace=True)
    second.add_notes("rows", ["y" * 7000])
    with pytest.raises(NotInVault):
        first.issued()
    with pytest.raises(VaultError, match="full"):
        second.add_notes("rows", ["z" * 7000])
    assert second.notes("rows") == {"y" * 7000}
