"""Chooses the tagger's vocabulary, and gathers what is known of each word before any training."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np
import torch

from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.lexicon import word_list
from presidio_co.text.folding import WORD, fold, words_of
from training import lists

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MEANING_SIZE = 160

_SPANISH_WORDS, _ENGLISH_WORDS = 105_000, 16_000
_WRITTEN_LISTS = ["given_names", "surnames", "places", "brands", "medicines", "diagnoses", "chat_words"]
_CLUSTER_BITS = (6, 10, 16)
_PLAIN_WORDS_TO_A_NAME = 6


class Words(NamedTuple):
    """Row 0 of each array stands for a word that is not in `words`."""

    words: list[str]
    facts: np.ndarray
    """Its meaning, how often corpora capitalise it, and the lists that hold it."""
    clusters: np.ndarray
    """Its Brown clusters, in lower case and with a capital."""

    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words, 1)}

    def alike(self) -> dict[str, list[str]]:
        """For each plain dictionary word, those that keep the same company. Some are also names, as `rojas` is."""
        if self.facts.shape[1] <= MEANING_SIZE:
            return {}
        also_names = set(filter(vocabulary.is_everyday_word, vocabulary.NAMES))
        plain, names, clusters = defaultdict(list), defaultdict(list), self.clusters[1:, len(_CLUSTER_BITS) - 1]
        for word, facts, cluster in zip(self.words, self.facts[1:], clusters, strict=True):
            if facts[-1] > 0 and facts[MEANING_SIZE + 2] < -0.2:
                plain[cluster].append(word)
            if facts[-1] > 0 and facts[MEANING_SIZE] > 1 and word in also_names:
                names[cluster].append(word)
        alike = {}
        for cluster, group in plain.items():
            count = min(len(group) // _PLAIN_WORDS_TO_A_NAME, 20 * len(names[cluster]))
            alike |= dict.fromkeys(group, group + list(islice(cycle(names[cluster]), count)))
        return {word: group for word, group in alike.items() if len(word) > 4}

    def with_more(self, words: list[str]) -> "Words":
        """Of which nothing is known, such as signs."""
        return Words(self.words + words, *(np.pad(array, ((0, len(words)), (0, 0))) for array in self[1:]))

    def commonest_first(self, counts: Counter[str]) -> "Words":
        """So that the rows that most messages need stay in the processor's cache."""
        order = np.argsort([-counts[word] for word in self.words], kind="stable")
        return Words([self.words[at] for at in order], *(array[[0, *order + 1]] for array in self[1:]))


def from_texts_alone(texts: Iterable[str]) -> Words:
    """For a trial run, which downloads nothing."""
    words = sorted({word for text in texts for word in words_of(fold(text))})
    return Words(words, np.zeros((len(words) + 1, 1), np.float32), np.zeros((len(words) + 1, 1), np.int64))


def gather(texts: Iterable[str]) -> Words:
    usages = [_Usage("es"), _Usage("en")]
    listed = [
        *(word_list(name) for name in _WRITTEN_LISTS),
        *(
            lists.faker_names(kind, *locales)
            for kind in ("first_names", "last_names")
            for locales in (lists.HISPANIC, lists.FOREIGN)
        ),
        lists.towns(),
    ]
    in_texts = Counter(word for text in texts for word in WORD.findall(text))
    spellings = {fold(word): word for entries in listed for entry in sorted(entries) for word in WORD.findall(entry)}
    # A word that the texts hold once stays out, so that training meets unknown words as often as real chat does.
    spellings |= {fold(word): word for word, count in reversed(in_texts.most_common()) if count > 2}
    for usage, size in ((usages[1], _ENGLISH_WORDS), (usages[0], _SPANISH_WORDS)):
        spellings |= {word: usage.spelling[word][1] for word, _ in (usage.lower + usage.capital).most_common(size)}
    words = sorted(word for word in spellings if word.isascii() and word.isalpha())
    members = [{word for entry in entries for word in words_of(fold(entry))} for entries in listed]
    members.append({fold(form) for form in lists.lookup_table("es_lemma_lookup") if form.islower()})
    facts = [[*usages[0].facts(word), *usages[1].facts(word), *(word in each for each in members)] for word in words]
    facts = np.hstack([_meanings([spellings[word] for word in words]), np.array(facts, np.float32)])
    clusters = np.unique([usages[0].clusters(word) for word in words], return_inverse=True)[1].reshape(len(words), -1)
    return Words(words, np.pad(facts, ((1, 0), (0, 0))), np.pad(clusters + 1, ((1, 0), (0, 0))))


class _Usage:
    """How a language's corpus writes each word."""

    def __init__(self, language: str) -> None:
        self.lower: Counter[str] = Counter()
        self.capital: Counter[str] = Counter()
        self.spelling: dict[str, tuple[float, str]] = {}
        self._clusters: dict[str, list[tuple[float, int]]] = defaultdict(lambda: [(-99, 0), (-99, 0)])
        clusters = lists.lookup_table(f"{language}_lexeme_cluster")
        for written, log_probability in lists.lookup_table(f"{language}_lexeme_prob").items():
            if written.isalpha() and (written.islower() or written.istitle()):
                word, is_capital = fold(written), written.istitle()
                (self.capital if is_capital else self.lower)[word] += math.exp(log_probability)
                self.spelling[word] = max(self.spelling.get(word, (-99, "")), (log_probability, written))
                known = self._clusters[word]
                known[is_capital] = max(known[is_capital], (log_probability, clusters.get(written, 0)))

    def facts(self, word: str) -> list[float]:
        lower, capital = (math.log1p(counts[word] / 2e-9) / 5 for counts in (self.lower, self.capital))
        return [lower, capital, math.tanh(2 * (capital - lower))]

    def clusters(self, word: str) -> list[int]:
        paths = [cluster for _, cluster in self._clusters[word]]
        return [(path % 2**bits) * 64 + bits * 2 + case for case, path in enumerate(paths) for bits in _CLUSTER_BITS]


@torch.inference_mode()
def _meanings(spellings: list[str]) -> np.ndarray:
    """Each word through the encoder alone, cut down to its principal components."""
    from transformers import AutoModel, AutoTokenizer

    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).bfloat16()
    by_length = defaultdict(list)
    for position, pieces in enumerate(tokenizer(spellings)["input_ids"]):
        by_length[len(pieces)].append((position, pieces))
    vectors = torch.zeros(len(spellings), encoder.config.hidden_size)
    for alike in by_length.values():
        for start in range(0, len(alike), 256):
            positions, pieces = zip(*alike[start : start + 256], strict=True)
            vectors[list(positions)] = encoder(torch.tensor(pieces)).last_hidden_state.mean(1).float()
    vectors = torch.nn.functional.normalize(vectors, dim=1)
    vectors -= vectors.mean(0)
    variances, axes = torch.linalg.eigh(vectors.T @ vectors / len(vectors))
    reduced = vectors @ axes[:, -MEANING_SIZE:] / variances[-MEANING_SIZE:] ** 0.25
    return (reduced / reduced.std() / 2).numpy()
