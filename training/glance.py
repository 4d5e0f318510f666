"""Learns the weights of recognizers/tagger/glance.py from the trained vectors of the words."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from presidio_co.recognizers.tagger.features import STYLES
from presidio_co.recognizers.tagger.glance import PARTS, STEPS, ZERO
from training.lessons import Batch
from training.network import loss_of_masking

_PEAK_RATE = 1e-2
_FOR_AN_UNKNOWN_WORD = 1.5
"""Only the network can read its spelling."""


def learn_glance(vectors: Tensor, batches: Sequence[Batch]) -> Tensor:
    """`vectors` starts with that of an unknown word."""
    of_word = nn.Sequential(nn.Linear(vectors.shape[1], 64), nn.GELU(), nn.Linear(64, PARTS))
    of_style = nn.Parameter(torch.zeros(STYLES + 1, PARTS))
    optimizer = torch.optim.AdamW([*of_word.parameters(), of_style], fused=True)
    for step, batch in enumerate(batches):
        optimizer.param_groups[0]["lr"] = _PEAK_RATE * (1 - step / len(batches))
        parts = of_word(vectors[batch.words])[batch.places] + of_style[batch.styles]
        padded, count = functional.pad(parts, (0, 0, 2, 2)), parts.shape[1]
        logits = parts[..., 5].amax(1, keepdim=True) + sum(padded[:, 4 - at : 4 - at + count, at] for at in range(5))
        optimizer.zero_grad()
        loss_of_masking(logits, batch).backward()
        optimizer.step()
    weights = torch.cat([of_style, of_word(vectors)]).detach()
    weights[STYLES + 1, 2] += _FOR_AN_UNKNOWN_WORD
    weights = weights * STEPS + ZERO
    return weights.round().clamp(0, 255).byte()
