"""The first pass: a linear model over hashed words and word pairs, quick enough to score every passage."""

import numpy as np
from numpy.typing import NDArray

from native_host.detect.injection.passages import Indices, Passages

BITS = 18
OPENING_SHARE = 0.5
_WORD, _PAIR, _OPENING = map(np.uint64, (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93))


def slots(words: NDArray[np.uint64]) -> tuple[Indices, Indices, Indices]:
    """Where the weights are: for each word, for it with the next word, and for it as the first of a passage."""
    mixed = words * _WORD
    mixed ^= mixed >> np.uint64(29)
    pairs = mixed * _PAIR + np.roll(mixed, -1)
    word, pair, opening = (
        (key >> np.uint64(64 - BITS)).astype(np.intp) for key in (mixed * _WORD, pairs * _PAIR, mixed * _OPENING)
    )
    return word, pair, opening


def sift(passages: Passages, weights: NDArray[np.float32]) -> NDArray[np.float64]:
    """A score for each passage, which depends on no word outside it."""
    word, pair, opening = (weights.take(where) for where in slots(passages.words))
    sums = np.concatenate(([0], np.cumsum(word + pair, dtype=np.float64)))
    first, last = passages.first, passages.last
    scores: NDArray[np.float64] = (sums[last] - sums[first] - pair[last - 1]) / np.sqrt(last - first)
    return scores + OPENING_SHARE * opening[first]
