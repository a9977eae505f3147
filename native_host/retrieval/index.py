"""Segments joined for searching. An index never changes, so any thread may read it; a write makes the next one."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from native_host.retrieval.embedder import DIMENSIONS, Floats
from native_host.retrieval.hybrid import CENTRE_PRIOR
from native_host.retrieval.segment import POSTING, ROW, SIZE, Positions, Segment, holders, signs_of
from native_host.retrieval.traits import Trait

_SATURATION, _LENGTH_WEIGHT = 0.6, 0.5
_UNRELATED, _CONVERSATION = 0.02, 0.08
"""How much more alike than any two entries those that follow each other are, in a list and in a conversation."""
_FEW_STEPS = 20


class Hits(NamedTuple):
    """One item for each term and entry that holds it."""

    term: Positions
    position: Positions
    strength: Floats
    """BM25's factor: 1 for one mention in an entry of the usual length."""
    rarity: Floats
    """One for each term."""


class Index:
    def __init__(self, segments: Sequence[Segment], before: "Index | None" = None) -> None:
        """`before` lends the postings of the segments that are still the same."""
        self.segments = segments
        full = [each.words.rows.ljust(SIZE * ROW.itemsize, b"\0") for each in segments[:-1]]
        self.rows = np.frombuffer(b"".join(full + [each.words.rows for each in segments[-1:]]), ROW)
        self.traits = self.rows["traits"].copy()
        self.present = np.flatnonzero(self.traits != 0)
        self._sources = [each.words.postings for each in segments]
        self._joined: tuple[list[bytes], NDArray[np.uint64]] = ([], np.empty(0, POSTING))
        if before and segments:
            self._joined = before._joined

    def having(self, trait: Trait, positions: Positions) -> NDArray[np.bool_]:
        return np.asarray(self.traits[positions] & trait.value, bool)

    def where(self, column: str, values: Sequence[object]) -> Positions:
        return np.flatnonzero(np.isin(self.rows[column], np.array(values, ROW[column]), kind="sort"))

    @cached_property
    def newest_first(self) -> Positions:
        return self.present[np.argsort(self.rows["at"][self.present], kind="stable")[::-1]]

    @cached_property
    def owners(self) -> Positions:
        """The entry of each vector."""
        return np.frombuffer(b"".join(each.vectors.owners for each in self.segments), "<u4").astype(np.intp)

    @cached_property
    def first_vectors(self) -> Positions:
        """Where each position's vectors start, and where the last one's end."""
        return np.concatenate([[0], np.cumsum(np.bincount(self.owners, minlength=len(self.rows)))])

    @cached_property
    def centre(self) -> Floats:
        return self._total / np.float32(len(self.owners) + CENTRE_PRIOR)

    @cached_property
    def talk(self) -> Floats:
        """For each segment, from 0 to 1: how far its entries carry on from each other."""
        count = len(self.owners)
        usual = (self._total @ self._total - count) / max(1, count * (count - 1))
        steps = np.bincount(self.present // SIZE, minlength=len(self.segments))
        lift = (np.array([each.vectors.succession for each in self.segments]) - usual) / max(1 - usual, 1e-3)
        lift *= steps / (steps + _FEW_STEPS)
        return np.asarray(np.clip((lift - _UNRELATED) / (_CONVERSATION - _UNRELATED), 0, 1), np.float32)

    def vectors(self, positions: Positions) -> tuple[Floats, Positions]:
        """The vectors of these entries, not of unit length, and where each entry's start among them."""
        starts, ends = self.first_vectors[positions], self.first_vectors[positions + 1]
        base = self.first_vectors[positions - positions % SIZE]
        packed, spans = self._packed, np.array([positions // SIZE, starts - base, ends - base])
        spans[1:] *= DIMENSIONS
        joined = b"".join([packed[number][start:end] for number, start, end in zip(*spans.tolist(), strict=True)])
        counts = ends - starts
        return np.frombuffer(joined, np.int8).reshape(-1, DIMENSIONS).astype(np.float32), counts.cumsum() - counts

    def rough_cosines(self, query: Floats) -> Floats:
        """For every vector, from signs alone, and off by a constant."""
        count = len(self.owners)
        differing, word, ones = np.zeros(count, np.uint8), np.empty(count, np.uint64), np.empty(count, np.uint8)
        for signs, (wanted,) in zip(self._signs, signs_of(query > 0), strict=True):
            differing += np.bitwise_count(np.bitwise_xor(signs, wanted, out=word), out=ones)
        return np.multiply(differing, np.float32(-np.pi / DIMENSIONS), dtype=np.float32)

    def hits(self, codes: Sequence[int]) -> Hits:
        postings, lowest = self._postings(), np.array(codes, np.uint64) << np.uint64(32)
        starts, ends = postings.searchsorted(lowest), postings.searchsorted(lowest | np.uint64(2**32 - 1))
        spans = zip([0, *starts.tolist()], [0, *ends.tolist()], strict=True)
        found = np.concatenate([postings[start:end] for start, end in spans])
        positions, counts = holders(found), found.astype(np.uint8).astype(np.float32)
        # A word found nowhere weighs as much as the rarest, or it would drown the rest in a small collection.
        rarity = np.log((len(self.present) + 1) / (np.maximum(ends - starts, 1) + 0.5)).astype(np.float32)
        strength = counts * (_SATURATION + 1) / (counts + self._damping[positions])
        return Hits(np.arange(len(codes)).repeat(ends - starts), positions, strength, rarity)

    @cached_property
    def _total(self) -> Floats:
        totals = np.frombuffer(b"".join(each.vectors.total for each in self.segments), "<f4")
        return np.asarray(totals.reshape(-1, DIMENSIONS).sum(axis=0), np.float32)

    @cached_property
    def _packed(self) -> list[bytes]:
        return [each.vectors.packed for each in self.segments]

    @cached_property
    def _signs(self) -> NDArray[np.uint64]:
        return np.concatenate([each.signs for each in self.segments], axis=1)

    @cached_property
    def _damping(self) -> Floats:
        lengths = self.rows["length"].astype(np.float32)
        usual = max(1.0, float(lengths.sum()) / len(self.present))
        return np.asarray(_SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / usual), np.float32)

    def _postings(self) -> NDArray[np.uint64]:
        """Put off until a search, so that an import in many steps merges once."""
        sources, postings = self._joined
        if sources is not self._sources:
            same = np.zeros(max(len(sources), len(self._sources)), bool)
            for number, (old, new) in enumerate(zip(sources, self._sources, strict=False)):
                same[number] = old is new
            changed = (each for each, kept in zip(self._sources, same, strict=False) if not kept)
            merged = bytearray().join([postings[same[postings.view("<u4")[::2] // (SIZE << 8)]].data, *changed])
            postings = np.frombuffer(merged, POSTING)
            # The stable sort is the one that profits from a long run already in order.
            postings.sort(kind="stable" if same.any() else "quicksort")
            self._joined = self._sources, postings
        return postings
