"""The compiled rules give the results of their sources. `scripts/run_tests.py --compiled` installs them."""

import json
import os
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest

import presidio_co

DATA = Path(__file__).parent / "data"
MASK_ALL = """
import json, sys
from presidio_co import Protector

protector = Protector("default")
for record in map(json.loads, sys.stdin):
    for text in (record["text"], record["text"].upper()):
        masked = protector.anonymize(text, contacts=record.get("contacts"))
        print(json.dumps([masked.text, [item.to_dict() for item in masked.items], masked.candidates]))
"""


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True, **options).stdout


@pytest.fixture(autouse=True)
def compiled(request):
    if not request.config.getoption("--compiled"):
        pytest.skip("needs --compiled")


def test_the_build_did_not_fall_back_to_python():
    assert python("-m", "presidio_co", "--version").strip().endswith(b"(compiled)")


def test_the_sources_alone_give_the_same_results(tmp_path):
    libraries = shutil.ignore_patterns(f"*{EXTENSION_SUFFIXES[-1]}")
    shutil.copytree(Path(presidio_co.__file__).parent, tmp_path / "presidio_co", ignore=libraries)
    sources_alone = {**os.environ, "PYTHONPATH": str(tmp_path)}
    assert python("-m", "presidio_co", "--version", env=sources_alone).strip().endswith(b"(pure Python)")

    records = b"".join(path.read_bytes() for path in [DATA / "chat.jsonl", *sorted(DATA.glob("rounds/*.jsonl"))])
    results = [python("-c", MASK_ALL, input=records, env=env).splitlines() for env in (os.environ, sources_alone)]
    assert len(results[0]) == 2 * len(records.splitlines())
    assert [json.loads(ours) for ours, theirs in zip(*results, strict=True) if ours != theirs] == []
