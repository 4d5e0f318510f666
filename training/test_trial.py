"""The training code runs, and writes weights that the pack can read."""

import subprocess
import sys
from pathlib import Path

from presidio_co.recognizers.tagger.features import Tokens
from presidio_co.recognizers.tagger.network import Network


def test_a_trial_run_learns_something(tmp_path):
    weights = tmp_path / "tagger.onnx"
    command = [sys.executable, "-m", "training", "--trial", "--epochs", "6", "--output", weights]
    subprocess.run(command, cwd=Path(__file__).parent.parent, check=True, capture_output=True)
    tokens = Tokens("hola soy marta gomez", "hola soy Marta Gómez")
    plain = [row[0] for row in Network(weights.read_bytes()).read(tokens.words, tokens.styles)]
    assert min(plain[:2]) > max(plain[2:])
