"""Cuts an item's text into passages that can be read, cited and redacted on their own."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from native_host.detect.spans import Span
from native_host.guards.places import Places, top_rows
from native_host.guards.provenance import Outside, Section
from native_host.retrieval.passages import split

_LONGEST = 560
_LONGEST_ROW = 4000
_LONGEST_TITLE = 60
_TABLE = re.compile(r"(?:^[^\n\t|]*[\t|].*\n){2,}", re.MULTILINE)
_OPENING = re.compile(rf"\s*(.{{1,{_LONGEST_TITLE}}}(?!\S)|.{{0,{_LONGEST_TITLE}}})")

Range = tuple[int, int]


class Cut(NamedTuple):
    ranges: tuple[Range, ...]
    """The passage, after the header row of the table that it begins in."""
    place: str

    def text(self, whole: str) -> str:
        return "\n".join(whole[start:end] for start, end in self.ranges)


def cut(outside: Outside, values: Sequence[Span] = ()) -> Iterator[Cut]:
    """No passage runs into the next page or sheet, and none ends inside one of the `values`."""
    text, places = outside.text, Places(outside.text, outside.sections)
    lines = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    # A sheet has a new section wherever its row numbers skip.
    runs = groupby((each for each in outside.sections if each.line < len(lines) - 1), lambda each: each.label)
    sections = [next(run) for _, run in runs]
    if not sections or sections[0].line:
        sections.insert(0, Section(0))
    done, bounds = 0, [*(lines[each.line] for each in sections), len(text)]
    for section, first, last in zip(sections, bounds, bounds[1:], strict=False):
        part = text[first:last]
        tables = [(first + start, first + end) for start, end in _tables(part, section)]
        for passage in split(part, _LONGEST):
            start, end = (
                max(done, first + passage.start),
                _past_value(_past_row(text, first + passage.end, tables), values),
            )
            start += text.startswith("\n", start)
            # An empty first cell, or the indentation of code, belongs to the passage.
            line = bisect_right(lines, start) - 1
            start = lines[line] if lines[line] >= done and not text[lines[line] : start].strip() else start
            if text[start:end].strip():
                done = end
                yield Cut((*_header(text, start, tables), (start, end)), places.of(start, end))


def opening(text: str, values: Sequence[Span] = ()) -> Range:
    """The first words, for a title. Half a value would be recognised nowhere, so none is cut."""
    found = _OPENING.match(text)
    return (found.start(1), _past_value(found.end(1), values)) if found else (0, 0)


def _past_value(end: int, values: Sequence[Span]) -> int:
    before = bisect_left(values, end, key=lambda span: span.start)
    return max(end, values[before - 1].end) if before else end


def _tables(part: str, section: Section) -> list[Range]:
    if section.unit != "row":
        return [found.span() for found in _TABLE.finditer(f"{part}\n")]
    # A caption may stand above the header.
    return [(header, len(part)) for header, _ in top_rows(part, 0, len(part))[-1:]]


def _table_around(offset: int, tables: Sequence[Range]) -> Range | None:
    before = bisect_left(tables, offset, key=lambda table: table[0])
    return tables[before - 1] if before and offset < tables[before - 1][1] else None


def _past_row(text: str, end: int, tables: Sequence[Range]) -> int:
    """Half a row would stand under the wrong headings."""
    if not (table := _table_around(end, tables)):
        return end
    rest, ended, _ = f"{text[end : min(table[1], end + _LONGEST_ROW)]}\n"[:_LONGEST_ROW].partition("\n")
    return end + len(rest) if ended else end


def _header(text: str, start: int, tables: Sequence[Range]) -> tuple[Range, ...]:
    if not (table := _table_around(start, tables)):
        return ()
    end = text.find("\n", table[0], min(start, table[0] + _LONGEST_ROW))
    return ((table[0], end),) if end > table[0] else ()
