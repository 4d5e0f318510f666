"""Each epoch's batches. Another process makes them while the network learns from the last ones."""

import pickle
import random

import torch
from torch.utils.data import Dataset

from training.examples import Example, Variations
from training.lessons import Batch, batches_of, lesson_of, with_other_words
from training.words import Words

_OUTSIDE_SHARE = 0.45
"""Of the outside text without names, in each epoch."""


class Epochs(Dataset[bytes]):
    def __init__(self, chat: list[Example], outside: list[Example], words: Words, seed: int, count: int) -> None:
        self._chat, self._outside, self._count = chat, outside, count
        self._known, self._alike = words.rows(), words.alike()
        self._chance = random.Random(seed)
        self._variations = Variations(chat, self._chance)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> bytes:
        """As bytes, since PyTorch would open a file for each of the thousands of tensors."""
        chance = self._chance
        some = [e for e in self._outside if chance.random() < _OUTSIDE_SHARE or "PERSON" in dict(e.pieces).values()]
        varied = self._variations.epoch(self._chat + some)
        lessons = [with_other_words(lesson_of(each), self._alike, chance) for each in varied]
        return pickle.dumps([[part.numpy() for part in batch] for batch in batches_of(lessons, self._known, chance)])


def as_batches(epoch: bytes) -> list[Batch]:
    return [Batch(*map(torch.from_numpy, parts)) for parts in pickle.loads(epoch)]
