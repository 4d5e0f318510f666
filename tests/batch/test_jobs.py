"""Pipes, folders, processes, the summary and the audit file."""

import json
import os
import pty
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

PHONE_LINE = '{"text": "cel 3105550142"}\n'
STAMP = "3/9/26, 9:41 - "
LARGE = {
    "a.jsonl": lambda texts: "".join(json.dumps({"text": text}) + "\n" for text in texts),
    "a.json": lambda texts: json.dumps(texts, indent=1),
    "a.csv": lambda texts: "id;nota\n" + "".join(f"1;{text}\n" for text in texts),
    "a.txt": "\n".join,
    "chat.txt": lambda texts: "".join(f"{STAMP}Ana: {text}\n" for text in texts),
}


def tree(folder):
    return {
        str(path.relative_to(folder)): path.read_text("utf-8") for path in Path(folder).rglob("*") if path.is_file()
    }


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content, encoding="utf-8")


@pytest.mark.parametrize(
    ("original", "expected"),
    [
        ("hola, cel 3105550142", "hola, cel «TEL»"),
        ("[nota] 3105550142, gracias\nsí, 79456123\n", "[nota] «TEL», gracias\nsí, «NUM»\n"),
        ('{"tel": 3105550142}\n{"total": 79456123}\n', '{"tel": "«TEL»"}\n{"total": 79456123}\n'),
        ('[\n {"tel": 3105550142}\n]', '[\n {"tel": "«TEL»"}\n]'),
        ("cedula;total\n79456123;79456123\n", "cedula;total\n«DOC»;79456123\n"),
        (f"{STAMP}Ana: hola\n", f"{STAMP}C-1: hola\n"),
    ],
)
def test_a_pipe_s_format_is_told_from_its_start(run, original, expected):
    assert run("anonymize", "-p", "sales", stdin=original.encode()).out.decode() == expected


def test_an_unknown_suffix_needs_a_format(masked, refused):
    assert "--format" in refused("a.html", "Luz&nbsp;Ospina")
    assert masked("a.dat", "a,total\n1,79456123\n", "--format", "CSV") == "a,total\n1,79456123\n"


def test_the_summary_counts_by_type_and_warns_of_tokens(anonymize):
    result = anonymize("a.jsonl", PHONE_LINE * 2 + '"Luz Ospina"\n', "-o", "b.jsonl")
    assert (result.code, result.out) == (0, b"")
    assert [line.split() for line in result.err.splitlines()[1:3]] == [["PHONE_NUMBER", "2"], ["CONTACT", "1"]]
    assert "warning: without --vault the tokens cannot be undone" in result.err
    assert "warning" not in anonymize("a.jsonl", PHONE_LINE).err


def test_a_broken_file_writes_nothing_to_a_pipe_and_spares_the_last_output(anonymize):
    write({"b.jsonl": "earlier"})
    assert anonymize("a.jsonl", PHONE_LINE * 3000 + "{").out == b""
    assert anonymize("a.jsonl", PHONE_LINE * 3000 + "{", "-o", "b.jsonl").code == 1
    assert tree(".").keys() == {"a.jsonl", "b.jsonl", "contacts.txt"}
    assert tree(".")["b.jsonl"] == "earlier"


@pytest.mark.parametrize(
    "options",
    [
        ["-o", "a.txt"],
        ["-o", "."],
        ["-o", "link.txt"],
        ["-o", "contacts.txt"],
        ["--audit", "a.txt"],
        ["--vault", "a.txt"],
        ["-o", "b.txt", "--vault", "b.txt"],
    ],
)
def test_no_file_of_the_job_is_overwritten(anonymize, options):
    Path("link.txt").symlink_to("a.txt")
    result = anonymize("a.txt", "cel 3105550142", *options)
    assert (result.code, Path("a.txt").read_text()) == (1, "cel 3105550142")
    assert "would overwrite" in result.err


def test_the_output_cannot_be_named_for_another_format(anonymize):
    assert "the output has the input's format" in anonymize("a.csv", "a;b", "-o", "a.xlsx").err


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_folder_keeps_its_shape_and_lets_nothing_through(run, jobs):
    write({"in/a.jsonl": "{", "in/b/3105550142.txt": "3105550142", "in/c.html": "3105550142", "in/d.csv": ""})
    result = run("anonymize", "in", "-o", "out", "-p", "sales", "--jobs", jobs)
    assert tree("out") == {"b/3105550142.txt": "«TEL»", "d.csv": ""}
    assert result.code == 1
    assert "error: in/a.jsonl: line 1: not valid JSON" in result.err
    assert "warning: in/c.html: left out" in result.err
    assert "file names are not masked, and 1 of them" in result.err


