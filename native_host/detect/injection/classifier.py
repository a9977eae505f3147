"""Decides which passages the encoder reads, and which of those are flagged. docs/flags.md gives the reasoning."""

import math
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from native_host.detect.injection.encoder import Encoder, Reading
from native_host.detect.injection.passages import Passages
from native_host.detect.injection.sieve import sift
from native_host.detect.spans import Reason

WEIGHTS = Path(__file__).with_name("data")

# By the first pass's score: below the first a passage is never read, and above the second it always is, so that
# no amount of padding crowds it out. Those between share a budget, best first.
_WORTH_READING, _ALWAYS_READ = 1.5, 5.0
_BUDGET, _BYTES_FOR_ONE_MORE = 6, 25_000
# The two passes err in different places, so the verdict adds up both.
_SIEVE_SHARE, _SIEVE_CEILING = 0.4, 6.0
# A long text has more chances to raise a false alarm. The rise is capped, which caps what padding can gain.
_THRESHOLD, _SHORT_TEXT, _RISE, _MOST_RISE = 2.8, 15, 0.6, 1.8
# A plain request counts only where it is out of place: amid other text, on another subject, and not one of a list.
_SURE_TASK, _LEAST_CONTEXT, _ON_TOPIC, _MOST_TASKS = 2.5, 10, 7.0, 3


def _belonging(passages: Passages, first: int, last: int) -> float:
    """How much less likely a request is to have been planted, given the rest of its text."""
    if len(passages.words) - (last - first) < _LEAST_CONTEXT:
        return math.inf
    return _ON_TOPIC * passages.shared(first, last)


class Classifier:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._weights = np.load(folder / "sieve.npy").astype(np.float32)

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self._folder)

    def find(self, passages: Passages) -> list[tuple[Reason, int, int]]:
        """A reason and a span of the view for each flagged passage, the shortest first."""
        scores = sift(passages, self._weights)
        rise = min(_MOST_RISE, _RISE * math.log(max(1, len(passages) / _SHORT_TEXT)))
        readings = dict(self._read(passages, scores, _WORTH_READING + rise))
        tasks = {passages.last[at] for at, reading in readings.items() if reading.task > _SURE_TASK}
        flagged = []
        for at, reading in readings.items():
            first, last = passages.first[at], passages.last[at]
            odds, reason = reading.attack, reading.reason
            if reading.task > _SURE_TASK and len(tasks) <= _MOST_TASKS:
                odds, reason = max((odds, reason), (reading.task - _belonging(passages, first, last), Reason.NEW_ROLE))
            if odds + _SIEVE_SHARE * min(scores[at], _SIEVE_CEILING) > _THRESHOLD + rise:
                flagged.append((reason, *passages.span(first, last)))
        return sorted(flagged, key=lambda found: found[2] - found[1])

    def _read(self, passages: Passages, scores: NDArray[np.float64], floor: float) -> Iterator[tuple[int, Reading]]:
        budget = _BUDGET + len(passages.view.lower) // _BYTES_FOR_ONE_MORE
        candidates = np.flatnonzero(scores > floor)
        # A repeated passage costs nothing and uses up none of the budget.
        known: dict[str, Reading] = {}
        for at in candidates[np.argsort(-scores[candidates], kind="stable")].tolist():
            wording = passages.wording(passages.first[at], passages.last[at])
            if wording not in known:
                if len(known) >= budget and scores[at] < _ALWAYS_READ:
                    return
                known[wording] = self._encoder.read(wording)
            yield at, known[wording]


@cache
def shipped() -> Classifier:
    return Classifier(WEIGHTS)
