"""Floors on the labelled chat. The rules have seen all of it, so this catches regressions and proves no accuracy."""

from pathlib import Path

import pytest

from presidio_co.tuning.labelled import read_labelled
from presidio_co.tuning.scoring import score

DATA = Path(__file__).parent.parent / "data"


@pytest.mark.parametrize("pattern", ["chat.jsonl", "rounds/*.jsonl"])
def test_hides_the_data_and_keeps_the_business(default, pattern):
    examples = [example for path in DATA.glob(pattern) for example in read_labelled(path)]
    scores = score(lambda text, contacts: default.analyze(text, contacts=contacts), examples)
    shares = {name: rate.passed / rate.total for name, rate in scores.overall().items()}
    assert shares["Recall"] > 0.985
    assert shares["Business content kept"] > 0.98
    assert shares["Clean messages untouched"] > 0.97
    assert min(rate.passed / rate.total for rate in scores.recall_of.values()) > 0.92
