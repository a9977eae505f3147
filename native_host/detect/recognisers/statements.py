"""The rows of SQL `INSERT` statements, whose only cue is the list of columns."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern

_INSERT = Pattern(r"into\s+[^\s(]+\s*\([^()]+\)\s*values\s*\(", needs=(b"values",))
_VALUE = re.compile(
    rb"\s*+(?:N?'((?:[^']++|'')*+)'|\"([^\"]*+)\"|((?:[^,()']++|\([^()]*+\))*+))[^,()]*+(,|\)(?:\s*,\s*\()?)"
)


def inserts(view: Folded) -> Iterator[tuple[list[bytes], list[tuple[int, int, bytes]]]]:
    """Each statement's column names, and its values as column, offset and text."""
    position = 0
    for start, end in _INSERT.spans(view.lower):
        if start < position:
            continue
        header = view.lower[start:end].split(b"(")[1].split(b")")[0].split(b",")
        values, column, position = [], 0, end
        while value := _VALUE.match(view.cased, position, position + 10_000):
            group = next(group for group in (1, 2, 3) if value[group] is not None)
            values.append((column, value.start(group), value[group]))
            column, position = column + 1 if value[4] == b"," else 0, value.end()
            if value[4] == b")":
                break
        yield header, values
