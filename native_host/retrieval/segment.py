"""A run of consecutive entries of an index, in the form that is stored. A change rewrites one segment, whole.

Nothing in a segment is derived from an entry that has left it, and nothing outside it from an entry that it holds.
"""

import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from native_host.retrieval.embedder import DIMENSIONS, Floats, pack, unpack
from native_host.retrieval.keywords import terms
from native_host.retrieval.traits import Trait, speaker_of, traits_of

SIZE = 512
ROW = np.dtype(
    [
        ("id", "S24"),
        ("at", "<f8"),
        ("salience", "<f4"),
        ("text", "<u4"),
        ("topic", "<u4"),
        ("successor", "<u4"),
        ("speaker", "<u4"),
        ("length", "<u2"),
        ("traits", "<u2"),
    ]
)
"""A row of zeros is a vacant place."""
POSTING = np.dtype("<u8")
"""32 bits of term, 24 of position and 8 of count, so that sorting gathers each term's holders."""
Positions = NDArray[np.intp]


def code(text: str | None) -> int:
    """A short stand-in, to be stored only under seal. Two texts may share one, and none has 0."""
    return 0 if text is None else zlib.crc32(text.encode(errors="surrogatepass")) or 1


def holders(postings: NDArray[np.uint64]) -> Positions:
    return (postings.astype(np.uint32) >> 8).astype(np.intp)


class Entry(NamedTuple):
    id: str
    text: str
    at: float
    salience: float
    topic: str | None
    successor: str | None
    traits: int
    """Those that the text does not show."""


class Words(Struct, frozen=True):
    """The part of a segment that is the same for any model."""

    rows: bytes = b""
    postings: bytes = b""


class Vectors(Struct, frozen=True):
    packed: bytes = b""
    owners: bytes = b""
    """The position of each vector's entry, rising."""
    total: bytes = bytes(4 * DIMENSIONS)
    """The sum of the vectors."""
    succession: float = 0
    """The mean cosine of an entry and the next."""


@dataclass(frozen=True, eq=False)
class Segment:
    words: Words
    vectors: Vectors

    @cached_property
    def signs(self) -> NDArray[np.uint64]:
        return signs_of(np.frombuffer(self.vectors.packed, np.int8) > 0)

    def changed(self, entries: Mapping[int, Entry | None], embedded: Mapping[int, Floats]) -> "Segment":
        """With these positions filled or vacated. An entry keeps its vectors unless `embedded` has others."""
        vacated = [position for position, entry in entries.items() if entry is None]
        return Segment(_reworded(self.words, entries), with_vectors(self.vectors, embedded, vacated))


EMPTY = Segment(Words(), Vectors())


def signs_of(positive: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """One bit a dimension, and one column a vector."""
    return np.ascontiguousarray(np.packbits(positive).view(np.uint64).reshape(-1, DIMENSIONS // 64).T)


def _reworded(before: Words, entries: Mapping[int, Entry | None]) -> Words:
    rows = np.zeros(SIZE, ROW)
    rows[: len(before.rows) // ROW.itemsize] = np.frombuffer(before.rows, ROW)
    added: list[int] = []
    for position, entry in entries.items():
        if entry is None:
            rows[position % SIZE] = np.zeros((), ROW)
            continue
        words = terms(entry.text)
        codes = map(code, (entry.text, entry.topic, entry.successor, speaker_of(entry.text)))
        traits = Trait.PRESENT | entry.traits | traits_of(entry.text)
        rows[position % SIZE] = (entry.id, entry.at, entry.salience, *codes, min(len(words), 0xFFFF), traits)
        counts = Counter(map(code, words))
        added += (term << 32 | position << 8 | min(count, 0xFF) for term, count in counts.items())
    postings = np.frombuffer(before.postings, POSTING)
    postings = np.concatenate([postings[~np.isin(holders(postings), list(entries))], np.array(added, POSTING)])
    used = len(np.trim_zeros(rows["traits"], "b"))
    return Words(rows[:used].tobytes(), np.sort(postings).tobytes())


def with_vectors(before: Vectors, embedded: Mapping[int, Floats], vacated: list[int]) -> Vectors:
    owners = np.frombuffer(before.owners, "<u4")
    kept = ~np.isin(owners, [*embedded, *vacated])
    packed = np.frombuffer(before.packed + b"".join(map(pack, embedded.values())), np.int8).reshape(-1, DIMENSIONS)
    new = np.array([position for position, windows in embedded.items() for _ in windows], "<u4")
    owners, kept = np.concatenate([owners, new]), np.concatenate([kept, np.ones(len(new), bool)])
    order = np.flatnonzero(kept)[np.argsort(owners[kept], kind="stable")]
    owners, stored = owners[order], packed[order].tobytes()
    unit = unpack(stored)
    steps = np.einsum("ij,ij->i", unit[1:], unit[:-1])[owners[1:] != owners[:-1]]
    total = unit.sum(axis=0).astype("<f4")
    return Vectors(stored, owners.tobytes(), total.tobytes(), float(steps.mean()) if len(steps) else 0)
