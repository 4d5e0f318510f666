"""The training code runs, and writes weights that the pack can read."""

import subprocess
import sys
from pathlib import Path

from presidio_co.recognizers.tagger.features import Tokens
from presidio_co.recognizers.tagger.network import Network


def test_a_trial_run_learns_something(tmp_path):
    weights = tmp_path / "tagger.npz"
    command = [sys.executable, "-m", "training", "--trial", "--epochs", "12", "--output", weights]
    subprocess.run(command, cwd=Path(__file__).parent.parent, check=True, capture_output=True)
    tokens = Tokens("hola soy marta gomez", "hola soy Marta Gómez")
    with weights.open("rb") as file:
        network = Network(file)
    personal, _ = network.read(tokens.words, network.known.rows_of(tokens.words), tokens.styles)
    assert max(personal[:2]) < min(personal[2:])
