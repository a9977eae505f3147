"""A table as lines, in a form in which the redactor knows columns by their header."""

import re
from collections.abc import Iterable, Sequence

MOST_TITLE_ROWS = 12
_FILLED_CELL = re.compile(r'"[^"]+"|[^,;\t|"\s][^,;\t|"]*')


def row_line(cells: Iterable[str]) -> str:
    return "\t".join([" ".join(cell.split()) for cell in cells])


def header_index(lines: Sequence[str]) -> int:
    """Titles and empty rows often stand above the header, which goes along with every excerpt of a long table."""
    widths = [len(_FILLED_CELL.findall(line)) for line in lines[:MOST_TITLE_ROWS]]
    enough = min(max(widths, default=0), max(2, max(widths, default=0) // 2))
    return next((index for index, width in enumerate(widths) if width >= enough), 0)
