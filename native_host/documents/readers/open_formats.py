"""What the cells of an OpenDocument spreadsheet show, which the file holds beside each value."""

from collections import defaultdict
from zipfile import ZipFile

from lxml import etree

from native_host.documents.readers.parts import Element, attribute, child

_MOST_ROWS = 2**20
_MOST_COLUMNS = 2**14

Runs = list[tuple[range, range, str]]
"""Rows, columns, and the text that each of their cells shows."""


def shown_cells(archive: ZipFile) -> dict[str, Runs]:
    """By the sheet's name: shares, sums of money, and codes that begin with a zero."""
    sheets: dict[str, Runs] = defaultdict(list)
    heights: dict[str, int] = defaultdict(int)
    with archive.open("content.xml") as content:
        for _, row in etree.iterparse(content, tag="{*}table-row", resolve_entities=False):
            name = attribute(next(row.iterancestors("{*}table"), None), "name") or ""
            rows = _run(heights[name], row, "number-rows-repeated", _MOST_ROWS)
            heights[name], columns = rows.stop, range(0)
            for cell in row.iterchildren("{*}table-cell", "{*}covered-table-cell"):
                columns = _run(columns.stop, cell, "number-columns-repeated", _MOST_COLUMNS)
                if text := _telling_text(cell):
                    sheets[name].append((rows, columns, text))
            row.clear()
    return sheets


def _run(start: int, element: Element, count: str, most: int) -> range:
    return range(start, min(start + int(attribute(element, count) or 1), most))


def _telling_text(cell: Element) -> str:
    kind = attribute(cell, "value-type")
    if kind not in ("percentage", "currency", "float") or (line := child(cell, "p")) is None:
        return ""
    text = "".join(map(str, line.itertext())).strip()
    return text if kind != "float" or (text.startswith("0") and text[1:2].isdigit()) else ""
