"""Loads the tagger's weights and runs them."""

import json
import os
from base64 import b64decode
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from presidio_co.errors import ScanError
from presidio_co.recognizers.tagger.features import UNKNOWN, rows_of


class Network:
    """Threads can share it. It reads one text a call, so no other text can change that one's answer."""

    def __init__(self, weights: bytes) -> None:
        # ONNX Runtime's own builds send usage events to its maker, unless this is set before it loads.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # A message is too small to share out, and a pool would not survive a fork.
        options.enable_mem_pattern = False
        options.log_severity_level = 4
        self._session: Any = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        about = self._session.get_modelmeta().custom_metadata_map
        self.tags: list[str] = json.loads(about["tags"])
        """The first is for what is not personal."""
        self.glance: bytes = b64decode(about["glance"])
        self.known: dict[str, int] = {word: row for row, word in enumerate(json.loads(about["words"]), UNKNOWN + 1)}

    def read(self, words: list[str], styles: list[int]) -> list[list[float]]:
        """For each token, the probability of each tag."""
        rows = np.array(rows_of(words, styles, self.known), np.int32).reshape(len(words), -1)
        chances: list[list[float]] = self._session.run(["chances"], {"rows": rows})[0][:, 0].tolist()
        return chances


@cache
def network() -> Network:
    try:
        return Network(files("presidio_co.recognizers.data").joinpath("tagger.onnx").read_bytes())
    except Exception as error:
        raise ScanError(
            f"the tagger failed to load ({type(error).__name__}); reinstall presidio-co, or set `tagger: false`"
        ) from None
