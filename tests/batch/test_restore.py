"""`--vault` and `restore`."""

import json
import shutil
import sqlite3
import uuid
from contextlib import closing
from pathlib import Path

import pytest

from presidio_co.vault.file import FileVault

pytestmark = pytest.mark.usefixtures("vault_key")


@pytest.fixture(params=["file", "redis"])
def job(request, tokenizing):
    if request.param == "file":
        return *tokenizing, "--vault", "tokens.vault"
    return *tokenizing, "--vault", request.getfixturevalue("redis_url"), "--vault-id", uuid.uuid4()


def test_numbering_spans_records_and_later_runs(run, masked, job):
    assert masked("a.jsonl", '"3105550142"\n"3205550177"\n', *job) == '"[TEL_1]"\n"[TEL_2]"\n'
    assert masked("b.txt", "315 555 0119 o +57 310 555 0142", *job) == "[TEL_3] o [TEL_1]"
    result = run("restore", *job, stdin=b"[TEL_2], [TEL_3], [TEL_9], tel_1")
    assert result.out == b"3205550177, 315 555 0119, [TEL_9], tel_1"
    assert "Restored 2 tokens" in result.err
    assert "warning: 1 token left unchanged" in result.err


def test_a_typed_token_comes_back_as_it_was_typed(run, masked, job):
    first, later = "cel 3105550142, no [TEL_1]", "dijo [TEL_2] y [TEL_1]"
    outputs = [masked("a.txt", text, *job) for text in (first, later)]
    assert outputs == ["cel [TEL_2], no [TEL_1]", "dijo [TEL_3] y [TEL_1]"]
    assert [run("restore", *job, stdin=text.encode()).out.decode() for text in outputs] == [first, later]


def test_a_restored_value_is_escaped_for_its_format(run, masked, job):
    with_quotes = masked("chat.txt", '3/9/26, 9:41 - =Jo "Tato"; x: hola', *job).split()[3].rstrip(":")
    Path("a.csv").write_text(f"id;nombre\n1;{with_quotes}\n")
    Path("a.json").write_text(json.dumps({"arguments": json.dumps([with_quotes])}))
    assert run("restore", "a.csv", *job).out == b'id;nombre\n1;"\'=Jo ""Tato""; x"\n'
    assert json.loads(json.loads(run("restore", "a.json", *job).out)["arguments"]) == ['=Jo "Tato"; x']


@pytest.mark.parametrize("key", ["another key, and long enough to be one", ""])
def test_a_wrong_or_missing_key_is_an_error(run, anonymize, job, monkeypatch, key):
    anonymize("a.txt", "3105550142", *job)
    monkeypatch.setenv("PRESIDIO_CO_VAULT_KEY", key)
    for result in (run("restore", *job, stdin=b"[TEL_1]"), anonymize("a.txt", "3105550142", *job)):
        assert (result.code, result.out) == (1, b"")
        assert "PRESIDIO_CO_VAULT_KEY" in result.err


def test_restoring_needs_the_job_s_vault(run, job):
    result = run("restore", *job, stdin=b"[TEL_1]")
    assert (result.code, result.out) == (1, b"")
    assert "no such" in result.err
    assert not Path("tokens.vault").exists()


def test_a_redis_that_is_down_lets_nothing_out(anonymize, start_redis):
    with start_redis() as url:
        pass
    result = anonymize("a.txt", "Luz Ospina", "--vault", url)
    assert (result.code, result.out) == (1, b"")


def test_the_vault_file_shows_no_value_and_private_files_are_their_owner_s(run, masked, tokenizing):
    masked("a.txt", "Luz Ospina 3105550142 [TEL_555017]", *tokenizing, "--vault", "v", "-o", "b.txt")
    run("restore", "b.txt", "-o", "c.txt", "--vault", "v")
    assert not any(value in Path("v").read_bytes() for value in (b"Ospina", b"ospina", b"3105550142", b"555017"))
    assert [Path(name).stat().st_mode & 0o777 for name in ("v", "c.txt")] == [0o600, 0o600]


def test_another_file_is_not_taken_for_a_vault(anonymize):
    with closing(sqlite3.connect("shop.db")) as database:
        database.execute("CREATE TABLE orders (id)")
    Path("notes").write_text("notes " * 100)
    for name in ("shop.db", "notes"):
        before = Path(name).read_bytes()
        assert f"{name}: not a presidio-co vault" in anonymize("a.txt", "hola", "--vault", name).err
        assert Path(name).read_bytes() == before


def test_two_jobs_cannot_write_to_one_vault_file(anonymize):
    with FileVault(Path("v")):
        assert "another job is using this vault" in anonymize("a.txt", "hola", "--vault", "v").err


def test_a_version_1_vault_opens_and_goes_on(run, masked, tokenizing):
    shutil.copy(Path(__file__).parent / "v1.vault", "v")
    assert run("restore", "--vault", "v", stdin=b"C-1 [TEL_1]").out == b"Luz Ospina 3105550142"
    assert masked("a.txt", "310 555 0142 y 3205550177", *tokenizing, "--vault", "v") == "[TEL_1] y [TEL_3]"


def test_a_later_version_asks_for_an_upgrade(run):
    shutil.copy(Path(__file__).parent / "v1.vault", "v")
    with closing(sqlite3.connect("v")) as database:
        database.execute("PRAGMA user_version = 2")
    assert "upgrade" in run("restore", "--vault", "v").err


def test_a_code_stored_without_its_letters_still_restores(run, masked):
    shutil.copy(Path(__file__).parent / "v1_codes.vault", "v")
    assert run("restore", "--vault", "v", stdin=b"[ID_PACIENTE_1]").out == b"EPS-SAN-445566"
    again = masked("a.txt", "afiliado EPS-SUR-445566", "--policy", "assistant", "--vault", "v")
    assert again == "afiliado [ID_PACIENTE_2]"
