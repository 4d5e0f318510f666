"""A first guess at each token, by a sum of weights. The network reads only the texts that it leaves in doubt."""

from typing import Final

from presidio_co.recognizers.tagger.features import STYLES, UNKNOWN

PARTS: Final = 4
"""A word or a style counts for its own token, for the next, for the one before, and for all in the text."""
STEPS: Final = 8
"""A weight is a byte, which counts eighths of a logit from `ZERO`."""
ZERO: Final = 128


def guesses(weights: bytes, rows: list[int], styles: list[int]) -> list[int]:
    """The logit that each token is personal, in `STEPS`.

    `weights` has those of the text's edges, of each style, of an unknown word and of each known word.
    """
    own: list[int] = []
    of_the_last, of_the_text = weights[1] - ZERO, -2 * ZERO
    for at, row in enumerate(rows):
        word, style = (row - UNKNOWN + STYLES + 1) * PARTS, styles[at] * PARTS
        if at:
            own[at - 1] += weights[word + 2] + weights[style + 2] - 2 * ZERO
        own.append(weights[word] + weights[style] - 2 * ZERO + of_the_last)
        of_the_last = weights[word + 1] + weights[style + 1] - 2 * ZERO
        of_the_text = max(of_the_text, weights[word + 3] + weights[style + 3] - 2 * ZERO)
    own[-1] += weights[2] - ZERO
    return [logit + of_the_text for logit in own]
