import json
import re
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def cases():
    """Every labelled reply, in the format of grounding.jsonl."""
    grounding = (HERE.parent / "data" / "grounding.jsonl").read_text(encoding="utf-8").splitlines()
    replies = (HERE / "replies.txt").read_text(encoding="utf-8").splitlines()
    return [*map(json.loads, grounding), *(unmark(line) for line in replies if not line.startswith("#"))]


def unmark(line):
    line, _, tool_results = line.partition(" ⇐ ")
    language, marked = line.replace("\\n", "\n").split(" ", 1)
    expected, replaced = re.subn("⟦.*?⟧", "…", marked)
    return {
        "lang": language,
        "text": re.sub("[⟦⟧]", "", marked),
        "tool_inputs": [],
        "tool_results": json.loads(tool_results or "[]"),
        "expected": expected,
        "replaced": replaced,
    }
