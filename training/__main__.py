"""Trains the tagger: python -m training [--outside FOLDER]"""

import argparse
import os
import random
from collections import Counter
from pathlib import Path

import torch
from torch.utils.data import DataLoader

from training import words as word_facts
from training.corpus import messages_in
from training.epochs import Epochs, as_batches
from training.examples import Example, examples_in, outside_examples
from training.glance import learn_glance
from training.lessons import Batch, batches_of, lesson_of
from training.network import Network, export, learn_from, loss_of_masking, vectors_of

ROOT = Path(__file__).parent.parent

_PEAK_RATE = 5e-3
_DECAY = 0.08


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--outside", type=Path, help="a folder of JSON Lines that real people wrote")
    parser.add_argument("--output", type=Path, default=ROOT / "recognizers/data/tagger.npz")
    parser.add_argument("--epochs", type=int, default=36)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--trial", action="store_true", help="one file of the corpus and no encoder, to try the code")
    options = parser.parse_args()

    # Or oneDNN would compile a kernel again for nearly every shape of batch.
    os.environ["ONEDNN_PRIMITIVE_CACHE_CAPACITY"] = os.environ["LRU_CACHE_CAPACITY"] = "100000"
    chat = examples_in("train/money-01.txt" if options.trial else "train/*")
    if not options.trial:
        chat += [
            Example(message.pieces)
            for path in [ROOT / "tests/data/chat.jsonl", *sorted(ROOT.glob("tests/data/rounds/*"))]
            for message in messages_in(path)
        ]
    outside = outside_examples(options.outside) if options.outside else []
    texts = ["".join(piece.text for piece in example.pieces) for example in chat + outside]
    words = (word_facts.from_texts_alone if options.trial else word_facts.gather)(texts)
    train(chat, outside, words, options.epochs, options.seed, options.output)


def train(
    chat: list[Example], outside: list[Example], words: word_facts.Words, epochs: int, seed: int, output: Path
) -> None:
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # A second thread gains little, and makes runs differ.
    torch.set_flush_denormal(True)
    counts = Counter(word for example in chat + outside for word in lesson_of(example).words)
    words = words.with_more(sorted({word for word in counts if counts[word] > 2}.difference(words.words)))
    words = words.commonest_first(counts)
    network = Network(words, torch.tensor([False, *(counts[word] > 2 for word in words.words)]))
    matrices = network.matrices()
    others = [weights for weights in network.parameters() if all(weights is not each for each in matrices)]
    optimizers = [
        torch.optim.Muon(matrices, weight_decay=_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=_DECAY, fused=True),
    ]
    development = list(batches_of(map(lesson_of, examples_in("dev/*")), words.rows(), random.Random(seed)))
    for_the_glance = min(epochs, 3)
    fresh = iter(DataLoader(Epochs(chat, outside, words, seed, epochs + for_the_glance), None, num_workers=1))
    for epoch in range(epochs):
        batches = as_batches(next(fresh))
        for step, batch in enumerate(batches):
            progress = (epoch + step / len(batches)) / epochs
            network.zero_grad()
            learn_from(network, batch)
            torch.nn.utils.clip_grad_norm_(network.layers.parameters(), 1.0)
            for optimizer in optimizers:
                optimizer.param_groups[0]["lr"] = _PEAK_RATE * min(progress / 0.02, 1 - progress)
                optimizer.step()
        loss, temperature = _calibrated(network.eval(), development)
        print(f"epoch {epoch + 1}: development loss {loss:.0f} at temperature {temperature}", flush=True)
    # The glance ends on messages as they were written, or it would doubt many more.
    batches = [batch for each in fresh for batch in as_batches(each)]
    batches += batches_of(map(lesson_of, chat), words.rows(), random.Random(seed))
    glance = learn_glance(vectors_of(network, words.words), batches)
    export(network, words.words, glance, temperature, output)


@torch.no_grad()
def _calibrated(network: Network, development: list[Batch]) -> tuple[float, float]:
    """The lowest loss, and the temperature that gives it."""
    logits = [(network(batch)[..., 0], batch) for batch in development]
    temperatures = [tenths / 10 for tenths in range(8, 21)]
    return min((sum(float(loss_of_masking(each / t, batch)) for each, batch in logits), t) for t in temperatures)


if __name__ == "__main__":
    main()
