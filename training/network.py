"""The network, and the file that it ships as. recognizers/tagger/network.py runs it."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from presidio_co.recognizers.tagger.features import SPELLING_BUCKETS, STYLES
from training.lessons import KINDS, TAGS, Batch, padded_spelling
from training.words import Words

WIDTH = 79
"""The file adds a constant for the biases."""
_LAYERS, _INNER, _GROUPS, _REACH = 4, 64, 4, 16
_DROPOUT = 0.15
_UNKNOWN_CHANCE = 0.08
_FORGET_CHANCE = 0.7
_WEIGHT_OF_THE_TAG = 0.3
_NUDGE = 1.5
_STEPS = 32
"""A word's vector is stored in bytes, of which this many make one."""


class Dropout(nn.Dropout):
    """PyTorch's own draws its random numbers several times slower."""

    def forward(self, values: Tensor) -> Tensor:
        return values * ((torch.rand(values.shape) > self.p) / (1 - self.p)) if self.training else values


class WordVectors(nn.Module):
    """Costly to compute, but the same in every text, so the file holds only the results."""

    def __init__(self, words: Words, frequent: Tensor) -> None:
        super().__init__()
        self.facts, self.clusters = torch.tensor(words.facts), torch.tensor(words.clusters)
        self.own_rows = frequent.cumsum(0) * frequent
        self.of_facts = nn.Sequential(
            Dropout(0.2), nn.Linear(self.facts.shape[1], 256), nn.GELU(), nn.Linear(256, WIDTH)
        )
        self.of_clusters = _table(int(self.clusters.max()) + 1)
        self.own = _table(int(frequent.sum()) + 1)
        self.of_spelling = _table(SPELLING_BUCKETS + 2)

    def forward(self, words: Tensor, spellings: Tensor) -> Tensor:
        own_rows = self.own_rows[words]
        if self.training:  # So that it also learns to read a word that it has never seen, or only in other corpora.
            luck = torch.rand(len(words))
            words, own_rows = words * (luck > _UNKNOWN_CHANCE), own_rows * (luck > _FORGET_CHANCE)
        known = self.of_facts(self.facts[words]) + self.of_clusters(self.clusters[words]) + self.own(own_rows[:, None])
        return functional.rms_norm(known * (words > 0)[:, None] + self.of_spelling(spellings), [WIDTH])


class Layer(nn.Module):
    """Each token speaks to those within reach, and opens a gate to what it hears (a gated MLP; Liu et al., 2021)."""

    def __init__(self) -> None:
        super().__init__()
        self.into, self.back = nn.Linear(WIDTH, 2 * _INNER), nn.Linear(_INNER, WIDTH, bias=False)
        self.back.weight.data /= 2
        distance = torch.arange(-_REACH, _REACH + 1)
        fading = 0.6 * 0.7 ** distance.abs()
        groups = [distance == -1, distance == 1, fading * (distance < 0), fading * (distance > 0)]
        self.reach = nn.Parameter(torch.stack(groups))

    def forward(self, state: Tensor) -> Tensor:
        texts, count, _ = state.shape
        gate, said = self.into(state).relu().chunk(2, -1)
        positions = torch.arange(count)
        reach = functional.pad(self.reach, (count, count))[:, positions - positions[:, None] + count + _REACH]
        heard = torch.einsum("gij,tjgc->tigc", reach, said.reshape(texts, count, _GROUPS, -1)).flatten(2)
        return state + self.back(heard * (1 + gate))


class Network(nn.Module):
    """For each token, the logit that it is personal, and that of each tag and each kind of business content."""

    def __init__(self, words: Words, frequent: Tensor) -> None:
        super().__init__()
        self.vectors = WordVectors(words, frequent)
        self.dropout = Dropout(_DROPOUT)
        self.styles = nn.Parameter(0.3 * torch.randn(STYLES + 1, WIDTH))
        self.layers = nn.Sequential(*(Layer() for _ in range(_LAYERS)))
        self.weigh = nn.Linear(WIDTH, _INNER - 1)
        self.decide = nn.Linear(_INNER - 1, 1 + len(TAGS) + len(KINDS))

    def forward(self, batch: Batch) -> Tensor:
        return self.logits_of(self.tokens_of(batch))

    @torch.autocast("cpu")
    def tokens_of(self, batch: Batch) -> Tensor:
        vectors = functional.embedding(batch.places, self.vectors(batch.words, batch.spellings))
        return self.dropout(vectors) + functional.embedding(batch.styles, self.styles)

    @torch.autocast("cpu")
    def logits_of(self, tokens: Tensor) -> Tensor:
        return self.decide(self.weigh(self.layers(tokens.bfloat16())).relu()).float()

    def matrices(self) -> list[Tensor]:
        inner = [*self.vectors.of_facts.parameters(), self.weigh.weight]
        inner += [part.weight for layer in self.layers for part in (layer.into, layer.back)]
        return [weights for weights in inner if weights.ndim == 2]


