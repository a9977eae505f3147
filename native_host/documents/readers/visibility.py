"""Which text of a PDF page a reader cannot see. In doubt it counts as seen, so that no content is lost.

Pages hold thousands of objects, so this calls PDFium directly, and draws a page only to confirm a suspicion.
"""

from collections.abc import Callable, Iterable, Iterator
from ctypes import c_float, c_int, c_uint
from functools import cached_property
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from native_host.documents.readers.columns import with_empty_cells
from native_host.documents.readers.covers import Box, Handle, address_of, open_and_covered, overlaps

_ALIKE = 12
"""Colours that differ by no more than this, out of 255, look the same."""
_LARGEST_UNREADABLE_POINTS = 2
_THINNEST_BACKDROP = 3
_FILLED = {raw.FPDF_TEXTRENDERMODE_FILL, raw.FPDF_TEXTRENDERMODE_FILL_CLIP}
_UNPAINTED = {raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP}
_DRAWN_PIXELS = 1000

Colour = tuple[int, int, int]


class _Placed(NamedTuple):
    handle: Handle
    box: Box
    matrix: pdfium.PdfMatrix | None
    """That of the forms around it."""


def shown_and_unseen(page: pdfium.PdfPage) -> tuple[str, str]:
    sheet = _Sheet(page)
    unseen = [sheet.hides(text) for text in sheet.texts]
    covered = sheet.covered()
    if not covered and not any(unseen):
        return with_empty_cells(page.get_textpage()), ""

    def layer_of(side: bool) -> pdfium.PdfTextPage:
        sheet.keep_only(is_unseen == side for is_unseen in unseen)
        return page.get_textpage()

    layer = layer_of(False)
    shown, beneath = open_and_covered(layer, covered) if covered else (with_empty_cells(layer), "")
    return shown, f"{layer_of(True).get_text_range()} {beneath}"