@pytest.mark.parametrize(
    ("options", "problem"), [([], "needs an output folder"), (["-o", "in"], "outside"), (["-o", "in/out"], "outside")]
)
def test_a_folder_needs_another_folder(run, options, problem):
    write({"in/a.txt": "hola"})
    result = run("anonymize", "in", *options)
    assert result.code == 1
    assert problem in result.err


def test_any_number_of_jobs_gives_the_same_bytes_and_restore_reverses_them(run, tokenizing, vault_key):
    texts = [f"cel {3105550000 + number * 7 % 900}, bodega C-{number % 3 + 1} {'.' * 90}" for number in range(1200)]
    write({f"in/{name}": saved(texts) for name, saved in LARGE.items()})
    for jobs in (1, 3):
        assert run("anonymize", "in", "-o", f"out{jobs}", *tokenizing, "-j", jobs, "--vault", f"v{jobs}").code == 0
        assert run("anonymize", "in", "-o", f"plain{jobs}", *tokenizing, "-j", jobs).code == 0
    assert tree("out1") == tree("out3")
    assert tree("plain1") == tree("plain3")
    assert all(
        "[TEL_900]" in text and "[TEL_901]" not in text and "31055" not in text for text in tree("out3").values()
    )
    assert "[TEL_2]" not in tree("plain3")["a.jsonl"]
    assert run("restore", "out3", "-o", "back", "--vault", "v3").code == 0
    assert tree("back") == tree("in")


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_audit_file_has_an_event_for_each_record(anonymize, jobs):
    anonymize("3105550142.jsonl", PHONE_LINE + "\n1\n", "--audit", "audit.jsonl", "-j", jobs)
    anonymize("a.txt", "cel 3105550142\n" + "hola\n" * 15000 + "Luz Ospina", "--audit", "audit.jsonl", "-j", jobs)
    audit = Path("audit.jsonl").read_text()
    events = [json.loads(line) for line in audit.splitlines()]
    assert [event["pii_counts"] for event in events] == [{"PHONE_NUMBER": 1}, {}, {"CONTACT": 1, "PHONE_NUMBER": 1}]
    assert [event["policy_decision"] for event in events] == ["allow"] * 3
    assert events[1]["request_id"].endswith("file 1, line 3")
    assert "3105550142" not in audit


@pytest.mark.parametrize(("name", "content"), [("a.jsonl", f"1\n2\n{PHONE_LINE}"), ("a.txt", "a\nb\ncel 3105550142")])
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_blocked_value_refuses_its_file_unless_it_is_masked(anonymize, name, content, jobs):
    write({"p.yaml": "extends: sales\nentities: {PHONE_NUMBER: {action: block}}"})
    result = anonymize(name, content, "-p", "p.yaml", "-j", jobs, "--audit", "audit.jsonl")
    assert (result.code, result.out) == (3, b"")
    assert f"{name}: line 3: the policy blocks PHONE_NUMBER" in result.err
    assert json.loads(Path("audit.jsonl").read_text().splitlines()[-1])["policy_decision"] == "block"
    assert "cel «TEL»" in anonymize(name, content, "-p", "p.yaml", "--mask-blocked").out.decode()


def test_a_terminal_shows_progress_and_a_stopped_job_leaves_nothing(tmp_path):
    (tmp_path / "a.jsonl").write_text(PHONE_LINE * 500_000)
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "presidio_co", "anonymize", "a.jsonl", "-o", "b.jsonl", "-j", "2"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=terminal, env={**os.environ, "TERM": "xterm"}) as process:
        os.close(terminal)
        shown, deadline = b"", time.monotonic() + 60
        while b"%" not in shown and time.monotonic() < deadline:
            shown += os.read(screen, 1024)
        process.terminate()
    os.close(screen)
    assert b"Anonymizing" in shown
    assert process.returncode == 128 + signal.SIGTERM
    assert [path.name for path in tmp_path.iterdir()] == ["a.jsonl"]
