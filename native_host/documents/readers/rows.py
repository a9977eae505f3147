"""A table's row as one line, in the form in which the redactor knows columns by their header."""

from collections.abc import Iterable


def row_line(cells: Iterable[str]) -> str:
    return "\t".join(" ".join(cell.split()) for cell in cells)