class _Sheet:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page, self._box = page, page.get_bbox()
        self._sides, self._channels = [c_float() for _ in range(4)], [c_uint() for _ in range(4)]
        self.texts: list[_Placed] = []
        self._shapes: list[tuple[Box, Colour | None]] = []
        """Where something is painted. A picture has no one colour."""
        self._covers: list[tuple[Box, int]] = []
        """Shapes, each with the number of texts painted before it."""
        self._by_ink: dict[Colour | None, list[Box]] = {}
        for kind, placed in self._objects(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, None):
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                self.texts.append(placed)
            elif min(placed.box[2] - placed.box[0], placed.box[3] - placed.box[1]) >= _THINNEST_BACKDROP:
                self._add_shape(kind, placed)

    def hides(self, text: _Placed) -> bool:
        if not _overlap(text.box, self._box) or self._is_tiny(text):
            return True
        mode = raw.FPDFTextObj_GetTextRenderMode(text.handle)
        ink = None if mode in _UNPAINTED else self._colour(raw.FPDFPageObj_GetFillColor, text.handle)
        if mode not in _FILLED and mode not in _UNPAINTED and _is_blank(ink):
            ink = self._colour(raw.FPDFPageObj_GetStrokeColor, text.handle)
        if ink not in self._by_ink:
            self._by_ink[ink] = [box for box, paint in self._shapes if _matters(paint, ink)]
        is_on_a_shape = any(_overlap(text.box, box) for box in self._by_ink[ink])
        # Recognised text lies unpainted on its scan, and white text on a dark band.
        if _is_blank(ink):
            return not is_on_a_shape
        # A shape may be clipped or hollow, so only the drawn page tells whether it swallows text of its colour.
        return is_on_a_shape and self._is_one_colour(self._drawn, text.box)

    def covered(self) -> dict[int | None, list[Box]]:
        """Where each text, by its address, has been painted over."""
        suspects = list(overlaps([text.box for text in self.texts], self._covers)) if self._covers else []
        if not suspects:
            return {}
        # A cover may be clear, clipped or hollow. What was typed on top of it is left out of the drawing.
        beneath = {index for index, _ in suspects}
        self.keep_only(index in beneath for index in range(len(self.texts)))
        drawn = self._draw()
        self.keep_only(True for _ in self.texts)
        covered: dict[int | None, list[Box]] = {}
        for index, box in suspects:
            if self._is_one_colour(drawn, (box[0] + 1, box[1] + 1, box[2] - 1, box[3] - 1)):
                covered.setdefault(address_of(self.texts[index].handle), []).append(box)
        return covered

    def keep_only(self, kept: Iterable[bool]) -> None:
        for text, is_kept in zip(self.texts, kept, strict=True):
            raw.FPDFPageObj_SetIsActive(text.handle, is_kept)

    def _objects(
        self, holder: Handle, count: Callable[..., int], get: Callable[..., Handle], matrix: pdfium.PdfMatrix | None
    ) -> Iterator[tuple[int, _Placed]]:
        left, bottom, right, top = self._sides
        for index in range(count(holder)):
            kind = raw.FPDFPageObj_GetType(handle := get(holder, index))
            if kind == raw.FPDF_PAGEOBJ_FORM:
                inner = _matrix_of(handle, matrix)
                yield from self._objects(handle, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, inner)
            elif raw.FPDFPageObj_GetBounds(handle, left, bottom, right, top):
                box = left.value, bottom.value, right.value, top.value
                yield kind, _Placed(handle, matrix.on_rect(*box) if matrix else box, matrix)

    def _add_shape(self, kind: int, shape: _Placed) -> None:
        if kind != raw.FPDF_PAGEOBJ_PATH:
            self._shapes.append((shape.box, None))
            # A scan lies over its recognised text, and the two need not line up.
            if self.texts and 2 * _area(shape.box) < _area(self._box):
                self._covers.append((shape.box, len(self.texts)))
            return
        raw.FPDFPath_GetDrawMode(shape.handle, is_filled := c_int(), is_stroked := c_int())
        raw.FPDFPageObj_GetStrokeWidth(shape.handle, width := c_float())
        if is_filled and (paint := self._colour(raw.FPDFPageObj_GetFillColor, shape.handle)):
            self._shapes.append((shape.box, paint))
            if self.texts:
                self._covers.append((shape.box, len(self.texts)))
        if is_stroked and width.value >= _THINNEST_BACKDROP:
            self._shapes.append((shape.box, None))

    def _colour(self, get: Callable[..., int], handle: Handle) -> Colour | None:
        """None for clear ink. What PDFium cannot tell is taken for black."""
        red, green, blue, opacity = self._channels
        if not get(handle, red, green, blue, opacity):
            return 0, 0, 0
        return (red.value, green.value, blue.value) if opacity.value > _ALIKE else None

    def _is_tiny(self, text: _Placed) -> bool:
        if text.box[3] - text.box[1] > 1.25 * _LARGEST_UNREADABLE_POINTS:
            return False
        raw.FPDFTextObj_GetFontSize(text.handle, size := c_float())
        a, b, c, d, _, _ = _matrix_of(text.handle, text.matrix).get()
        # A font without a name is drawn by the file itself, at a scale that its size does not tell.
        has_name = raw.FPDFFont_GetBaseFontName(raw.FPDFTextObj_GetFont(text.handle), None, 0) > 1
        return bool(has_name and abs(size.value) * abs(a * d - b * c) ** 0.5 <= _LARGEST_UNREADABLE_POINTS)

    @cached_property
    def _drawn(self) -> pdfium.PdfBitmap:
        return self._draw()

    def _draw(self) -> pdfium.PdfBitmap:
        return self._page.render(scale=_DRAWN_PIXELS / max(self._page.get_size()), grayscale=True)

    def _is_one_colour(self, drawn: pdfium.PdfBitmap, box: Box) -> bool:
        place = drawn.get_posconv(self._page).to_bitmap
        (left, right), (top, bottom) = map(sorted, zip(place(*box[:2]), place(*box[2:]), strict=True))
        # A full stop or a dash may fall between two pixels.
        if min(right - left, bottom - top) < _THINNEST_BACKDROP:
            return False
        darkest, lightest = drawn.to_pil().crop((left, top, right, bottom)).convert("L").getextrema()
        return bool(lightest - darkest <= _ALIKE)


def _matrix_of(handle: Handle, outer: pdfium.PdfMatrix | None) -> pdfium.PdfMatrix:
    raw.FPDFPageObj_GetMatrix(handle, own := raw.FS_MATRIX())
    return pdfium.PdfMatrix.from_raw(own).multiply(outer or pdfium.PdfMatrix())


def _matters(paint: Colour | None, ink: Colour | None) -> bool:
    """Whether a shape may show blank text, or hide any other."""
    if ink is None or _is_blank(ink):
        return paint is None or not _is_blank(paint)
    return paint is not None and max(abs(one - other) for one, other in zip(paint, ink, strict=True)) <= _ALIKE


def _is_blank(ink: Colour | None) -> bool:
    return ink is None or min(ink) >= 255 - _ALIKE


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _overlap(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]
