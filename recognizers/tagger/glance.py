"""A first guess at each token, by a sum of weights. The network reads only the texts that it leaves in doubt."""

from typing import Final

from presidio_co.recognizers.tagger.features import STYLES

PARTS: Final = 6
"""A word or a style counts for the two tokens before it, for its own, for the next two, and for all in the text."""
STEPS: Final = 8
"""A weight is a byte, which counts eighths of a logit from `ZERO`."""
ZERO: Final = 128


def guesses(weights: bytes, rows: list[int], styles: list[int]) -> list[int]:
    """The logit that each token is personal, in `STEPS`.

    `weights` has those of each style, of an unknown word and of each known word.
    """
    # Each is the sum so far of one token, from the second before the current one to the next.
    second_last = last = own = following = of_the_text = 0
    sums: list[int] = []
    for at, row in enumerate(rows):
        word, style = (row + STYLES + 1) * PARTS, styles[at] * PARTS
        sums.append(second_last + weights[word] + weights[style] - 2 * ZERO)
        second_last = last + weights[word + 1] + weights[style + 1] - 2 * ZERO
        last = own + weights[word + 2] + weights[style + 2] - 2 * ZERO
        own = following + weights[word + 3] + weights[style + 3] - 2 * ZERO
        following = weights[word + 4] + weights[style + 4] - 2 * ZERO
        of_the_text = max(of_the_text, weights[word + 5] + weights[style + 5])
    sums += second_last, last
    return [logit + of_the_text - 2 * ZERO for logit in sums[2:]]
