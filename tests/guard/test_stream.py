import json
import random
import re

import pytest

from presidio_co.errors import InputError
from presidio_co.numeric_guard.language import LANGUAGES, load_language
from presidio_co.numeric_guard.plain import PlainReader
from presidio_co.numeric_guard.scanner import find_figures
from presidio_co.numeric_guard.sources import tool_passages
from presidio_co.numeric_guard.stream import Options, StreamVerifier
from presidio_co.numeric_guard.verification import verify_against

PIECES = [
    *" " * 12,
    *".,:-–/'*_#|$%()[]\n+kMx½\u200b\u00a0５İ",
    *("1", "3", "12", "30", "500", "2026", "000", "9" * 150, "a" * 150, "https://", "www.", "C-", "TEL_", "\n|-|-|\n"),
]


def streamed(chunks, evidence, options):
    verifier = StreamVerifier(evidence, options)
    return (
        "".join(map(verifier.feed, chunks)) + verifier.feed("", last=True),
        verifier.replaced,
        tuple(verifier.figures),
    )


def released(text, language="es"):
    verifier = StreamVerifier([], Options(language))
    return "".join(map(verifier.feed, text))


def test_labelled_replies_by_character(cases):
    for case in cases:
        evidence = tool_passages(case["tool_inputs"], case["tool_results"])
        assert streamed(case["text"], evidence, Options(case["lang"]))[:2] == (case["expected"], case["replaced"])


def jumbled(language, cases, count):
    rng = random.Random(language)
    lists = [sorted(words) for _, words in sorted(load_language(language).words.items()) if words]
    replies = [re.findall(r"\w+|.", case["text"], re.DOTALL) for case in cases if case["lang"] == language]

    def piece():
        return rng.choice(PIECES) if rng.random() < 0.7 else rng.choice(rng.choice(lists)) + " "

    for lap in range(count):
        reply = "".join(piece() if rng.random() < 0.2 else word for word in rng.choice(replies))
        text = reply if lap % 2 else "".join(piece() for _ in range(20))
        yield text if lap % 5 else f'{{"a": [1,-2.5], "b": {json.dumps(text)}}}'


@pytest.mark.parametrize("more", [{}, {"arithmetic": True, "allow": ("12 30", "Ruta 3 Sur", "500 2026")}])
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_split_gives_the_whole_texts_result(language, more, cases):
    rng = random.Random(language)
    evidence, options = tool_passages([], [3, -12, 500_000]), Options(language, **more)
    for lap, text in enumerate(jumbled(language, cases, 100)):
        whole = verify_against(text, evidence, options)
        if text.startswith('{"a"'):
            assert json.loads(whole.text).keys() == {"a", "b"}
        cuts = range(len(text)) if lap < 3 else [rng.randrange(len(text))]
        for chunks in (text, *((text[:cut], text[cut:]) for cut in cuts)):
            assert streamed(chunks, evidence, options) == (whole.text, whole.replaced, whole.figures), ascii(text)


@pytest.mark.parametrize("with_settings", [False, True])
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_shortcut_for_plain_numbers_agrees_with_the_rules(language, with_settings, cases, monkeypatch):
    rng, words = random.Random(language), load_language(language).words
    lists = [sorted(each) for _, each in sorted(words.items()) if each]
    numbers = ["3", "12", "$45", "1.500", "1,500", "2,5", "7%", "2026", "3 de mayo", "de 2026,", "1 1 1", "-", "x."]
    texts = [
        " ".join(rng.choice(numbers if rng.random() < 0.45 else rng.choice(lists)) for _ in range(30))
        for _ in range(150)
    ]
    texts += jumbled(language, cases, 100)
    quick = [find_figures(text, load_language(language), with_settings=with_settings) for text in texts]
    monkeypatch.setattr(PlainReader, "read", lambda *_: None)
    monkeypatch.setattr(PlainReader, "read_small_word", lambda *_: None)
    for text, figures in zip(texts, quick, strict=True):
        assert figures == find_figures(text, load_language(language), with_settings=with_settings), ascii(text)


@pytest.mark.parametrize(
    ("language", "prose"),
    [
        ("es", "Con gusto te ayudo - una pregunta y dos respuestas, mi amigo."),
        ("en", "Here is a short answer to one of your questions."),
        ("da", "Det er en god plan til to af os."),
        ("de", "Das ist eine gute Frage und ein Anfang."),
    ],
)
def test_prose_is_never_held_for_long(language, prose):
    for end in range(len(prose)):
        assert len(prose[len(released(prose[:end], language)) : end].split()) <= 2
    assert released(prose, language) == prose


@pytest.mark.parametrize(
    ("fed", "shown"),
    [
        ("Ver [1]", "Ver [1]"),
        ("Son 12", "Son "),
        ("Son -", "Son "),
        ("Son trescientos m", "Son "),
        ("Son 12 cajas ", "Son … cajas "),
        ("Fue 3 de ", "Fue "),
        ("Son 12\n", "Son …\n"),
    ],
)
def test_only_the_undecided_tail_is_held(fed, shown):
    assert released(fed) == shown


def test_a_closed_stream_takes_no_more():
    verifier = StreamVerifier([], Options())
    assert verifier.feed("12") + verifier.feed("", last=True) == "…"
    with pytest.raises(InputError, match="closed"):
        verifier.feed("3")
