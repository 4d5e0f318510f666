"""Erasing from a job's vault, changing its key, and the trail of both."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest
import redis

from presidio_co import Protector, RedisVault
from presidio_co.vault.cipher import Keyring

TEXT = "Luz Ospina, cel 310 555 0142 o 3205550177, CC 79.456.123, en la bodega C-2\nsí, 3105550142\n"
SECOND, THIRD = "the second key " * 3, "the third key " * 3


@pytest.fixture(params=["file", "redis"])
def vault(request, vault_key, start_redis):
    if request.param == "file":
        yield "tokens.vault"
        return
    with start_redis() as url:
        yield url


@pytest.fixture
def job(run, masked, tokenizing, vault):
    class Job:
        def mask(self, text, *options):
            return masked("in.txt", text, *tokenizing, "--vault", vault, *options)

        def __call__(self, command, *options, stdin=""):
            return run(command, *options, *tokenizing, "--vault", vault, stdin=stdin.encode())

    return Job()


def events():
    return [json.loads(line) for line in Path("audit.jsonl").read_text().splitlines()]


def test_erased_values_restore_to_nothing_and_their_tokens_are_never_issued_again(job):
    out = job.mask(TEXT)
    assert job("restore", stdin=out).out.decode() == TEXT
    erased = job(
        "erase",
        "--values",
        "--audit",
        "audit.jsonl",
        stdin="\ufeff+57 3105550142\r\n\r\nLUZ OSPINA\r\n79456123\r\n3001112233",
    )
    assert erased.out == b"Erased 3 values.\n" and "1 line matched nothing" in erased.err
    restored = job("restore", "--audit", "audit.jsonl", stdin=out)
    assert restored.out.decode() == "C-1, cel [TEL_1] o 3205550177, CC [DOC_1], en la bodega C-2\nsí, [TEL_1]\n"
    assert "did not write" not in restored.err
    again = job.mask(TEXT)
    assert again == "C-3, cel [TEL_3] o [TEL_2], CC [DOC_2], en la bodega C-2\nsí, [TEL_3]\n"
    assert job("restore", stdin=again).out.decode() == TEXT
    summary = [(event["operation"], event.get("deleted"), event["unknown_tokens"]) for event in events()]
    assert summary == [("erase", 3, 0), ("restore", None, 5)]
    assert "3105550142" not in Path("audit.jsonl").read_text()


def test_after_each_rotation_only_the_new_key_opens_it_and_values_keep_their_tokens(
    job, run, vault, vault_key, monkeypatch
):
    out = job.mask(TEXT)
    for old, new in [(vault_key, SECOND), (SECOND, THIRD)]:
        monkeypatch.setenv("PRESIDIO_CO_VAULT_KEY", new)
        monkeypatch.setenv("PRESIDIO_CO_VAULT_OLD_KEYS", old)
        assert job("restore", stdin=out).out.decode() == TEXT
        assert b"needs no old key" in run("rotate", "--vault", vault).out
        assert b"Re-encrypted 0 values" in run("rotate", "--vault", vault).out
        monkeypatch.delenv("PRESIDIO_CO_VAULT_OLD_KEYS")
        assert job("restore", stdin=out).out.decode() == TEXT
        assert job.mask("María Peña, 3205550177") == "C-3, [TEL_2]"
        monkeypatch.setenv("PRESIDIO_CO_VAULT_KEY", old)
        assert job("restore", stdin=out).code == 1


def test_a_file_of_format_1_survives_an_interrupted_rotation_and_keeps_no_old_ciphertext(
    run, masked, tokenizing, vault_key, monkeypatch
):
    shutil.copy(Path(__file__).with_name("v1.vault"), "v")
    with closing(sqlite3.connect("v")) as database:
        old = [sealed for (sealed,) in database.execute("SELECT value FROM tokens UNION SELECT salt FROM header")]
    monkeypatch.setenv("PRESIDIO_CO_VAULT_KEY", SECOND)
    assert "PRESIDIO_CO_VAULT_OLD_KEYS" in run("rotate", "--vault", "v").err
    monkeypatch.setenv("PRESIDIO_CO_VAULT_OLD_KEYS", vault_key)
    with monkeypatch.context() as patch:
        patch.setattr(Keyring, "resealed", Mock(side_effect=[b"half done", KeyboardInterrupt]))
        assert run("rotate", "--vault", "v").code == 130
    assert b"Re-encrypted 2 values" in run("rotate", "--vault", "v").out
    monkeypatch.delenv("PRESIDIO_CO_VAULT_OLD_KEYS")
    assert run("restore", "--vault", "v", stdin=b"C-1 [TEL_1]").out == b"Luz Ospina 3105550142"
    assert masked("a.txt", "310 555 0142 y 3205550177", *tokenizing, "--vault", "v") == "[TEL_1] y [TEL_3]"
    assert not any(sealed in Path("v").read_bytes() for sealed in old)


def test_restoring_never_cuts_a_jobs_life_and_stays_exact_after_a_restart(
    run, masked, tokenizing, start_redis, vault_key, tmp_path
):
    with start_redis(f"dir {tmp_path}") as url, redis.Redis.from_url(url) as client:
        options = *tokenizing, "--vault", url
        masked("a.txt", "cel 3155550199", *options, "--vault-days", 400)
        client.save()
    with start_redis(f"dir {tmp_path}") as url, redis.Redis.from_url(url) as client:
        options = *tokenizing, "--vault", url
        restored = run("restore", *options, stdin=masked("b.txt", TEXT, *options).encode())
        assert restored.out.decode() == TEXT and "did not write" not in restored.err
        assert all(client.ttl(key) > 399 * 86_400 for key in client.scan_iter())


def test_the_command_erases_subjects(run, redis_url, vault_key, tokenizing):
    protector = Protector("acme.yaml", vault=RedisVault(redis_url))
    for id, subject in enumerate(["cli-1", "cli-1", "cli-2", "cli-3"]):
        protector.conversation(f"erased by command {id}", subject=subject)
    options = *tokenizing, "--vault", redis_url, "--audit", "audit.jsonl"
    assert run("erase", "cli-1", *options).out == b"Erased 2 conversations of tenant acme.\n"
    assert run("erase", "-", *options, stdin=b"cli-2\ncli-3\ncli-4\n").out.startswith(b"Erased 2 ")
    assert [event["deleted"] for event in events()] == [2, 1, 1, 0]


@pytest.mark.parametrize(
    ("arguments", "stdin", "words"),
    [
        (["erase"], b"", "either a subject or --values"),
        (["erase", "ana"], b"", "a file holds no conversations"),
        (["erase", "--values"], b" \n", "standard input is empty"),
        (["erase", "--values"], b"ana", "no such vault"),
        (["rotate"], b"", "no such vault"),
    ],
)
def test_a_mistake_says_what_to_do_and_makes_no_vault(run, vault_key, arguments, stdin, words):
    result = run(*arguments, "--vault", "missing.vault", stdin=stdin)
    assert result.code == 1 and words in result.err and not Path("missing.vault").exists()


def test_what_one_record_restores_has_a_limit(run, masked, tokenizing, vault_key):
    masked("a.txt", "mi clave es " + "Ab1" * 3000, "--policy", "assistant", "--vault", "v")
    line = json.dumps({"a": "[CLAVE_1] " * 700}) + "\n"
    Path("many.jsonl").write_text(line * 2)
    Path("one.jsonl").write_text(line.replace("[CLAVE_1] ", "[CLAVE_1] " * 2))
    assert run("restore", "many.jsonl", "--vault", "v").code == 0
    assert "over the limit" in run("restore", "one.jsonl", "--vault", "v").err
