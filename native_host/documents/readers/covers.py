"""Words of a PDF page that something was painted over, as in a correction or a redaction that left the text in."""

from collections.abc import Iterator, Sequence
from ctypes import c_void_p, cast
from itertools import groupby
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

Handle = Any
"""PDFium's pointer to an object of a page."""
Box = tuple[float, float, float, float]
"""Left, bottom, right and top, on the page."""
_GAP = "█"
_LEAST_SHARE = 0.6


def overlaps(texts: Sequence[Box], shapes: Sequence[tuple[Box, int]]) -> Iterator[tuple[int, Box]]:
    """Each text that a shape lies across, and where. A shape comes with the number of texts painted before it."""
    # Most pages have no such shape, and a reader's process is new for each file.
    import numpy as np

    boxes = np.array(texts)
    least = _LEAST_SHARE * (boxes[:, 2:] - boxes[:, :2]).min(axis=1)
    for box, earlier in shapes:
        low, high = np.maximum(boxes[:earlier, :2], box[:2]), np.minimum(boxes[:earlier, 2:], box[2:])
        for index in np.flatnonzero((high - low).min(axis=1) > least[:earlier]).tolist():
            yield index, (*low[index].tolist(), *high[index].tolist())


def address_of(handle: Handle) -> int | None:
    return cast(handle, c_void_p).value


def open_and_covered(layer: pdfium.PdfTextPage, covered: dict[int | None, list[Box]]) -> tuple[str, str]:
    """The text with a mark for each gap, and what stood in the gaps. `covered` goes by the texts' addresses."""

    def is_covered(index: int) -> bool:
        if not (boxes := covered.get(address_of(raw.FPDFText_GetTextObject(layer, index)))):
            return False
        left, bottom, right, top = layer.get_charbox(index)
        across, up = (left + right) / 2, (bottom + top) / 2
        return any(box[0] <= across <= box[2] and box[1] <= up <= box[3] for box in boxes)

    shown, gaps = [], []
    for is_gap, indices in groupby(range(layer.count_chars()), is_covered):
        units = "".join(chr(raw.FPDFText_GetUnicode(layer, index)) for index in indices)
        run = units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if is_gap and (words := run.strip()):
            gaps.append(words)
            run = run.replace(words, _GAP)
        shown.append(run)
    return "".join(shown), " ".join(gaps)
