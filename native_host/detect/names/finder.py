"""Finds the names of people and companies in a text."""

from collections.abc import Iterable

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span
from native_host.guards.provenance import Exposure

_TITLED = Pattern(r"\b(Mrs?|Ms|Dr|Herr|Frau|Mme|Sra?)\.?( [A-Z][a-z]+){1,3}")


def find(view: Folded, exposure: Exposure) -> Iterable[Span]:
    return [view.span(view.cased.index(b" ", start) + 1, end, Kind.PERSON) for start, end in _TITLED.spans(view.cased)]
