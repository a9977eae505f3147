"""The cells of a table that are hidden whole already. No name can reach out of one, so none is sought in it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from native_host.detect.folding import Folded, Indices, bounds_of
from native_host.detect.spans import Span

_IN_NO_NAME = np.zeros(256, bool)
_IN_NO_NAME[list(b';|"\t\r\n')] = True


class HiddenCells:
    def __init__(self, view: Folded, found: Sequence[Span]) -> None:
        starts, ends = view.places(*bounds_of(found))
        lines = np.frombuffer(b"\n" + view.cased + b"\n\n", np.uint8)
        breaks = np.flatnonzero(lines[1:] == ord("\n"))
        is_cell = _is_wall(lines, starts) & _is_wall(lines, ends + 1) & (breaks[breaks.searchsorted(starts)] >= ends)
        starts, ends = starts[is_cell], ends[is_cell]
        order = starts.argsort(kind="stable")
        self._starts, self._ends = starts[order], np.append(0, ends[order])

    def hold(self, offsets: Indices) -> NDArray[np.bool_]:
        return self._ends[self._starts.searchsorted(offsets, "right")] > offsets


def _is_wall(data: NDArray[np.uint8], at: Indices) -> NDArray[np.bool_]:
    """A name goes on after a comma only with a space, as in "Acme, Inc"."""
    return np.asarray(_IN_NO_NAME[data[at]] | (data[at] == ord(",")) & (data[at + 1] != ord(" ")))
