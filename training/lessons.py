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
from presidio_co.recognizers.tagger.features import UNKNOWN, Tokens, context_of, spelling_rows
from presidio_co.text.folding import Offsets, fold, words_of
from training.corpus import EITHER, TAG_OF_LABEL, Piece
from training.examples import UNSURE, Example

TAGS = ["", *dict.fromkeys(TAG_OF_LABEL.values()), DIAGNOSIS, MEDICATION]
"""The first is for what is not personal."""

_MEDICINES, _DIAGNOSES = word_list("medicines"), word_list("diagnoses")
_MEDICINE_ENDINGS = tuple(sections("health_cues")["medicine endings"])
_TOKENS_IN_A_BATCH = 900
_LONGEST = 90


class Lesson(NamedTuple):
    words: list[str]
    styles: list[int]
    right_tags: list[int]
    """A bit for each."""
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


def lesson_of(example: Example) -> Lesson:
    text = "".join(piece.text for piece in example.pieces)
    folded, hint = fold(text), Hint(example.key, example.question)
    tokens = Tokens(folded, text if len(folded) == len(text) else Offsets(text).visible)
    ends = list(accumulate(len(fold(piece.text)) for piece in example.pieces))
    targets = list(map(_target_of, example.pieces))
    words, styles = context_of(hint.key, hint.question)
    right = [(1, 0.0)] * len(words) + [targets[bisect_right(ends, start)] for start in tokens.starts]
    columns = words + tokens.words, styles + tokens.styles, [bits for bits, _ in right], [weight for _, weight in right]
    return Lesson(*(column[:_LONGEST] for column in columns))


def _target_of(piece: Piece) -> tuple[int, float]:
    text, label = piece
    if label in TAG_OF_LABEL:
        return _bit(TAG_OF_LABEL[label]), 1.0
    if label not in ("HEALTH", EITHER):
        return _bit(""), 0.0 if label == UNSURE else 1.5 if label else 1.0
    words = words_of(fold(text))
    if label == EITHER:  # Mostly to be kept, but a public figure is a person.
        return _bit(""), 0.2 * vocabulary.MOSTLY_NAMES.isdisjoint(words)
    # The labels do not tell a medicine from a diagnosis. The word lists tell some, and the network learns the rest.
    if any(word in _MEDICINES or word.endswith(_MEDICINE_ENDINGS) for word in words[:1]):
        return _bit(MEDICATION), 1.0
    is_a_diagnosis = len(words) > 2 or not _DIAGNOSES.isdisjoint([*words, " ".join(words)])
    return _bit(DIAGNOSIS) | (0 if is_a_diagnosis else _bit(MEDICATION)), 1.0


def _bit(tag: str) -> int:
    return 1 << TAGS.index(tag)


def with_other_words(lesson: Lesson, alike: Mapping[str, list[str]], chance: random.Random) -> Lesson:
    """Swapped names are rare words. Without rare plain words too, the network would take any rare word for a name."""
    words = [
        chance.choice(alike[word]) if tags == 1 and weight >= 1 and word in alike and chance.random() < 0.1 else word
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
        size = min(_TOKENS_IN_A_BATCH // length, 128)
        groups += [alike[start : start + size] for start in range(0, len(alike), size)]
    chance.shuffle(groups)
    for group in groups:
        distinct: dict[str, int] = {}
        places = [[distinct.setdefault(word, len(distinct)) for word in lesson.words] for lesson in group]
        yield Batch(
            torch.tensor([known.get(word, UNKNOWN) - UNKNOWN for word in distinct]),
            torch.tensor(list(map(_spelling_rows, distinct))),
            torch.tensor(places),
            *(torch.tensor(column) for column in list(zip(*group, strict=True))[1:]),
        )


_spelling_rows = cache(spelling_rows)
