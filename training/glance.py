"""Learns the weights of recognizers/tagger/glance.py from the trained vectors of the words."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from presidio_co.recognizers.tagger.features import STYLES
from presidio_co.recognizers.tagger.glance import PARTS, STEPS, ZERO
from training.lessons import Batch

_PEAK_RATE = 1e-2
_FOR_AN_UNKNOWN_WORD = 1.5
"""Only the network can read its spelling."""


def learn_glance(vectors: Tensor, batches: Sequence[Batch]) -> bytes:
    """`vectors` starts with that of an unknown word. Style 0 stands for the edges of the text."""
    of_word = nn.Sequential(nn.LayerNorm(vectors.shape[1]), nn.Linear(vectors.shape[1], 64), nn.GELU())
    of_word.append(nn.Linear(64, PARTS))
    of_style = nn.Parameter(torch.zeros(STYLES + 1, PARTS))
    optimizer = torch.optim.AdamW([*of_word.parameters(), of_style], fused=True)
    for step, batch in enumerate(batches):
        optimizer.param_groups[0]["lr"] = _PEAK_RATE * (1 - step / len(batches))
        parts = of_word(vectors[batch.words])[batch.places] + of_style[batch.styles]
        edge = of_style[0].expand(len(parts), 1, -1)
        padded = torch.cat([edge, parts, edge], 1)
        logits = parts[..., 0] + padded[:, :-2, 1] + padded[:, 2:, 2] + parts[..., 3].amax(1, keepdim=True)
        is_personal = (batch.right_tags > 1).float()
        optimizer.zero_grad()
        functional.binary_cross_entropy_with_logits(logits, is_personal, batch.weights, reduction="sum").backward()
        optimizer.step()
    weights = torch.cat([of_style, of_word(vectors)]).detach()
    weights[STYLES + 1, 0] += _FOR_AN_UNKNOWN_WORD
    weights = weights * STEPS + ZERO
    return weights.round().clamp(0, 255).byte().numpy().tobytes()
