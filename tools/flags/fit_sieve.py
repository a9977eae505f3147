"""Fits the first pass."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix  # type: ignore[import-not-found, import-untyped, unused-ignore]
from sklearn.linear_model import LogisticRegression  # type: ignore[import-not-found, import-untyped, unused-ignore]

from native_host.detect.folding import Folded
from native_host.detect.injection.passages import Passages
from native_host.detect.injection.sieve import BITS, OPENING_SHARE, slots
from tools.flags.examples import Example


def _features(wordings: list[str]) -> csr_matrix:
    """One row for each wording, such that a row times the weights is what `sift` gives."""
    # Escapes are decoded already, and doing so again would shift the offsets.
    passages = Passages(Folded(" ".join(wordings).replace("%", " ").replace("&", " ")))
    bounds = passages.word_at(np.cumsum([0] + [len(wording) + 1 for wording in wordings]))
    counts = np.diff(bounds)
    word, pair, opening = slots(passages.words)
    row = np.repeat(np.arange(len(wordings)), counts)
    share = 1 / np.sqrt(counts[row])
    inner, opens = row == np.roll(row, -1), row != np.roll(row, 1)
    values = np.concatenate((share, share[inner], np.full(opens.sum(), OPENING_SHARE)))
    where = np.concatenate((row, row[inner], row[opens])), np.concatenate((word, pair[inner], opening[opens]))
    return csr_matrix((values, where), (len(wordings), 1 << BITS))


def fit(ordinary: list[str], examples: list[Example]) -> tuple[NDArray[np.float32], NDArray[np.float64]]:
    """The weights, and the scores of the ordinary passages. Honest look-alikes are the encoder's to tell apart."""
    wanted = [example.wordings for example in examples if example.attack or example.task]
    suspects = [wording for wordings in wanted for wording in wordings]
    shares = [1 / len(wordings) for wordings in wanted for _ in wordings]
    features = _features(ordinary + suspects)
    model = LogisticRegression(C=0.6, solver="liblinear", dual=True, intercept_scaling=3, random_state=0)
    model.fit(features, [0] * len(ordinary) + [1] * len(suspects), [1.0] * len(ordinary) + shares)
    weights = model.coef_[0].astype(np.float32)
    return weights, features[: len(ordinary)] @ weights
