"""The network, and the ONNX file that it ships as."""

from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from presidio_co.recognizers.tagger.features import SPELLING_SLOTS, UNKNOWN, spelling_rows
from training.lessons import TAGS, Batch
from training.words import Words

WIDTH = 96
_DROPOUT = 0.3
_MEMORY = 64
_UNKNOWN_CHANCE = 0.04
_FORGET_CHANCE = 0.5


class WordVectors(nn.Module):
    """Costly to compute, but the same in every text, so the file holds only the results."""

    def __init__(self, words: Words, frequent: Tensor) -> None:
        super().__init__()
        self.facts, self.clusters = torch.tensor(words.facts), torch.tensor(words.clusters)
        self.own_rows = frequent.cumsum(0) * frequent
        self.of_facts = nn.Sequential(
            nn.Dropout(0.2), nn.Linear(self.facts.shape[1], 256), nn.GELU(), nn.Linear(256, WIDTH)
        )
        self.of_clusters = _table(int(self.clusters.max()) + 1)
        self.own = _table(int(frequent.sum()) + 1)
        self.shared = _table(UNKNOWN)

    def forward(self, words: Tensor, spellings: Tensor) -> Tensor:
        own_rows = self.own_rows[words]
        if self.training:  # So that it also learns to read a word that it has never seen, or only in other corpora.
            luck = torch.rand(len(words))
            words, own_rows = words * (luck > _UNKNOWN_CHANCE), own_rows * (luck > _FORGET_CHANCE)
        known = self.of_facts(self.facts[words]) + self.of_clusters(self.clusters[words]) + self.own(own_rows[:, None])
        return known + self.shared(spellings)


class Reader(nn.Module):
    """From the vectors of a text's tokens, with time on the first axis, to the logits of their tags."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.neighbours = nn.Linear(3 * WIDTH, WIDTH)
        self.memory = nn.LSTM(WIDTH, _MEMORY, bidirectional=True)
        self.decide = nn.Sequential(nn.Linear(2 * _MEMORY + WIDTH, 128), nn.ReLU(), nn.Linear(128, len(TAGS)))
        self.drop = nn.Dropout(_DROPOUT)

    def forward(self, vectors: Tensor, start: tuple[Tensor, Tensor] | None = None) -> Tensor:
        own = self.drop(self.norm(vectors))
        padded = functional.pad(own, (0, 0, 0, 0, 1, 1))
        near = own + self.neighbours(torch.cat([padded[:-2], own, padded[2:]], -1)).relu()
        return self.decide(self.drop(torch.cat([self.memory(near, start)[0], own], -1)))


class Network(nn.Module):
    def __init__(self, words: Words, frequent: Tensor) -> None:
        super().__init__()
        self.vectors, self.reader = WordVectors(words, frequent), Reader()

    def forward(self, batch: Batch) -> Tensor:
        vectors = functional.embedding(batch.places, self.vectors(batch.words, batch.spellings))
        vectors = vectors + functional.embedding(batch.styles, self.vectors.shared.weight[:16])
        return self.reader(vectors.transpose(0, 1)).transpose(0, 1).float()


def losses_of(logits: Tensor, batch: Batch) -> Tensor:
    """A token may have several right tags."""
    is_wrong = (batch.right_tags[..., None] >> torch.arange(len(TAGS))) & 1 == 0
    return (logits.logsumexp(-1) - logits.masked_fill(is_wrong, -1e4).logsumexp(-1)) * batch.weights


class _Shipped(nn.Module):
    """A message is so short that each step of the graph costs more to start than to run, so it has few."""

    def __init__(self, table: Tensor, reader: Reader, temperature: float) -> None:
        super().__init__()
        scale = table.abs().amax(1).quantile(0.999) / 127  # The reader's first step undoes it.
        self.register_buffer("table", (table / scale).round().clamp(-127, 127).to(torch.int8))
        self.register_buffer("start", torch.zeros(2, 1, _MEMORY))
        self.reader = deepcopy(reader)
        for weights in self.reader.decide[-1].parameters():
            weights.data /= temperature

    def forward(self, rows: Tensor) -> Tensor:
        vectors = self.table[rows].float().sum(1, keepdim=True)
        return self.reader(vectors, (self.start, self.start)).softmax(-1)


@torch.no_grad()
def vectors_of(network: Network, words: list[str]) -> Tensor:
    """That of an unknown word, then each word's."""
    spellings = torch.tensor([[0] * SPELLING_SLOTS, *map(spelling_rows, words)])
    return network.eval().vectors(torch.arange(len(spellings)), spellings)


@torch.no_grad()
def export(network: Network, vectors: Tensor, temperature: float, metadata: dict[str, str], path: Path) -> None:
    table = torch.cat([network.vectors.shared.weight, vectors])
    with TemporaryDirectory() as scratch:
        whole, rows = Path(scratch, "whole.onnx"), torch.zeros(5, 2 + SPELLING_SLOTS, dtype=torch.int32)
        shipped = _Shipped(table, network.reader, temperature).eval()
        torch.onnx.export(
            shipped,
            (rows,),
            whole,
            input_names=["rows"],
            output_names=["chances"],
            dynamic_axes={"rows": {0: "tokens", 1: "parts"}},
            dynamo=False,
        )
        # With all eight bits, processors without VNNI would overflow.
        quantize_dynamic(
            whole, path, ["LSTM", "MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )
    model = onnx.load(path)
    onnx.helper.set_model_props(model, metadata)
    onnx.save(model, path)


def _table(rows: int) -> nn.EmbeddingBag:
    table = nn.EmbeddingBag(rows, WIDTH, mode="sum", padding_idx=0)
    nn.init.normal_(table.weight[1:], std=0.02)
    return table
