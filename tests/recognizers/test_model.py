import subprocess
import sys

import pytest

from presidio_co import Protector

UNLISTED = "El informe lo revisó ayer Tendai sin cambios."


@pytest.fixture(scope="module")
def health(spanish_model):
    return Protector({"extends": "health", "tagger": False})


def test_the_model_adds_names_that_the_rules_lack(health):
    assert Protector({"tagger": False}).anonymize(UNLISTED).text == UNLISTED
    assert health.anonymize(UNLISTED).text == "El informe lo revisó ayer [NOMBRE_PERSONA_1] sin cambios."


@pytest.mark.parametrize("text", ["Mándamelo ya", "Quiero café Juan Valdez en Santa Marta", "Hola C-7, su «TEL» quedó"])
def test_its_false_alarms_are_filtered(health, text):
    assert health.anonymize(text).text == text


def test_a_batch_gives_what_single_calls_give(health):
    texts = [UNLISTED, "hola", "Cafe\u0301\u200b \ud800. " + UNLISTED]
    assert list(health.anonymize_batch(texts)) == [health.anonymize(text).text for text in texts]
    assert "Tendai" not in health.anonymize(texts[2]).text


def test_a_text_longer_than_spacy_takes_is_read_in_pieces(health):
    assert health.anonymize("todo bien por aquí. " * 55_000 + UNLISTED).text.endswith("[NOMBRE_PERSONA_1] sin cambios.")


def test_a_missing_model_gives_the_install_command():
    program = "import sys; sys.modules['es_core_news_md'] = None; import presidio_co; presidio_co.Protector('health')"
    failed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "ScanError" in failed.stderr
    assert "python -m spacy download es_core_news_md" in failed.stderr
