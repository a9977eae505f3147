"""Ranking by meaning and by keywords together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from native_host.retrieval.embedder import DIMENSIONS, Floats
from native_host.retrieval.keywords import KeywordIndex, looks_english, terms

_KEYWORD_WEIGHT = 0.8
SHARED_WORDS_CREDIT = 0.4
CENTRE_PRIOR = 20
"""Draws the centre of a small collection towards zero, where it would otherwise cancel its few members."""


def relevance_floor(query: str) -> float:
    """The cosine, with a credit for shared words, from which a text bears on this query.

    The model is English: to it, any two texts in another language are somewhat alike.
    """
    return 0.3 if looks_english(query) else 0.45


@dataclass(frozen=True)
class Match:
    """How well each text of a collection answers one query."""

    cosine: Floats
    keywords: Floats
    centred: Floats
    """The cosine once what all the texts have in common is taken away."""

    def best(self, limit: int, floor: float) -> list[tuple[int, float]]:
        """Positions and their scores, best first."""
        scores = self.centred + _KEYWORD_WEIGHT * self.keywords
        positions = np.flatnonzero(self.cosine + SHARED_WORDS_CREDIT * self.keywords >= floor)
        if len(positions) > limit:
            positions = np.sort(positions[np.argpartition(-scores[positions], limit)[:limit]])
        return [(int(at), float(scores[at])) for at in positions[np.argsort(-scores[positions], kind="stable")]]


class DenseIndex:
    """Each text has one vector or more, and is as close to a query as the closest of them."""

    def __init__(self, vectors: Sequence[Floats] = ()) -> None:
        self._matrix = np.empty((0, DIMENSIONS), np.float32)
        self._first_rows = np.empty(0, np.int64)
        self._waiting = list(vectors)

    def add(self, vectors: Sequence[Floats]) -> None:
        self._waiting.extend(vectors)

    def match(self, query: Floats, keywords: Floats) -> Match:
        """The index must not be empty."""
        if self._waiting:
            self._take_in()
        cosine = self._matrix @ query
        offset = query - self._centre
        centred = (cosine - self._along_centre - self._centre @ offset) / (self._spread * np.linalg.norm(offset))
        return Match(
            np.maximum.reduceat(cosine, self._first_rows), keywords, np.maximum.reduceat(centred, self._first_rows)
        )

    def _take_in(self) -> None:
        """Put off until a search, so that an import in many steps copies the matrix once."""
        starts = np.cumsum([len(self._matrix), *map(len, self._waiting[:-1])])
        self._first_rows = np.concatenate([self._first_rows, starts])
        self._matrix = np.concatenate([self._matrix, *self._waiting])
        self._waiting = []
        self._centre = self._matrix.sum(axis=0) / (len(self._matrix) + CENTRE_PRIOR)
        self._along_centre = self._matrix @ self._centre
        self._spread = np.sqrt(1 - 2 * self._along_centre + self._centre @ self._centre)


class HybridIndex:
    """Texts are known by the order in which they were added. Not thread-safe."""

    def __init__(self) -> None:
        self._dense = DenseIndex()
        self._keywords = KeywordIndex()

    def add(self, texts: Sequence[str], vectors: Sequence[Floats]) -> None:
        self._keywords.add(texts)
        self._dense.add(vectors)

    def match(self, query: str, vector: Floats) -> Match:
        return self._dense.match(vector, self._keywords.scores(terms(query)))
