"""The names and address lines of a vCard, whose parts are told by their places alone."""

import re
from collections.abc import Iterator
from itertools import islice

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span

# A long line goes on in the next, after a space.
_LINE = Pattern(r"""(?m)^(\w+\.)?adr(;([^:"\n]|"[^"\n]*")*)?:([^\r\n]|\r?\n[ \t])*""", needs=(b"adr",))
_NAME_LINE = Pattern(r"(?m)^f?n(;[^:\n]*)?:[^\r\n]+", needs=(b"begin:vcard",))
_HEAD = re.compile(rb"""(?:[^:"]++|"([^"]*+)")*+:""")
_PART = re.compile(rb"[^;\s][^;]*+")
_SEPARATORS = 6


def find(view: Folded) -> Iterator[Span]:
    for start, end in _LINE.spans(view.lower):
        head = _HEAD.match(view.lower, start, end)
        if head and view.lower.count(b";", head.end(), end) >= _SEPARATORS:
            if b" " in (head[1] or b""):
                yield view.span(*head.span(1), Kind.ADDRESS)
            country = view.lower.rfind(b";", start, end)
            yield from (
                view.span(*part.span(), Kind.ADDRESS) for part in _PART.finditer(view.lower, head.end(), country)
            )


def find_names(view: Folded) -> Iterator[Span]:
    for start, end in _NAME_LINE.spans(view.lower):
        first = view.lower.index(b":", start) + 1
        parts = islice(_PART.finditer(view.lower, first, end), 3)
        # The fourth and fifth are titles.
        yield from (
            view.span(*part.span(), Kind.PERSON) for part in parts if view.lower.count(b";", first, part.start()) < 3
        )
