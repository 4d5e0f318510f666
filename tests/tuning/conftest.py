import json
import sys
from types import SimpleNamespace

import pytest

from presidio_co.cli import main


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a command under the `sales` policy, unless it names another."""

    def run(command, *arguments):
        monkeypatch.setattr(sys, "argv", ["presidio-co", command, "--policy", "sales", *map(str, arguments)])
        monkeypatch.setenv("COLUMNS", "120")
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(
            code=stopped.value.code, out=out, err=err, lines=[" ".join(line.split()) for line in out.split("\n")]
        )

    return run


@pytest.fixture
def labelled(tmp_path):
    def labelled(*records):
        path = tmp_path / "labelled.jsonl"
        path.write_text("".join(f"{json.dumps(record)}\n" for record in records), encoding="utf-8")
        return path

    return labelled
