"""SWIFT and EDIFACT messages, where only a field's tag and a value's place in it say what the value is."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span
from native_host.guards.provenance import Exposure

_Found = Iterator[tuple[int, int, Kind]]

_TAG = Pattern(r"(?m)^ *:(19|25P?|3[234][ABCDF]|5[09][AFGHK]?|6[02][FM]|6[145]|71[FG]|86|90[CD]):")
_CONTENT = re.compile(rb"[^\r\n]{0,400}(?:\r?\n(?! *[:{]| *-\}?\s| *-\}?\Z)[^\r\n]{1,100}){0,12}")
_SUM = re.compile(rb"(?:\d{6}(?:\d{4})?[RE]?[CD][A-Z]?|[CD]?\d{0,6}[A-Z]{3}[CD]?)?(\d{1,15},\d{0,4})")
_ACCOUNT = re.compile(rb"(?=[^\r\n]*\d{4})\S[^\r\n]{3,34}")
_LINE = re.compile(rb" *(?:(/)|([1-8])/)?([^\r\n]+)")
_BANK_CODE = re.compile(rb"[A-Z]{6}[A-Z\d]{2}(?:[A-Z\d]{3})?")
_DETAILS = {
    re.compile(pattern): kinds
    for pattern, kinds in {
        rb"[?~^]3[18]([^?~^]+)": [Kind.ID],
        rb"[?~^]32([^?~^]+(?:[?~^]33[^?~^]+)?)": [Kind.PERSON],
        rb"/NAME/([^/]+)": [Kind.PERSON],
        rb"/ADDR/([^/]+)": [Kind.ADDRESS],
        rb"/(?:IBAN|ACCW)/([^/]+)": [Kind.ID],
        rb"/CNTP/([^/]*)/[^/]*/([^/]*)": [Kind.ID, Kind.PERSON],
    }.items()
}

_SEGMENT = Pattern(r"(NAD|FII|CTA)\+\w{1,3}\+|(MOA|PRI)\+\w{1,3}:|COM\+[^:'\n]{1,70}:[A-Z]{2}['+]")
_DATA = re.compile(rb"(?:[^'?]|\?.){1,600}+", re.DOTALL)
_COMPONENT = re.compile(rb"((?:[^+:?]|\?.)*+)([+:]?)", re.DOTALL)
# By segment, element and component. None stands for the other components.
_PLACES: dict[bytes, dict[tuple[int, int | None], Kind]] = {
    b"NAD": {
        (1, 0): Kind.ID, (2, 0): Kind.PERSON, (2, None): Kind.ADDRESS, (3, None): Kind.PERSON,
        (4, None): Kind.ADDRESS, (5, None): Kind.ADDRESS, (7, None): Kind.ADDRESS,
    },
    b"FII": {(1, 0): Kind.ID, (1, 1): Kind.PERSON, (1, 2): Kind.PERSON},
    b"MOA": {(0, 1): Kind.AMOUNT},
    b"PRI": {(0, 1): Kind.AMOUNT},
    b"CTA": {(1, 1): Kind.PERSON},
    b"COM": {(0, 0): Kind.PHONE},
}  # fmt: skip
_READABLE: dict[Exposure, tuple[Kind, ...]] = {"public": (Kind.PERSON, Kind.AMOUNT)}


def _swift(data: bytes) -> _Found:
    for start, at in _TAG.spans(data):
        tag = data[start:at].strip(b" :")
        end = content.end() if (content := _CONTENT.match(data, at)) else at
        if tag.startswith(b"5"):
            yield from _party(data, at, end, tag)
        elif tag == b"86":
            yield from _unwrapped(data, at, end, _details)
        elif tag.startswith(b"25"):
            if account := _ACCOUNT.match(data, at, end):
                yield *account.span(), Kind.ID
        elif amount := _SUM.match(data, at, end):
            yield *amount.span(1), Kind.AMOUNT


def _party(data: bytes, start: int, end: int, tag: bytes) -> _Found:
    """An account, a name, and then an address. Option F numbers its lines, and option A has a bank for a name."""
    named = False
    for line in _LINE.finditer(data, start, end):
        if line[1] or (tag.endswith(b"F") and line[2] not in (b"1", b"2", b"3")):
            yield *line.span(3), Kind.ID
        elif not (tag.endswith((b"A", b"G")) and _BANK_CODE.fullmatch(line[3])):
            yield *line.span(3), Kind.PERSON if line[2] == b"1" or not named else Kind.ADDRESS
            named = True


def _unwrapped(data: bytes, start: int, end: int, read: Callable[[bytes], _Found]) -> _Found:
    """These formats break a line at any character."""
    offsets = None
    for first, last, kind in read(data[start:end].translate(None, b"\r\n")):
        if offsets is None:
            written = np.frombuffer(data[start:end], np.uint8)
            offsets = np.flatnonzero((written != ord("\r")) & (written != ord("\n"))).data
        yield start + offsets[first], start + offsets[last - 1] + 1, kind


def _details(line: bytes) -> _Found:
    for pattern, kinds in _DETAILS.items():
        for found in pattern.finditer(line):
            for group, kind in enumerate(kinds, 1):
                if value := found[group].rstrip():
                    yield found.start(group), found.start(group) + len(value), kind


def _edifact(data: bytes) -> _Found:
    if _SEGMENT.first(data, 0):
        yield from _unwrapped(data, 0, len(data), _segments)


def _segments(line: bytes) -> _Found:
    done = 0
    for start, _ in _SEGMENT.spans(line):
        if start < done or not (segment := _DATA.match(line, start + 4)):
            continue
        places, element, component, done = _PLACES[line[start : start + 3]], 0, 0, segment.end()
        for each in _COMPONENT.finditer(line, *segment.span()) if line.startswith(b"'", done) else ():
            kind = places.get((element, component)) or places.get((element, None))
            if kind and each[1].strip():
                yield *each.span(1), kind
            element, component = (element + 1, 0) if each[2] == b"+" else (element, component + 1)


def find(view: Folded, exposure: Exposure) -> Iterator[Span]:
    readable = _READABLE.get(exposure, ())
    for read in (_swift, _edifact):
        yield from (view.span(start, end, kind) for start, end, kind in read(view.cased) if kind not in readable)
