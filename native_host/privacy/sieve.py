"""Tells which of very many values are worth a search. In a large table, nearly all stand only where they were found."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from native_host.detect.folding import Indices

# A folded text is ASCII, so three bytes make a number of 21 bits.
_BITS = 7
_TRIPLES = 1 << 3 * _BITS
# Folding drops these two, so neither a text nor a value holds them.
_EDGE, _BLANK = b"\1", 2
_PROBES = np.linspace(0, 1, 8)


def _triples(first: NDArray[np.uint8], second: NDArray[np.uint8], third: NDArray[np.uint8]) -> NDArray[np.int32]:
    triples = first.astype(np.int32)
    for more in (second, third):
        triples <<= _BITS
        triples |= more
    return triples


def _triples_in(data: bytes) -> NDArray[np.int32]:
    each = np.frombuffer(data, np.uint8)
    return _triples(each[:-2], each[1:-1], each[2:])


def _table_of(*triples: NDArray[np.int32]) -> NDArray[np.bool_]:
    table = np.zeros(_TRIPLES, bool)
    for each in triples:
        table[each] = True
    return table


def blanked(data: bytes, starts: Indices, ends: Indices) -> bytes:
    """With nothing to be found in these stretches, which are in order and do not overlap."""
    lengths = np.diff(np.column_stack([starts, ends]).ravel(), prepend=0, append=len(data))
    text = np.frombuffer(data, np.uint8).copy()
    text[(np.arange(len(lengths)) % 2 == 1).repeat(lengths)] = _BLANK
    return text.tobytes()


class Sieve:
    """Judges folded values by their runs of three bytes. It may name too many, but never too few."""

    def __init__(self, keys: Sequence[bytes]) -> None:
        self._keys, self._joined = keys, _EDGE + _EDGE.join(keys) + _EDGE
        lengths = np.fromiter(map(len, keys), np.intp, len(keys))
        self._starts, self._is_short = (lengths + 1).cumsum() - lengths, lengths < 3
        triples = _triples_in(self._joined)
        places = (self._starts + (share * (lengths - 3)).astype(np.intp) for share in _PROBES)
        self._probes = [triples.take(at, mode="clip") for at in places]

    def possible_in(self, data: bytes) -> list[bytes]:
        present = _table_of(_triples_in(data))
        possible = np.arange(len(self._keys))
        for probe in self._probes:
            possible = possible[present.take(probe.take(possible)) | self._is_short.take(possible)]
        return self._chosen(possible)

    def crossing(self, data: bytes, starts: Indices, ends: Indices) -> list[bytes]:
        """The values that may lie across an end of one of these stretches."""
        padded = np.frombuffer(2 * _EDGE + data + 2 * _EDGE, np.uint8)
        earlier, before, first = (padded.take(starts + step) for step in range(3))
        last, after, later = (padded.take(ends + 1 + step) for step in range(3))
        edge = np.full(len(starts), ord(_EDGE), np.uint8)
        # Such a value either stops at the first byte outside, or goes on to the second.
        across = _table_of(
            _triples(edge, before, first),
            _triples(earlier, before, first),
            _triples(last, after, edge),
            _triples(last, after, later),
        )
        middles = np.flatnonzero(across[_triples_in(self._joined)]) + 1
        is_crossing = np.zeros(len(self._keys), bool)
        is_crossing[self._starts.searchsorted(middles, "right") - 1] = True
        return self._chosen(np.flatnonzero(is_crossing))

    def _chosen(self, indexes: Indices) -> list[bytes]:
        return list(map(self._keys.__getitem__, indexes.tolist()))
