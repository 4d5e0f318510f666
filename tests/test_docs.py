import doctest
import re
import shutil
from pathlib import Path
from types import ModuleType

import pytest

import presidio_co

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?<!<!-- not run -->\n)^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#]+)")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda page: page.name
)
def test_the_code_runs(page, tmp_path, monkeypatch, vault_key):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for block in BLOCK.findall(page.read_text("utf-8")):
        exec(compile(block, page.name, "exec"), namespace)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert [link for link in LINK.findall(page.read_text("utf-8")) if not (page.parent / link).exists()] == []


@pytest.mark.parametrize(
    "module",
    [
        "text.folding",
        "text.spoken",
        "conversation.dictation",
        "entities",
        "masking.pieces",
        "numeric_guard.verification",
    ],
)
def test_docstring_examples(module):
    # From the source, since a compiled module has no docstrings.
    source = Path(presidio_co.__file__).parent / f"{module.replace('.', '/')}.py"
    interpreted = ModuleType(module)
    exec(compile(source.read_text("utf-8"), source, "exec"), vars(interpreted))
    results = doctest.testmod(interpreted)
    assert results.attempted
    assert not results.failed
