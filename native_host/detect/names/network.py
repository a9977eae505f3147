"""A small network that reads ten tokens around each candidate, then weighs what it made of its neighbours."""

from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from native_host.detect.folding import Indices
from native_host.detect.names.features import Features
from native_host.detect.names.lexicon import DATA, rows_of
from native_host.detect.names.tokens import scrambled

Floats = NDArray[np.float32]
# BLAS gives a larger product to several threads, which then spin and fight over busy cores.
_ONE_THREAD_PRODUCT = 1 << 18
# Rows at a time, few enough for the work to stay in the processor's cache.
_BLOCK = 240
# With this many candidates for each distinct word, a text repeats itself, and equal windows are read once.
_REPEATS = 50


def _blocks(count: int) -> list[slice]:
    return [slice(start, min(start + _BLOCK, count)) for start in range(0, count, _BLOCK)]


def _distinct(*tables: NDArray[np.integer]) -> tuple[Indices, Indices]:
    """The first of each set of equal rows, and the set of each row."""
    digests = np.zeros(len(tables[0]), np.uint64)
    for column in chain.from_iterable(table.T for table in tables):
        digests = scrambled(digests + column.astype(np.uint64))
    return np.unique(digests, return_index=True, return_inverse=True)[1:]


def _with_blank_row(rows: Floats) -> Floats:
    return np.concatenate([rows, np.zeros((1, rows.shape[1]), np.float32)])


def _rectified(values: Floats) -> Floats:
    return np.maximum(values, 0, out=values)


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._common_words = stored["keys"]
            self._weights = {name: stored[name].astype(np.float32) for name in stored if name != "keys"}
        self._forms = _with_blank_row(self._weights["forms"])

    def chances(self, features: Features) -> Floats:
        """For each candidate: that it is no name, part of a person's, part of a company's."""
        words, count = self._words(features), len(features.candidates)
        # One row more than there are tokens or candidates: the blank that stands for "none".
        word_rows = np.append(features.words, len(words) - 1).take(features.windows)
        form_rows = np.append(features.forms, len(self._forms) - 1).take(features.windows)
        surroundings, rows = features.surroundings, np.arange(count)
        if len(words) * _REPEATS < count:
            firsts, rows = _distinct(word_rows * len(self._forms) + form_rows, surroundings.view(np.uint32))
            word_rows, form_rows, surroundings = word_rows[firsts], form_rows[firsts], surroundings[firsts]
        own = np.empty((len(word_rows), len(self._weights["own.bias"])), np.float32)
        summaries = np.zeros((len(own) + 1, len(self._weights["summary.bias"])), np.float32)
        for block in _blocks(len(own)):
            windows = words.take(word_rows[block], axis=0)
            windows += self._forms.take(form_rows[block], axis=0)
            alone = self._layer("window", _rectified(windows).reshape(len(windows), -1))
            alone += self._layer("surroundings", surroundings[block])
            summaries[block] = _rectified(self._layer("summary", _rectified(alone)))
            own[block] = self._layer("own", alone)
        scores, neighbours = np.empty((3, count), np.float32), np.append(rows, len(own)).take(features.neighbours)
        for block in _blocks(count):
            around = summaries.take(neighbours[block], axis=0)
            weighed = own.take(rows[block], axis=0) + self._layer("around", around.reshape(len(around), -1))
            scores[:, block] = self._layer("verdict", _rectified(weighed)).T
        odds = np.exp(scores - scores.max(axis=0))
        return np.asarray(odds / odds.sum(axis=0)).T

    def _words(self, features: Features) -> Floats:
        meanings = self._weights["meanings"].take(rows_of(self._common_words, features.keys), axis=0)
        words = _with_blank_row(meanings)
        for block in _blocks(len(features.keys)):
            words[block] += self._layer("word", _rectified(self._layer("traits", features.traits[block])))
            words[block] += self._weights["affixes"].take(features.affixes[:, block], axis=0).sum(axis=0)
        return words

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
