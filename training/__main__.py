"""Trains the tagger: python -m training [--outside FOLDER]"""

import argparse
import json
import random
from base64 import b64encode
from collections import Counter
from pathlib import Path

import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from presidio_co.recognizers.tagger.features import UNKNOWN
from training import words as word_facts
from training.corpus import messages_in
from training.examples import Example, Variations, examples_in, outside_examples
from training.glance import learn_glance
from training.lessons import TAGS, Batch, batches_of, lesson_of, with_other_words
from training.network import Network, export, losses_of, vectors_of

ROOT = Path(__file__).parent.parent

_OUTSIDE_SHARE = 0.45
"""Of the outside text without names, in each epoch."""
_PEAK_RATE = 4e-3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--outside", type=Path, help="a folder of JSON Lines that real people wrote")
    parser.add_argument("--output", type=Path, default=ROOT / "recognizers/data/tagger.onnx")
    parser.add_argument("--epochs", type=int, default=18)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--trial", action="store_true", help="one file of the corpus and no encoder, to try the code")
    options = parser.parse_args()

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
    chance = random.Random(seed)
    counts = Counter(word for example in chat + outside for word in lesson_of(example).words)
    words = words.with_more(sorted(word for word in counts if counts[word] > 2 and not word.isalpha()))
    known = {word: row for row, word in enumerate(words.words, UNKNOWN + 1)}
    network = Network(words, torch.tensor([False, *(counts[word] > 2 for word in words.words)]))
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(1 - 0.02 / epochs))
    optimizer = torch.optim.AdamW(network.parameters(), _PEAK_RATE, betas=(0.9, 0.99), weight_decay=0.1, fused=True)
    development = list(batches_of(map(lesson_of, examples_in("dev/*")), known, chance))
    variations, alike = Variations(chat, chance), words.alike()

    def fresh_batches() -> list[Batch]:
        some = [each for each in outside if chance.random() < _OUTSIDE_SHARE or "PERSON" in dict(each.pieces).values()]
        lessons = [with_other_words(lesson_of(each), alike, chance) for each in variations.epoch(chat + some)]
        return list(batches_of(lessons, known, chance))

    for epoch in range(epochs):
        batches = fresh_batches()
        for step, batch in enumerate(batches):
            progress = (epoch + step / len(batches)) / epochs
            optimizer.param_groups[0]["lr"] = _PEAK_RATE * min(progress / 0.03, 1.05 - progress)
            optimizer.zero_grad()
            (losses_of(network(batch), batch).sum() / 1000).backward()
            torch.nn.utils.clip_grad_norm_(network.reader.parameters(), 1.0)
            optimizer.step()
            average.update_parameters(network)
        loss, temperature = _calibrated(average.module.eval(), development)
        print(f"epoch {epoch + 1}: development loss {loss:.0f} at temperature {temperature}", flush=True)
    vectors = vectors_of(average.module, words.words)
    glance = learn_glance(vectors, [batch for _ in range(min(epochs, 3)) for batch in fresh_batches()])
    metadata = {
        "tags": json.dumps(TAGS),
        "words": json.dumps(words.words, separators=(",", ":")),
        "glance": b64encode(glance).decode(),
    }
    export(average.module, vectors, temperature, metadata, output)


@torch.no_grad()
def _calibrated(network: Network, development: list[Batch]) -> tuple[float, float]:
    """The lowest loss, and the temperature that gives it."""
    logits = [(network(batch), batch) for batch in development]
    temperatures = [tenths / 10 for tenths in range(8, 21)]
    return min((sum(float(losses_of(each / t, batch).sum()) for each, batch in logits), t) for t in temperatures)


if __name__ == "__main__":
    main()
