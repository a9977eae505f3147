"""Ranking by meaning and by keywords together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from native_host.retrieval.embedder import Floats
from native_host.retrieval.keywords import looks_english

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
    """Each text has one vector or more, and is as close to a query as the closest of them. There must be a text."""

    def __init__(self, vectors: Sequence[Floats]) -> None:
        self._first_rows = np.cumsum([0, *map(len, vectors[:-1])])
        self._matrix = np.concatenate(vectors)
        self._centre = self._matrix.sum(axis=0) / (len(self._matrix) + CENTRE_PRIOR)

    def match(self, query: Floats, keywords: Floats) -> Match:
        cosine = self._matrix @ query
        centred = about_centre(cosine, self._matrix @ self._centre, query, self._centre)
        return Match(
            np.maximum.reduceat(cosine, self._first_rows), keywords, np.maximum.reduceat(centred, self._first_rows)
        )


def about_centre(cosines: Floats, along_centre: Floats, query: Floats, centre: Floats) -> Floats:
    """Unit vectors' cosines with a query, once the centre is taken from both."""
    offset = query - centre
    spread = np.sqrt((1 + centre @ centre - 2 * along_centre) * (offset @ offset))
    return np.asarray((cosines - along_centre - centre @ offset) / spread, np.float32)
