"""A page's controls as the model reads them: one to a line, and after the first time only what has changed.

Controls:
heading "Sign up"
[e1] textbox "Email": "ann@mail.example" required
[e2] combobox "Country": "France" options ["France", "Spain"]
[e3] link "Help" -> /help
frame https://widgets.example/map
[f1e1] button "Zoom in"

Changes:
+ [e1] textbox "Email": "" required
- [e3]
"""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from native_host.assistant.shortening import shortened
from native_host.guards.addresses import without_query
from native_host.protocol.methods.browser import OutlinedFrame, OutlineEntry

WHOLE, CHANGES, FOUND = "Controls:", "Changes:", "Found:"
_LONGEST_NAME, _LONGEST_VALUE, _LONGEST_ADDRESS = 300, 500, 120
_MOST_OPTIONS, _MOST_FOUND = 60, 40
_BEFORE_THE_SCREEN = 5
_quoted = json.JSONEncoder(ensure_ascii=False).encode


class Line(NamedTuple):
    ref: str
    text: str
    on_screen: bool


Written = dict[tuple[str, str], tuple[OutlineEntry, Line]]
"""The lines of a document's latest outline, by ref and name, each with the entry that it was made from."""


class Shown(NamedTuple):
    text: str
    """Outside text."""
    remark: str
    """In our words."""


class Outline:
    """What the model has been shown of one document. `room` is in characters."""

    def __init__(self) -> None:
        self._shown: list[Line] = []
        self.written: Written = {}

    def whole(self, lines: Sequence[Line], room: int, part: int = 1) -> Shown:
        """The first part starts at what is on the screen, unless everything fits."""
        parts = _parts(lines, room)
        part = min(part, len(parts))
        self._shown = parts[part - 1]
        remark = f"Part {part} of {len(parts)} of the controls. `find` searches them all." if len(parts) > 1 else ""
        return Shown(_listed(WHOLE, (line.text for line in self._shown)), remark)

    def changes(self, lines: Sequence[Line], room: int) -> Shown:
        before, now = Counter(line.text for line in self._shown), Counter(line.text for line in lines)
        known, alive = {line.ref for line in self._shown} - {""}, {line.ref for line in lines} - {""}
        window = _parts(lines, room)[0]
        in_window = set(window)
        kept = [line for line in lines if line in in_window or line.ref in known]
        changed = []
        for line in kept:
            before[line.text] -= 1
            if before[line.text] < 0:
                changed.append(f"+ {line.text}")
        for line in self._shown:
            now[line.text] -= 1
            if now[line.text] < 0 and line.ref not in alive:
                changed.append(f"- [{line.ref}]" if line.ref else f"- {line.text}")
        if not self._shown or sum(map(len, changed)) > sum(len(line.text) for line in window):
            return self.whole(lines, room)
        self._shown = kept
        return Shown(_listed(CHANGES, changed), "") if changed else Shown("", "No control has changed.")

    def find(self, lines: Sequence[Line], query: str, room: int, meant: str = "") -> Shown:
        """The lines that hold the most of the query's words, after that of the ref which is probably `meant`."""
        words = query.casefold().replace('"', " ").split()
        scores = [sum(word in text for word in words) for text in (line.text.casefold() for line in lines)]
        best, first = max(scores, default=0), [line for line in lines if meant and line.ref == meant]
        rest = [line for line, score in zip(lines, scores, strict=True) if 0 < score == best and line not in first]
        if not (matches := first + rest):
            return Shown("", "Nothing matches. Try other words, or read the controls.")
        found = _cut(matches[:_MOST_FOUND], room)[0]
        refs = {line.ref for line in found} - {""}
        self._shown = [line for line in self._shown if line.ref not in refs] + [line for line in found if line.ref]
        remark = f"These are the first {len(found)} of {len(matches)} matches." if len(found) < len(matches) else ""
        return Shown(_listed(FOUND, (line.text for line in found)), remark)


def lines_of(frames: Sequence[OutlinedFrame], origin: str, written: Written | None = None) -> list[Line]:
    """Links within `origin` show their path alone. A step changes few entries, so `written` is used and renewed."""
    written = {} if written is None else written
    earlier, lines = written.copy(), []
    written.clear()
    for frame in frames:
        if len(frame.frames) > 2 and frame.entries:
            lines.append(Line("", f"frame {_address(frame.frames[0], '')}", False))
        for entry in frame.entries:
            known = earlier.get(key := (entry.ref, entry.name))
            if not known or known[0] != entry:
                known = entry, Line(entry.ref, _line(entry, origin), "offscreen" not in entry.states)
            written[key] = known
            lines.append(known[1])
    return lines


def _line(entry: OutlineEntry, origin: str) -> str:
    text = f"{entry.role or 'text'} {_label(entry.name, _LONGEST_NAME)}"
    if entry.ref:
        text = f"[{entry.ref}] {text}"
    if entry.value:
        text += f": {_label(entry.value, _LONGEST_VALUE)}"
    for state in entry.states:
        text += f" {state}" if state != "offscreen" else ""
    if entry.options:
        more = ["…"] * (len(entry.options) > _MOST_OPTIONS)
        text += f" options [{', '.join(_label(each, _LONGEST_NAME) for each in entry.options[:_MOST_OPTIONS] + more)}]"
    return f"{text} -> {_address(entry.href, origin)}" if entry.href else text


def _label(text: str, limit: int) -> str:
    text = " ".join(text.split())
    return _quoted(text if len(text) <= limit else f"{shortened(text, limit)}…")


def _address(url: str, origin: str) -> str:
    address = without_query(url)
    if len(address) > _LONGEST_ADDRESS:
        address = "/".join([*address.split("/")[:3], "…"])
    return address.removeprefix(origin) if address.startswith(f"{origin}/") else address


def _parts(lines: Sequence[Line], room: int) -> list[list[Line]]:
    if sum(len(line.text) + 1 for line in lines) <= room:
        return [list(lines)]
    # A bar that stays on the screen may stand far above the rest, so the longest run on the screen counts.
    start = run = longest = 0
    for index, line in enumerate(lines):
        run = run + 1 if line.on_screen else 0
        if run > longest:
            longest, start = run, max(0, index + 1 - run - _BEFORE_THE_SCREEN)
    return _cut([*lines[start:], *lines[:start]], room)


def _cut(lines: Sequence[Line], room: int) -> list[list[Line]]:
    parts: list[list[Line]] = [[]]
    used = 0
    for line in lines:
        used += len(line.text) + 1
        if used > room and parts[-1]:
            parts.append([])
            used = len(line.text) + 1
        parts[-1].append(line)
    return parts


def _listed(heading: str, lines: Iterable[str]) -> str:
    return "\n".join([heading, *lines])
