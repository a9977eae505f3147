"""Ranks the entries of an index: a rough pass over all, then an exact one over the best and their neighbours."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from native_host.retrieval.concerns import implied
from native_host.retrieval.dates import DAY, nearness, periods
from native_host.retrieval.embedder import Floats
from native_host.retrieval.hybrid import SHARED_WORDS_CREDIT, about_centre, relevance_floor
from native_host.retrieval.index import Hits, Index
from native_host.retrieval.keywords import looks_english, terms
from native_host.retrieval.segment import SIZE, Positions, code
from native_host.retrieval.traits import Trait, asks_when

# Each weight is in units of the centred cosine.
_OPENING = 0.2
_KEYWORDS = 0.7
_IMPLIED = 0.1
_DATE = 0.4
_SPEAKER = 0.2
_WHEN = 0.1
_WORDS_AROUND = 0.3
_ANSWERS = 0.15
_TAKEN_UP = 0.1
_SURROUNDINGS = 0.15
_SUBSTANCE = 0.05
_TRAITS = {
    Trait.PERSONAL: 0.12,
    Trait.TIMED: 0.05,
    Trait.ENDS_IN_QUESTION: -0.06,
    Trait.PINNED: 0.04,
    Trait.SUPERSEDED: -0.05,
}
_SALIENCE, _MOST_DOUBLINGS = 0.015, 3
_RECENCY, _RECENT_DAYS = 0.02, 180

_WORDS_CARRY = {1: 1.0, 2: 0.7, 3: 0.4, -1: 0.7, -2: 0.5}
"""How much of a word still holds that many entries later, or earlier."""
_SHORT_TERMS, _LONG_TERMS = 20, 60
_REACH = 4
_SITTING_SECONDS = 6 * 3600
_ALL_EXACT = 2048
_SHORTLIST, _WITH_NEIGHBOURS = 100, 16
_SAMPLE_STEP = 16
_MOST_TERMS = 128
_FLOOR_PER_TENFOLD = 0.05
"""The more entries there are, the closer the nearest comes by chance."""
_IMPLIED_CREDIT, _DATE_CREDIT = 0.17, 0.1


class Ranked(NamedTuple):
    """Best first."""

    positions: Positions
    bearing: Floats
    """The cosine, with credit for shared words, an implied fact and the right date."""

    def relevant(self, query: str, among: int) -> Positions:
        # Texts in another language resemble each other however few they are.
        least = -1 if looks_english(query) else 0
        chance = _FLOOR_PER_TENFOLD * min(max(math.log10(among / 100), least), 1)
        return self.positions[self.bearing >= relevance_floor(query) + chance]


class Ranking:
    """The index must not be empty."""

    def __init__(self, index: Index) -> None:
        self._index = index

    def best(self, query: str, vector: Floats, now: float, limit: int, allowed: NDArray[np.bool_] | None) -> Ranked:
        """At least `limit` of the allowed positions, if there are as many."""
        index, words = self._index, terms(query)
        codes = list(dict.fromkeys(map(code, words)))[:_MOST_TERMS]
        facts = [code(fact) for fact in implied(words)]
        hits = index.hits(codes + facts)
        shares = hits.rarity[: len(codes)] / hits.rarity[: len(codes)].sum()
        dates = periods(query, now)

        positions = index.present if allowed is None else np.flatnonzero(allowed)
        if self._too_many(positions, limit):
            weights = np.concatenate([_KEYWORDS * shares, [_IMPLIED] * len(facts)], dtype=np.float32)
            rough = index.rough_cosines(vector - index.centre)
            rough += self._vector_priors
            np.add.at(rough, index.first_vectors[hits.position], weights[hits.term] * hits.strength)
            if dates:
                days, day_of_vector = self._days
                rough += (_DATE * nearness(dates, days)).take(day_of_vector)
            if allowed is not None:
                rough[~allowed[index.owners]] = -np.inf
            positions = self._with_neighbours(self._shortlist(rough, limit), allowed)
        if not len(positions):
            return Ranked(positions, shares[:0])

        rows = index.rows.take(positions)
        cosines, centred, opening = self._meaning(vector, positions)
        strengths = self._strengths(hits, positions)
        keywords = shares @ strengths[: len(codes)]
        scores = centred + _OPENING * opening + _KEYWORDS * keywords + self._priors[positions]
        bearing = cosines + SHARED_WORDS_CREDIT * keywords
        if facts:
            stated = strengths[len(codes) :].any(axis=0) & index.having(Trait.PERSONAL, positions)
            scores += _IMPLIED * stated
            bearing += _IMPLIED_CREDIT * stated
        if (talk := index.talk[positions // SIZE]).any():
            own = np.maximum(centred + _KEYWORDS * keywords, 0)
            # A long entry says for itself what it is about.
            leaning = talk * np.clip(
                (_LONG_TERMS - rows["length"].astype(np.float32)) / (_LONG_TERMS - _SHORT_TERMS), 0, 1
            )
            scores += leaning * self._borrowed(positions, rows["at"], own, strengths[: len(codes)], shares)
        if dates:
            near = nearness(dates, rows["at"])
            scores += _DATE * near
            bearing += _DATE_CREDIT * near
        if rows["speaker"].any():
            scores += _SPEAKER * (rows["speaker"] == np.array(codes, np.uint32)[:, None]).any(axis=0)
        if asks_when(query):
            scores += _WHEN * index.having(Trait.TIMED, positions)
        order = np.argsort(-scores, kind="stable")
        return Ranked(positions[order], bearing[order])

    def matching(self, query: str, vector: Floats, limit: int, allowed: NDArray[np.bool_]) -> Ranked:
        """By meaning and keywords alone, for passages of documents: who speaks in them, and when, does not count."""
        index, positions = self._index, np.flatnonzero(allowed)
        hits = index.hits(list(dict.fromkeys(map(code, terms(query))))[:_MOST_TERMS])
        shares = hits.rarity / hits.rarity.sum()
        if self._too_many(positions, limit):
            rough = index.rough_cosines(vector - index.centre)
            np.add.at(rough, index.first_vectors[hits.position], _KEYWORDS * shares[hits.term] * hits.strength)
            rough[~allowed[index.owners]] = -np.inf
            positions = np.sort(self._shortlist(rough, limit))
            positions = positions[allowed[positions]]
        if not len(positions):
            return Ranked(positions, shares[:0])
        cosines, centred, _ = self._meaning(vector, positions)
        keywords = shares @ self._strengths(hits, positions)
        order = np.argsort(-(centred + _KEYWORDS * keywords), kind="stable")
        return Ranked(positions[order], (cosines + SHARED_WORDS_CREDIT * keywords)[order])

    def nearest(self, vector: Floats, limit: int) -> list[tuple[int, float]]:
        """Positions and cosines, by meaning alone."""
        positions = self._index.present
        if self._too_many(positions, limit):
            positions = self._shortlist(self._index.rough_cosines(vector), limit)
        cosines = self._meaning(vector, positions)[0]
        return [(int(positions[at]), float(cosines[at])) for at in np.argsort(-cosines, kind="stable")[:limit]]

    def _too_many(self, positions: Positions, limit: int) -> bool:
        return len(self._index.owners) > _ALL_EXACT and len(positions) > _SHORTLIST + 2 * limit

    def _shortlist(self, rough: Floats, limit: int) -> Positions:
        """The owners of the best vectors, best first."""
        wanted = _SHORTLIST + 2 * limit
        while True:
            # A sample gives a bar that about twice as many as are wanted clear.
            sample, above = rough[::_SAMPLE_STEP], 2 * wanted // _SAMPLE_STEP
            bar = np.partition(sample, -above)[-above] if above < len(sample) else -np.inf
            best = np.flatnonzero(rough >= bar)
            owners = dict.fromkeys(self._index.owners[best[np.argsort(-rough[best])[:wanted]]].tolist())
            # A few long entries may own them all.
            if len(owners) >= _SHORTLIST // 2 + limit or wanted >= len(rough):
                return np.fromiter(owners, np.intp)
            wanted *= 2

    def _with_neighbours(self, best: Positions, allowed: NDArray[np.bool_] | None) -> Positions:
        index, leaders = self._index, best[:_WITH_NEIGHBOURS]
        around = leaders[index.talk[leaders // SIZE] > 0, None] + np.arange(-2, 3)
        positions = np.sort(np.concatenate([best, around.ravel().clip(0, len(index.rows) - 1)]))
        wanted = index.traits[positions] != 0 if allowed is None else allowed[positions]
        wanted[1:] &= positions[1:] != positions[:-1]
        return np.compress(wanted, positions)

    def _meaning(self, query: Floats, positions: Positions) -> tuple[Floats, Floats, Floats]:
        """The cosine of each entry's best window, the same about the centre, and that of its first window."""
        vectors, firsts = self._index.vectors(positions)
        centre = self._index.centre
        lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
        # Not `@`, which would wake a pool of threads that then spin beside the embedder.
        cosines, along = np.vecdot(vectors, query) / lengths, np.vecdot(vectors, centre) / lengths
        centred = about_centre(cosines, along, query, centre)
        return np.maximum.reduceat(cosines, firsts), np.maximum.reduceat(centred, firsts), cosines[firsts]

    def _strengths(self, hits: Hits, positions: Positions) -> Floats:
        """A row for each term and a column for each of the positions, which rise."""
        chosen = np.zeros(len(self._index.rows), bool)
        chosen[positions] = True
        found = np.flatnonzero(chosen[hits.position])
        strengths = np.zeros((len(hits.rarity), len(positions)), np.float32)
        strengths[hits.term[found], positions.searchsorted(hits.position[found])] = hits.strength[found]
        return strengths

    def _borrowed(
        self, positions: Positions, times: NDArray[np.float64], own: Floats, strengths: Floats, shares: Floats
    ) -> Floats:
        """What each entry gains from those said just before and after it: "Yes, in May" names no subject."""
        nearby, carried, borrowed = own.copy(), strengths.copy(), np.zeros_like(own)
        for step in range(1, _REACH + 1):
            early, late = slice(None, -step), slice(step, None)
            linked = (positions[late] - positions[early] == step) & (
                np.abs(times[late] - times[early]) < _SITTING_SECONDS
            )
            for taker, giver, carry in ((late, early, _WORDS_CARRY.get(step)), (early, late, _WORDS_CARRY.get(-step))):
                np.maximum(nearby[taker], own[giver] * linked, out=nearby[taker])
                if carry:
                    np.maximum(
                        carried[:, taker], strengths[:, giver] * (np.float32(carry) * linked), out=carried[:, taker]
                    )
            if step == 1:
                asked = self._index.having(Trait.HOLDS_QUESTION, positions[early])
                borrowed[late] += _ANSWERS * own[early] * (linked & asked)
                borrowed[early] += _TAKEN_UP * own[late] * linked
        borrowed += _SURROUNDINGS * (nearby - own) + _WORDS_AROUND * (shares @ (carried - strengths))
        return borrowed

    @cached_property
    def _priors(self) -> Floats:
        """What each entry is worth whatever the query."""
        index, rows = self._index, self._index.rows
        by_traits = [sum(weight for trait, weight in _TRAITS.items() if bits & trait) for bits in range(256)]
        days = (rows["at"][index.present].max() - rows["at"]).clip(0) / DAY
        # In a conversation, the shortest lines are greetings and nods.
        substance = index.talk.repeat(SIZE)[: len(rows)] * (np.log1p(rows["length"].clip(0, 20), dtype=np.float32) - 3)
        return np.asarray(
            np.array(by_traits)[index.traits]
            + _SALIENCE * np.log2(rows["salience"].clip(0.5, 2**_MOST_DOUBLINGS))
            + _RECENCY * _RECENT_DAYS / (_RECENT_DAYS + days)
            + _SUBSTANCE * substance,
            np.float32,
        )

    @cached_property
    def _vector_priors(self) -> Floats:
        return self._priors[self._index.owners]

    @cached_property
    def _days(self) -> tuple[NDArray[np.float64], Positions]:
        """The noon of each day that has an entry, and each vector's among them."""
        days, places = np.unique(self._index.rows["at"][self._index.owners] // DAY, return_inverse=True)
        return (days + 0.5) * DAY, places
