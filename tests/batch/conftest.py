import io
import sys
from types import SimpleNamespace

import pytest

from presidio_co.cli import main


@pytest.fixture
def run(monkeypatch, capsysbinary, tmp_path):
    """The command, in this process and in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["presidio-co", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsysbinary.readouterr()
        return SimpleNamespace(code=stopped.value.code, out=out, err=err.decode())

    return run


@pytest.fixture
def anonymize(run, tmp_path):
    """Runs the `sales` policy, with two contacts, over a file of this name and content."""
    (tmp_path / "contacts.txt").write_text("María Peña\nLuz Ospina\n", encoding="utf-8")

    def anonymize(name, content, *options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return run("anonymize", name, "--policy", "sales", "--contacts", "contacts.txt", *options)

    return anonymize


@pytest.fixture
def masked(anonymize):
    def masked(name, content, *options):
        result = anonymize(name, content, *options)
        assert result.code == 0, result.err
        return result.out.decode() if isinstance(content, str) else result.out

    return masked


@pytest.fixture
def refused(anonymize, tmp_path):
    """The error, after checking that nothing was written and that no phone or contact was quoted."""

    def refused(name, content, *options):
        result = anonymize(name, content, "-o", f"out/{name}", *options)
        assert result.code == 1, result.err
        assert not list(tmp_path.glob("out/*"))
        assert "310555" not in result.err
        assert "Ospina" not in result.err
        return result.err

    return refused


@pytest.fixture
def tokenizing(tmp_path):
    """The options for a policy like `sales` in which everything is reversible."""
    (tmp_path / "acme.yaml").write_text("extends: sales\ndefaults: {operator: tokenize}\n")
    return "--policy", "acme.yaml"
