import random
import re

import pytest

from presidio_co.errors import InputError
from presidio_co.numeric_guard.evidence import Evidence
from presidio_co.numeric_guard.language import LANGUAGES, load_language
from presidio_co.numeric_guard.stream import StreamVerifier
from presidio_co.numeric_guard.verification import verify_against

PIECES = [
    *" " * 12,
    *".,:-–/'*_#|$%()[]\n+kMx½\u200b\u00a0５İ",
    *("1", "3", "12", "30", "500", "2026", "000", "9" * 150, "a" * 150, "https://", "www.", "C-", "TEL_", "\n|-|-|\n"),
]


def streamed(chunks, evidence):
    verifier = StreamVerifier(evidence)
    return "".join(map(verifier.feed, chunks)) + verifier.close(), verifier.replaced


def released(text, language="es"):
    verifier = StreamVerifier(Evidence(language))
    return "".join(map(verifier.feed, text))


def test_labelled_replies_by_character(cases):
    for case in cases:
        evidence = Evidence.of_turn(case["tool_inputs"], case["tool_results"], case["lang"])
        assert streamed(case["text"], evidence) == (case["expected"], case["replaced"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_split_gives_the_whole_texts_result(language, cases):
    rng = random.Random(language)
    lists = [sorted(words) for _, words in sorted(load_language(language).words.items()) if words]
    replies = [re.findall(r"\w+|.", case["text"], re.DOTALL) for case in cases if case["lang"] == language]
    evidence = Evidence(language)
    evidence.add([3, -12, 500_000])

    def piece():
        return rng.choice(PIECES) if rng.random() < 0.7 else rng.choice(rng.choice(lists)) + " "

    for lap in range(150):
        reply = "".join(piece() if rng.random() < 0.2 else word for word in rng.choice(replies))
        text = reply if lap % 2 else "".join(piece() for _ in range(20))
        whole = verify_against(text, evidence)
        cuts = range(len(text)) if lap < 10 else [rng.randrange(len(text))]
        for chunks in (text, *((text[:cut], text[cut:]) for cut in cuts)):
            assert streamed(chunks, evidence) == (whole.text, whole.replaced), ascii(text)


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
    verifier = StreamVerifier(Evidence())
    assert verifier.feed("12") + verifier.close() + verifier.close() == "…"
    with pytest.raises(InputError, match="closed"):
        verifier.feed("3")
