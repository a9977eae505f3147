"""A small network that reads ten tokens around each candidate, then weighs what it made of the candidates next to it."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from native_host.detect.names.features import Features
from native_host.detect.names.lexicon import DATA, rows_of

Floats = NDArray[np.float32]
# BLAS gives a larger product to several threads, which then spin and fight over busy cores.
_ONE_THREAD_PRODUCT = 1 << 18


def _with_blank_row(rows: Floats) -> Floats:
    return np.concatenate([rows, np.zeros((1, rows.shape[1]), np.float32)])


def _rectified(values: Floats) -> Floats:
    return np.maximum(values, 0, out=values)


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._common_words = stored["keys"]
            self._weights = {name: stored[name].astype(np.float32) for name in stored if name != "keys"}

    def chances(self, features: Features) -> Floats:
        """For each candidate: that it is no name, part of a person's, part of a company's."""
        weights, count = self._weights, len(features.candidates)
        words = self._layer("word", _rectified(self._layer("traits", features.traits)))
        words += weights["meanings"].take(rows_of(self._common_words, features.keys), axis=0)
        for affixes in features.affixes:
            words += weights["affixes"].take(affixes, axis=0)
        tokens = words.take(np.append(features.words, 0), axis=0)
        tokens[:-1] += weights["forms"].take(features.forms, axis=0)
        tokens[-1] = 0
        windows = _rectified(tokens).take(features.windows, axis=0).reshape(count, -1)
        alone = _rectified(self._layer("window", windows) + self._layer("surroundings", features.surroundings))
        summaries = _with_blank_row(_rectified(self._layer("summary", alone)))
        around = summaries.take(features.neighbours, axis=0).reshape(count, -1)
        scores = self._layer("verdict", _rectified(self._layer("own", alone) + self._layer("around", around)))
        odds = np.exp((scores - scores[:, :1]).clip(-30, 30))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def _layer(self, name: str, inputs: Floats) -> Floats:
        matrix = self._weights[f"{name}.weight"]
        step = _ONE_THREAD_PRODUCT // matrix.size
        whole = len(inputs) - len(inputs) % step
        outputs = np.empty((len(inputs), matrix.shape[1]), np.float32)
        blocks = inputs[:whole].reshape(-1, step, len(matrix))
        np.matmul(blocks, matrix, out=outputs[:whole].reshape(-1, step, matrix.shape[1]))
        np.matmul(inputs[whole:], matrix, out=outputs[whole:])
        outputs += self._weights[f"{name}.bias"]
        return outputs


@cache
def shipped() -> Network:
    return Network(DATA / "network.npz")
