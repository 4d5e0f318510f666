"""Loads the tagger's weights and runs them. training/network.py is the same network, as it learns."""

import math
from functools import cache
from importlib.resources import files
from typing import IO, Any

import numpy as np

from presidio_co.errors import ScanError
from presidio_co.recognizers.tagger.features import LONGEST, KnownWords, spelling_rows


class Network:
    """Threads can share it. It reads one text a call, so no other text can change that one's answer.

    A message is so short that starting an operation costs about as much as running it, so there are few. Each matrix
    is also small enough that BLAS starts no threads for it.
    """

    def __init__(self, file: IO[bytes]) -> None:
        with np.load(file, allow_pickle=False) as weights:
            self.tags: list[str] = weights["tags"].tolist()
            self.glance: bytes = weights["glance"].tobytes()
            words = weights["words"].tobytes().decode().split(" ")
            self._vectors, self._styles = weights["vectors"], weights["styles"]
            self._spellings = weights["spellings"].astype(np.float32)
            self._length = float(weights["length"])
            self._layers = list(zip(weights["into"], map(_by_position, weights["reach"]), weights["back"], strict=True))
            self._weigh, self._decide = weights["weigh"], weights["decide"]
        self._groups = len(self._layers[0][1])
        floors = np.zeros((2, LONGEST, len(self._decide)), np.float32)
        floors[0] = 1  # A shut gate lets through what is heard, and an open one multiplies it.
        self._floors = [floors[:, :count].copy() for count in range(LONGEST + 1)]
        self.known = KnownWords(words)

    def read(self, words: list[str], rows: list[int], styles: list[int]) -> tuple[list[float], Any]:
        """For each token, the logit that it is personal; and a row with the logit of each tag, if it is."""
        count, state = len(words), self._vectors_of(words, rows, styles)
        floors, in_groups = self._floors[count], (count, self._groups, -1)
        zeros = floors[1]
        both, heard = np.empty_like(floors), np.empty_like(zeros)
        gate, said = both[0], both[1].reshape(in_groups).swapaxes(0, 1)
        heard_in_groups = heard.reshape(in_groups).swapaxes(0, 1)
        for into, reach, back in self._layers:
            np.maximum(np.matmul(state, into, both), floors, out=both)
            np.matmul(reach[:, :count, :count], said, heard_in_groups)
            gate *= heard
            state += gate.dot(back)
        logits = np.maximum(state.dot(self._weigh), zeros).dot(self._decide)
        personal: list[float] = logits[:, 0].tolist()
        if not math.isfinite(sum(personal)):
            raise OverflowError
        return personal, logits[:, 1:]

    def _vectors_of(self, words: list[str], rows: list[int], styles: list[int]) -> Any:
        vectors = self._styles.take(styles, 0)
        vectors += self._vectors.take(rows, 0)
        for at in [at for at, row in enumerate(rows) if not row] if 0 in rows else ():
            spelled = self._spellings.take(spelling_rows(words[at]), 0).sum(0)
            vectors[at] += spelled * (self._length / math.sqrt(spelled.dot(spelled)))
        return vectors


def _by_position(reach: Any) -> Any:
    """From each group's weight for each distance, its weight for each token from each other."""
    positions = np.arange(LONGEST)
    padded = np.pad(reach, ((0, 0), (LONGEST, LONGEST)))
    return np.ascontiguousarray(padded[:, positions - positions[:, None] + padded.shape[1] // 2])


@cache
def network() -> Network:
    try:
        with files("presidio_co.recognizers.data").joinpath("tagger.npz").open("rb") as file:
            return Network(file)
    except Exception as error:
        raise ScanError(
            f"the tagger failed to load ({type(error).__name__}); reinstall presidio-co, or set `tagger: false`"
        ) from None
