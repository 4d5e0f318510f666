"""`presidio-co evaluate`: its figures, suggestions, floors and page."""

from html.parser import HTMLParser
from pathlib import Path

import pytest

from presidio_co import Protector, load_policy
from presidio_co.masking.tenant import Tenant
from presidio_co.tuning.evaluation import evaluate
from presidio_co.tuning.labelled import read_labelled
from presidio_co.tuning.scoring import Rate, score

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "labelled.jsonl"
CHAT = ROOT / "tests" / "data" / "chat.jsonl"


def message(text, **pii):
    return {"text": text, "pii": [{"label": label, "value": value} for label, value in pii.items()]}


def test_the_example(run):
    result = run("evaluate", EXAMPLE)
    assert result.code == 0
    assert {"DOCUMENT 33.3% 1/3 100.0% 1/1", "price 100.0% 3/3", "Recall 66.7% 8/12"} <= set(result.lines)
    assert "CO_CEDULA: {threshold: 0.3} # now 0.4" in result.lines
    assert "1.057" not in result.out


def test_the_suggestion_is_a_policy_that_does_what_it_says(run, tmp_path):
    out = run("evaluate", EXAMPLE).out
    assert "leaks 4 -> 2" in out
    (policy := tmp_path / "tuned.yaml").write_text("extends: sales\n" + out[out.index("entities:") :])
    tuned = run("evaluate", EXAMPLE, "--policy", policy)
    assert "Recall 83.3% 10/12" in tuned.lines
    assert "no reason to move" in tuned.out


def test_the_figures_and_curves_are_those_of_a_protector():
    examples = read_labelled(CHAT)

    def scores_of(**entities):
        protector = Protector({"extends": "sales", "entities": entities})
        return score(lambda text, contacts: protector.analyze(text, contacts=contacts), examples)

    result = evaluate(Tenant(load_policy("sales")), examples)
    assert result.scores.by_entity() == scores_of().by_entity()
    assert len(result.curves) > 5
    for curve in result.curves:
        for point in (curve.points[0], curve.points[13], curve.points[-1]):
            real = scores_of(**{curve.entity_type: {"threshold": point.threshold}})
            assert (point.leaks, point.false_alarms) == (real.recall.failed, real.precision.failed)
            assert point.precision == real.precision_of_type.get(curve.entity_type, Rate())


@pytest.mark.parametrize(
    ("sure", "unsure", "suggestions"), [(10, 0, {"SOCIO": 0.55}), (9, 0, {}), (10, 1, {})], ids=["safe", "few", "leak"]
)
def test_a_higher_threshold_needs_evidence_and_no_new_leak(labelled, sure, unsure, suggestions):
    patterns = [{"entity": "SOCIO", "regex": "AC-1", "score": 0.9}, {"entity": "SOCIO", "regex": "XZ-2", "score": 0.5}]
    path = labelled(
        *sure * [message("AC-1", SOCIO="AC-1")], *unsure * [message("XZ-2", SOCIO="XZ-2")], *20 * [message("XZ-2")]
    )
    tenant = Tenant(load_policy({"extends": "sales", "patterns": patterns}))
    assert evaluate(tenant, read_labelled(path)).suggestions == suggestions


@pytest.mark.parametrize(
    ("treatment", "recall"),
    [("action: block", "100.0% 1/1"), ("action: monitor", "0.0% 0/1"), ("operator: keep", "0.0% 0/1")],
)
def test_recall_counts_what_the_model_never_sees(run, labelled, tmp_path, treatment, recall):
    (policy := tmp_path / "p.yaml").write_text(f"extends: sales\nentities: {{PHONE_NUMBER: {{{treatment}}}}}")
    path = labelled(message("cel 3105550142", PHONE="3105550142"))
    assert f"Recall {recall}" in run("evaluate", path, "--policy", policy).lines


@pytest.mark.parametrize(
    ("floor", "code", "said"),
    [
        ("--min-recall 66", 0, ""),
        ("--min-recall 67%", 4, "recall is 66.7% (8/12), under the floor of 67%"),
        ("--min-recall 0,96", 4, "under the floor of 96%"),
        ("--min-entity-recall 30", 4, "recall of PERSON is 0.0%"),
        ("--min-kept 100 --min-precision 100", 0, ""),
        ("--min-kept 101", 2, "0 to 100"),
        ("--min-kept nan", 2, "0 to 100"),
    ],
)
def test_floors(run, floor, code, said):
    result = run("evaluate", EXAMPLE, *floor.split())
    assert result.code == code
    assert said in result.err


@pytest.mark.parametrize("floor", ["--min-recall", "--min-entity-recall", "--min-precision", "--min-kept"])
def test_a_floor_with_nothing_to_measure_fails(run, labelled, floor):
    result = run("evaluate", labelled(message("hola")), floor, 90)
    assert result.code == 4
    assert "nothing to measure" in result.err


def test_misses_are_listed_without_control_characters(run, labelled):
    path = labelled(message("\x1b[2J[red]Wilmer\x07\u202e\ud83d\nya", PERSON="Wilmer") | {"id": "a\x1b"})
    assert "a�: leaked PERSON: �[2J[red]⟦Wilmer⟧���↵ya" in run("evaluate", path, "--misses").lines


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text, self.marks, self._mark = [], set(), "", [], None
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, value in attributes if not (value or "").startswith("#"))
        self._mark = dict(attributes).get("class") if "data-tag" in dict(attributes) else None

    def handle_data(self, data):
        self.text += data
        if self._mark:
            self.marks.append((self._mark, data))
            self._mark = None


def test_the_page_highlights_mistakes_and_keeps_text_as_text(run, labelled, tmp_path):
    markup = "</p><script>x()</script><img src=x onerror=y> &amp; {{ 7*7 }}"
    path = labelled(
        message(f"{markup} Wilmer <b>F</b>, cel 3105550142 \ud83d", PERSON="Wilmer <b>F</b>", PHONE="3105550142"),
        message("son 1500000") | {"id": "<iframe>", "keep": [{"label": "price", "value": "1500000"}]},
    )
    html = tmp_path / "page.html"
    assert run("evaluate", path, "--html", html, "--min-recall", 99).code == 4
    page = Page(html)
    assert page.marks == [("missed", "Wilmer <b>F</b>"), ("masked", "3105550142"), ("alarm", "1500000")]
    assert markup in page.text
    assert page.tags.count("svg") == 2
    assert not {"script", "img", "iframe", "link"} & set(page.tags)
    assert not {"src", "href", "onerror"} & page.attributes


def test_the_page_never_overwrites_the_labels(run, labelled):
    path = labelled(message("hola"))
    assert run("evaluate", path, "--html", path).code == 2
    assert len(read_labelled(path)) == 1
