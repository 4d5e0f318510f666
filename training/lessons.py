"""Examples as tensors: the words, and for each one the tags that would be right."""

import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import torch

from presidio_co.entities import DIAGNOSIS, MEDICATION
from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.folded import Hint
from presidio_co.recognizers.engine.lexicon import sections, word_list
from presidio_co.recognizers.tagger.features import LONGEST, Tokens, context_of, spelling_rows
from presidio_co.text.folding import Offsets, fold, words_of
from training.corpus import EITHER, TAG_OF_LABEL, Piece
from training.examples import UNSURE, Example

TAGS = [*dict.fromkeys(TAG_OF_LABEL.values()), DIAGNOSIS, MEDICATION]
KINDS = ["price", "quantity", "date", "time", "product", "place", "company", "reference", "word"]

_MEDICINES, _DIAGNOSES = word_list("medicines"), word_list("diagnoses")
_MEDICINE_ENDINGS = tuple(sections("health_cues")["medicine endings"])
_TOKENS_IN_A_BATCH, _TEXTS_IN_A_BATCH = 2700, 256
_SPELLING_ROWS = 13


class Lesson(NamedTuple):
    words: list[str]
    styles: list[int]
    right_tags: list[int]
    """A bit for each of the tags and kinds."""
    weights: list[float]


class Batch(NamedTuple):
    words: torch.Tensor
    """Of each distinct word: its row among the known words, or 0."""
    spellings: torch.Tensor
    places: torch.Tensor
    """For each token, which of the distinct words it is."""
    styles: torch.Tensor
    right_tags: torch.Tensor
    weights: torch.Tensor

    @property
    def is_personal(self) -> torch.Tensor:
        return (self.right_tags % (1 << len(TAGS)) > 0).float()


def lesson_of(example: Example) -> Lesson:
    text = "".join(piece.text for piece in example.pieces)
    folded, hint = fold(text), Hint(example.key, example.question)
    tokens = Tokens(folded, text if len(folded) == len(text) else Offsets(text).visible)
    ends = list(accumulate(len(fold(piece.text)) for piece in example.pieces))
    targets = list(map(_target_of, example.pieces))
    words, styles = context_of(hint.key, hint.question)
    right = [(0, 0.0)] * len(words) + [targets[bisect_right(ends, start)] for start in tokens.starts]
    columns = words + tokens.words, styles + tokens.styles, [bits for bits, _ in right], [weight for _, weight in right]
    return Lesson(*(column[:LONGEST] for column in columns))


def _target_of(piece: Piece) -> tuple[int, float]:
    text, label = piece
    if label in TAG_OF_LABEL:
        return _bit(TAG_OF_LABEL[label]), 1.0
    if label not in ("HEALTH", EITHER):
        return _bit(label) if label in KINDS else 0, 0.0 if label == UNSURE else 1.5 if label else 1.0
    words = words_of(fold(text))
    if label == EITHER:  # Mostly to be kept, but a public figure is a person.
        return 0, 0.2 * vocabulary.MOSTLY_NAMES.isdisjoint(words)
    # The labels do not tell a medicine from a diagnosis. The word lists tell some, and the network learns the rest.
    if any(word in _MEDICINES or word.endswith(_MEDICINE_ENDINGS) for word in words[:1]):
        return _bit(MEDICATION), 1.0
    is_a_diagnosis = len(words) > 2 or not _DIAGNOSES.isdisjoint([*words, " ".join(words)])
    return _bit(DIAGNOSIS) | (0 if is_a_diagnosis else _bit(MEDICATION)), 1.0


def _bit(tag: str) -> int:
    return 1 << [*TAGS, *KINDS].index(tag)


def with_other_words(lesson: Lesson, alike: Mapping[str, list[str]], chance: random.Random) -> Lesson:
    """Swapped names are rare words. Without rare plain words too, the network would take any rare word for a name."""
    words = [
        chance.choice(alike[word])
        if word in alike and not tags % (1 << len(TAGS)) and weight >= 1 and chance.random() < 0.1
        else word
        for word, tags, weight in zip(lesson.words, lesson.right_tags, lesson.weights, strict=True)
    ]
    return lesson._replace(words=words)


def batches_of(lessons: Iterable[Lesson], known: Mapping[str, int], chance: random.Random) -> Iterator[Batch]:
    """Each holds lessons of one length, so that nothing is padded."""
    by_length = defaultdict(list)
    for lesson in lessons:
        if lesson.words:
            by_length[len(lesson.words)].append(lesson)
    groups = []
    for length, alike in sorted(by_length.items()):
        chance.shuffle(alike)
        size = min(_TOKENS_IN_A_BATCH // length, _TEXTS_IN_A_BATCH)
        groups += [alike[start : start + size] for start in range(0, len(alike), size)]
    chance.shuffle(groups)
    for group in groups:
        distinct: dict[str, int] = {}
        places = [[distinct.setdefault(word, len(distinct)) for word in lesson.words] for lesson in group]
        words = [*distinct, *[""] * (-len(distinct) % 64)]  # Each new shape costs a kernel.
        yield Batch(
            torch.tensor([known.get(word, 0) for word in words]),
            torch.tensor(list(map(padded_spelling, words))),
            torch.tensor(places),
            *(torch.tensor(column) for column in list(zip(*group, strict=True))[1:]),
        )


@cache
def padded_spelling(word: str) -> list[int]:
    return (spelling_rows(word) + [0] * _SPELLING_ROWS)[:_SPELLING_ROWS]
