"""The empty cells of a table in a PDF. Without a trace of them, a credit reads like a debit."""

from collections.abc import Iterator
from ctypes import c_double
from itertools import pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

_EMPTY = "(empty) "
_FEWEST_COLUMNS = _FEWEST_ROWS = 3
_MOST_LINES_BETWEEN_ROWS = 2
_NARROWEST_GUTTER = 1.2
"""In heights of the text."""


class _Cell(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


_Row = list[_Cell]


def with_empty_cells(layer: pdfium.PdfTextPage) -> str:
    """The page's text, with a word for each empty cell that has a filled one to its right."""
    tables = _tables(layer)
    # PDFium takes a sparse page for vertical writing, and then joins its rows with spaces.
    breaks = {index for table in tables for row in table if (index := _index_after(layer, row[0], " "))}
    gaps = {
        index: empty
        for table in tables
        for cell, empty in _after_gaps(table)
        if (index := _index_after(layer, cell, " \n"))
    }
    if not breaks and not gaps:
        return str(layer.get_text_range())
    pieces = []
    for start, end in pairwise([0, *sorted({*breaks, *gaps}), layer.count_chars()]):
        text = _EMPTY * gaps.get(start, 0) + layer.get_text_range(start, end - start)
        pieces.append(f"{text.rstrip()}\n" if end in breaks else text)
    return "".join(pieces)


def _index_after(layer: pdfium.PdfTextPage, cell: _Cell, separators: str) -> int | None:
    """Where the cell's text starts, if one of the separators comes before it."""
    index = layer.get_index(cell.left, (cell.bottom + cell.top) / 2, 2, cell.top - cell.bottom)
    return index if index and chr(raw.FPDFText_GetUnicode(layer, index - 1)) in separators else None


def _lines(layer: pdfium.PdfTextPage) -> Iterator[_Row]:
    left, top, right, bottom = sides = [c_double() for _ in range(4)]
    line: _Row = []
    for index in range(layer.count_rects()):
        raw.FPDFText_GetRect(layer, index, *sides)
        run = _Cell(left.value, bottom.value, right.value, top.value)
        last = line[-1] if line else run
        if run.top < last.bottom or run.bottom > last.top or run.left < last.left:
            yield line
            line = [run]
        elif line and run.left - last.right < _NARROWEST_GUTTER * max(last.top - last.bottom, run.top - run.bottom):
            line[-1] = _Cell(last.left, min(last.bottom, run.bottom), run.right, max(last.top, run.top))
        else:
            line.append(run)
    yield line


def _tables(layer: pdfium.PdfTextPage) -> list[list[_Row]]:
    tables: list[list[_Row]] = [[]]
    last = 0
    for number, line in enumerate(_lines(layer)):
        if len(line) > 1:
            if number - last > _MOST_LINES_BETWEEN_ROWS + 1:
                tables.append([])
            tables[-1].append(line)
            last = number
    return [rows for rows in tables if len(rows) >= _FEWEST_ROWS]


def _after_gaps(table: list[_Row]) -> Iterator[tuple[_Cell, int]]:
    """Cells, each with the number of empty ones before it. A row that does not line up with a full one is left."""
    columns: _Row = []
    for row in table:
        if len(row) >= len(columns):
            columns = row
        elif len(columns) >= _FEWEST_COLUMNS:
            under = [
                [at for at, column in enumerate(columns) if cell.left < column.right and column.left < cell.right]
                for cell in row
            ]
            places = [each[0] for each in under if len(each) == 1]
            if len(set(places)) == len(row):
                steps = zip(row, pairwise([-1, *places]), strict=True)
                yield from ((cell, at - before - 1) for cell, (before, at) in steps if at > before + 1)
