"""Which text of a PDF page a reader cannot see. In doubt it counts as seen, so that no content is lost.

Pages hold thousands of objects, so this calls PDFium directly, and draws a page only to confirm a suspicion.
"""

from collections.abc import Callable, Iterable
from ctypes import c_float, c_int
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from native_host.documents.readers.calls import Outputs, direct
from native_host.documents.readers.columns import with_empty_cells
from native_host.documents.readers.covers import Box, Handle, address_of, open_and_covered, overlaps

_ALIKE = 12
"""Colours that differ by no more than this, out of 255, look the same."""
_LARGEST_UNREADABLE_POINTS = 2
_TALLEST_UNREADABLE = 1.25 * _LARGEST_UNREADABLE_POINTS
_THINNEST_BACKDROP = 3
_FILLED = {raw.FPDF_TEXTRENDERMODE_FILL, raw.FPDF_TEXTRENDERMODE_FILL_CLIP}
_UNPAINTED = {raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP}
_DRAWN_PIXELS = 1000
_OBJECT, _BOUNDS = direct(raw.FPDFPage_GetObject), direct(raw.FPDFPageObj_GetBounds)
_MODE, _MATRIX = direct(raw.FPDFTextObj_GetTextRenderMode), direct(raw.FPDFPageObj_GetMatrix)
_FILL, _STROKE = direct(raw.FPDFPageObj_GetFillColor), direct(raw.FPDFPageObj_GetStrokeColor)
_FONT_SIZE = direct(raw.FPDFTextObj_GetFontSize)

Colour = tuple[int, int, int]


_Text = tuple[Handle, Box, int, pdfium.PdfMatrix | None]
"""With how it is painted, and the matrix of the forms around it."""


class Layers(NamedTuple):
    shown: str
    unseen: str
    is_mostly_picture: bool


def layers_of(page: pdfium.PdfPage) -> Layers:
    sheet = _Sheet(page)
    return Layers(*_shown_and_unseen(page, sheet), 2 * sheet.pictured > page.get_width() * page.get_height())


def _shown_and_unseen(page: pdfium.PdfPage, sheet: "_Sheet") -> tuple[str, str]:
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
        self._sides, self._channels = Outputs("f", 4), Outputs("I", 4)
        self._size, self._matrix = Outputs("f", 1), Outputs("f", 6)
        self.texts: list[_Text] = []
        self.pictured = 0.0
        """The area of the pictures."""
        self._shapes: list[tuple[Box, Colour | None]] = []
        """Where something is painted. A picture has no one colour."""
        self._covers: list[tuple[Box, int]] = []
        """Shapes, each with the number of texts painted before it."""
        self._by_ink: dict[Colour | None, tuple[bool, list[Box]]] = {}
        """Whether an ink is blank, and the shapes that matter to it."""
        self._add_objects(page.raw, raw.FPDFPage_CountObjects, _OBJECT, None)

    def hides(self, text: _Text) -> bool:
        handle, box, mode, matrix = text
        if not _overlap(box, self._box) or (box[3] - box[1] <= _TALLEST_UNREADABLE and self._is_tiny(handle, matrix)):
            return True
        ink = None if mode in _UNPAINTED else self._colour(_FILL, handle)
        if mode not in _FILLED and mode not in _UNPAINTED and _is_blank(ink):
            ink = self._colour(_STROKE, handle)
        is_blank, shapes = self._by_ink.get(ink) or self._learn(ink)
        is_on_a_shape = any(map(_overlap, repeat(box), shapes)) if shapes else False
        # Recognised text lies unpainted on its scan, and white text on a dark band.
        if is_blank:
            return not is_on_a_shape
        # A shape may be clipped or hollow, so only the drawn page tells whether it swallows text of its colour.
        return is_on_a_shape and self._is_one_colour(self._drawn, box)

    def covered(self) -> dict[int | None, list[Box]]:
        """Where each text, by its address, has been painted over."""
        suspects = list(overlaps([box for _, box, _, _ in self.texts], self._covers)) if self._covers else []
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
                covered.setdefault(address_of(self.texts[index][0]), []).append(box)
        return covered

    def keep_only(self, kept: Iterable[bool]) -> None:
        for (handle, _, _, _), is_kept in zip(self.texts, kept, strict=True):
            raw.FPDFPageObj_SetIsActive(handle, is_kept)

    def _learn(self, ink: Colour | None) -> tuple[bool, list[Box]]:
        self._by_ink[ink] = _is_blank(ink), [box for box, paint in self._shapes if _matters(paint, ink)]
        return self._by_ink[ink]

    def _add_objects(
        self, holder: Handle, count: Callable[..., int], get: Callable[..., Handle], matrix: pdfium.PdfMatrix | None
    ) -> None:
        (left, bottom, right, top), read_box = self._sides.places, self._sides.read
        for handle in map(get, repeat(holder), range(count(holder))):
            # Only a text has a mode, which spares most objects a second call.
            mode = _MODE(handle)
            kind = raw.FPDF_PAGEOBJ_TEXT if mode >= 0 else raw.FPDFPageObj_GetType(handle)
            if kind == raw.FPDF_PAGEOBJ_FORM:
                inner = _matrix_of(handle, matrix)
                self._add_objects(handle, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, inner)
            elif _BOUNDS(handle, left, bottom, right, top):
                box = matrix.on_rect(*read_box()) if matrix else read_box()
                if kind == raw.FPDF_PAGEOBJ_TEXT:
                    self.texts.append((handle, box, mode, matrix))
                else:
                    self._add_shape(kind, handle, box)

    def _add_shape(self, kind: int, handle: Handle, box: Box) -> None:
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            self.pictured += _area(box)
        if min(box[2] - box[0], box[3] - box[1]) < _THINNEST_BACKDROP:
            return
        if kind != raw.FPDF_PAGEOBJ_PATH:
            self._shapes.append((box, None))
            # A scan lies over its recognised text, and the two need not line up.
            if self.texts and 2 * _area(box) < _area(self._box):
                self._covers.append((box, len(self.texts)))
            return
        raw.FPDFPath_GetDrawMode(handle, is_filled := c_int(), is_stroked := c_int())
        raw.FPDFPageObj_GetStrokeWidth(handle, width := c_float())
        if is_filled and (paint := self._colour(_FILL, handle)):
            self._shapes.append((box, paint))
            if self.texts:
                self._covers.append((box, len(self.texts)))
        if is_stroked and width.value >= _THINNEST_BACKDROP:
            self._shapes.append((box, None))

    def _colour(self, get: Callable[..., int], handle: Handle) -> Colour | None:
        """None for clear ink. What PDFium cannot tell is taken for black."""
        red, green, blue, opacity = self._channels.places
        if not get(handle, red, green, blue, opacity):
            return 0, 0, 0
        channels = self._channels.read()
        return channels[:3] if channels[3] > _ALIKE else None

    def _is_tiny(self, text: Handle, outer: pdfium.PdfMatrix | None) -> bool:
        _FONT_SIZE(text, *self._size.places)
        _MATRIX(text, self._matrix.places[0])
        (size,), (a, b, c, d, _, _) = self._size.read(), self._matrix.read()
        scale = (a * d - b * c) * (outer.a * outer.d - outer.b * outer.c if outer else 1)
        if not abs(size) * abs(scale) ** 0.5 <= _LARGEST_UNREADABLE_POINTS:
            return False
        # A font without a name is drawn by the file itself, at a scale that its size does not tell.
        return bool(raw.FPDFFont_GetBaseFontName(raw.FPDFTextObj_GetFont(text), None, 0) > 1)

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
