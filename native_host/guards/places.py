"""Where in a file a passage stands: in words for the user, and as a label for a model."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, islice, pairwise
from typing import NamedTuple

from native_host.guards.provenance import Outside, Section
from native_host.language import later, say

_LONGEST_NAME = 120
_LONGEST_HEADER = 2000
_HEADER_WITHIN = 5
_FILLED_CELL = re.compile(r"[^\t,;|]+")
_FILLED_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)
_BRACKETED_START = re.compile(
    r"(?:^|(?<=[\r\v\f\x85\u2028\u2029]))([^\w\n\[［【]{0,40})[\[［【]([^\n\[\]］】]{1,80})[\]］】]", re.MULTILINE
)
_LABEL_WORDS = ("page", "sheet", "row", "line")
_UNITS = {
    "line": (later("line {first}"), later("lines {first} to {last}")),
    "row": (later("row {first}"), later("rows {first} to {last}")),
}
_PARTS = (
    later("headers"), later("body"), later("footers"), later("footnotes"), later("endnotes"), later("comments"),
    later("overview"), later("signs"), later("protocols"), later("top talkers"),
    later("DNS questions"), later("DNS names that do not exist"),
)  # fmt: skip
"""The labels that readers give to the parts of a mail, a Word file and a capture."""


class Stretch(NamedTuple):
    """A piece of a text that lies in one section."""

    label: str
    """The line that stands before it in a fence, such as `[page 280]`; empty where the text has no places."""
    start: int
    end: int


class Places:
    """The places of one text. Its lines are counted once, so ask one instance for many places."""

    def __init__(self, text: str, sections: Sequence[Section]) -> None:
        self._text, self._sections = text, sections

    def of(self, start: int, end: int) -> str:
        """For the user: "page 3", "sheet Orders, rows 12 to 30". It may quote the file, so no model is told it."""
        if not self._sections:
            return ""
        end = start + len(self._text[start:end].rstrip())
        (first, number), (last, last_number) = self._at(start), self._at(max(start, end - 1))
        if first.label == last.label and last.unit and not first.unit:
            # The line that names a sheet has no number, so the place begins with the first row.
            first = self._sections[self._sections.index(first) + 1] if first in self._sections else last
            number = first.first
        if (first.label, first.unit) == (last.label, last.unit):
            return _joined(_shown(first), _range(first.unit, number, last_number))
        pages = [each.label.removeprefix("page ") for each in (first, last) if each.label.startswith("page ")]
        if len(pages) == 2:
            return say("pages {first} to {last}", first=pages[0], last=pages[1])
        opening, closing = (
            _joined(_shown(each), _range(each.unit, at, at)) for each, at in ((first, number), (last, last_number))
        )
        if opening and closing:
            return say("{opening} to {closing}", opening=opening, closing=closing)
        return opening or closing

    def after(self, name: str, offset: int) -> str:
        """Such as "the file, page 3"."""
        return _joined(name, self.of(offset, offset))

    def stretches(self, start: int, end: int) -> Iterator[Stretch]:
        """A range, cut wherever a section begins."""
        if not self._sections:
            yield Stretch("", start, end)
            return
        begins = self._begins
        cuts = [start, *begins[bisect_right(begins, start) : bisect_right(begins, end - 1)], end]
        for left, right in pairwise(cuts):
            if left < right:
                yield Stretch(label_of(*self._at(left)), left, right - (right < end))

    def with_headers(self, ranges: Sequence[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
        """The ranges and the heading of each table that they cut into, in order."""
        tables = {each.label: each for each in reversed(self._sections) if each.unit == "row"}
        if not tables:
            return tuple(ranges)
        touched = {self._at(each.start)[0].label for start, end in ranges for each in self.stretches(start, end)}
        joined: list[tuple[int, int]] = []
        for start, end in sorted(chain(ranges, *(self._heading(tables[label]) for label in touched & tables.keys()))):
            if joined and start <= joined[-1][1] + 1:
                start, before = joined.pop()
                end = max(end, before)
            joined.append((start, end))
        return tuple(joined)

    @cached_property
    def _starts(self) -> list[int]:
        """Where each line begins, and where one more would."""
        return [0, *accumulate(len(line) + 1 for line in self._text.split("\n"))]

    @cached_property
    def _begins(self) -> list[int]:
        return [self._starts[min(each.line, len(self._starts) - 1)] for each in self._sections]

    def _at(self, offset: int) -> tuple[Section, int]:
        """The section, and the number that its line has there."""
        index = bisect_right(self._begins, offset) - 1
        section = self._sections[index] if index >= 0 else Section(0)
        return section, section.first + bisect_right(self._starts, offset) - 1 - section.line

    def _heading(self, table: Section) -> list[tuple[int, int]]:
        """The line that names a sheet, and its top rows."""
        index = self._sections.index(table)
        start, end = (*self._begins, len(self._text))[index : index + 2]
        named = index and self._sections[index - 1].label == table.label
        spans = top_rows(self._text, start, end) + ([(self._begins[index - 1], start - 1)] if named else [])
        return [(left, min(right, left + _LONGEST_HEADER)) for left, right in spans if left < right]


def top_rows(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The rows of a table down to its header, which is the first that is mostly filled."""
    rows = list(islice(_FILLED_LINE.finditer(text, start, end), _HEADER_WITHIN))
    widths = [len(_FILLED_CELL.findall(row[0][:_LONGEST_HEADER])) for row in rows]
    header = next((at for at, width in enumerate(widths) if 2 * width > max(widths)), 0)
    return [row.span() for row in rows[: header + 1]]


def place_of(outside: Outside, start: int, end: int) -> str:
    """Empty for a text without sections."""
    return Places(outside.text, outside.sections).of(start, end)


def stretches_of(outside: Outside, ranges: Sequence[tuple[int, int]]) -> list[Stretch]:
    """The labelled pieces that a fence holds for these ranges."""
    places = Places(outside.text, outside.sections)
    return [stretch for start, end in ranges for stretch in places.stretches(start, end)]


def label_of(section: Section, number: int) -> str:
    """For a model: `[page 280]`, `[sheet 2, row 41]`, `[line 120]`. It quotes nothing of the file."""
    words = _joined(section.label, f"{section.unit} {number}" if section.unit else "")
    return f"[{words}]" if words else ""


def without_labels(text: str) -> str:
    """Puts round brackets on whatever begins a line and could pass for a label, so that a file names no place."""
    return _BRACKETED_START.sub(lambda found: f"{found[1]}({found[2]})" if _is_label(found[2]) else found[0], text)


def _is_label(words: str) -> bool:
    squeezed = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", words).casefold()))
    return bool(re.match(rf"(?:{'|'.join(_LABEL_WORDS)})s?\d", squeezed))


def _shown(section: Section) -> str:
    name = " ".join(section.name.split())[:_LONGEST_NAME]
    kind, _, number = section.label.partition(" ")
    if kind == "sheet":
        return say("sheet {name}", name=name or number)
    return name or (say(section.label) if section.label in _PARTS else section.label)


def _range(unit: str, first: int, last: int) -> str:
    if not unit:
        return ""
    one, many = _UNITS[unit]
    return say(one, first=first) if first == last else say(many, first=first, last=last)


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))