def loss_of_masking(logits: Tensor, batch: Batch) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, batch.is_personal, batch.weights, reduction="sum")


def learn_from(network: Network, batch: Batch) -> None:
    """Also from tokens nudged the way that hurts most, so that no answer hangs on a detail (Miyato et al., 2017)."""

    def slope_at(tokens: Tensor) -> Tensor:
        tokens = tokens.detach().requires_grad_()
        (_loss_of(network.logits_of(tokens), batch) / 2000).backward()
        return tokens.grad

    tokens = network.train().tokens_of(batch)
    slope = slope_at(tokens)
    tokens.backward(slope + slope_at(tokens + _NUDGE * functional.normalize(slope, dim=(1, 2), eps=1e-20)))


def _loss_of(logits: Tensor, batch: Batch) -> Tensor:
    """A token may have several right tags, or none. Telling a product from a place teaches what is no person."""
    is_marked = batch.right_tags > 0
    of_tags = logits[..., 1:][is_marked]
    is_wrong = (batch.right_tags[is_marked][:, None] >> torch.arange(of_tags.shape[1])) & 1 == 0
    of_the_tag = of_tags.logsumexp(-1) - of_tags.masked_fill(is_wrong, -1e4).logsumexp(-1)
    return loss_of_masking(logits[..., 0], batch) + _WEIGHT_OF_THE_TAG * of_the_tag.sum()


@torch.no_grad()
def vectors_of(network: Network, words: list[str]) -> Tensor:
    """Zeros for an unknown word, then each word's."""
    spellings = torch.tensor(list(map(padded_spelling, words)))
    return functional.pad(network.eval().vectors(torch.arange(len(words)) + 1, spellings), (0, 0, 1, 0))


@torch.no_grad()
def export(network: Network, words: list[str], glance: Tensor, temperature: float, path: Path) -> None:
    """The state is scaled by `_STEPS`, so that a word's bytes enter it as they are."""
    decide = _with_bias(network.decide)[: 1 + len(TAGS)]
    decide[0] /= temperature
    constant = functional.one_hot(torch.tensor([WIDTH]))
    into = torch.stack([_with_bias(layer.into).view(2, _INNER, -1) for layer in network.layers])
    into[:, 0, :, WIDTH] += 1  # What is added to each gate.
    arrays = {
        "vectors": _widened(vectors_of(network, words) * _STEPS).round().clamp(-127, 127).to(torch.int8),
        "spellings": _widened(network.vectors.of_spelling.weight).half(),
        "styles": (_widened(network.styles) + constant) * _STEPS,
        "into": into.mT / _STEPS,
        "reach": torch.stack([layer.reach for layer in network.layers]),
        "back": torch.stack([_widened(layer.back.weight.T) for layer in network.layers]) * _STEPS,
        "weigh": torch.cat([_with_bias(network.weigh), constant]).T / _STEPS,
        "decide": decide.T,
        "glance": glance,
    }
    with path.open("wb") as file:
        np.savez(
            file,
            words=np.frombuffer(" ".join(words).encode(), np.uint8),
            tags=TAGS,
            length=_STEPS * WIDTH**0.5,
            **{name: array.contiguous().numpy() for name, array in arrays.items()},
        )


def _with_bias(linear: nn.Linear) -> Tensor:
    return torch.cat([linear.weight, linear.bias[:, None]], 1)


def _widened(rows: Tensor) -> Tensor:
    return functional.pad(rows, (0, 1))


def _table(rows: int) -> nn.EmbeddingBag:
    table = nn.EmbeddingBag(rows, WIDTH, mode="sum", padding_idx=0)
    nn.init.normal_(table.weight[1:], std=0.02)
    return table
