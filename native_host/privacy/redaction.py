"""Replaces sensitive values with markers."""

from collections.abc import Iterable, Mapping, Sequence

from native_host.detect.spans import Kind, Span, merged
from native_host.detect.values import find_values
from native_host.guards.provenance import Exposure
from native_host.privacy.markers import Markers
from native_host.privacy.mentions import Mentions


def redact_alone(text: str, exposure: Exposure) -> tuple[str, list[Span]]:
    """A text that belongs to no conversation."""
    markers = Markers()
    [spans] = locate([(text, exposure)], {})
    return hide(text, spans, markers), spans


def locate(texts: Sequence[tuple[str, Exposure]], earlier: Mapping[str, Kind]) -> list[list[Span]]:
    """The spans to hide in each text. A value found in one of them, or earlier, is hidden in all."""
    found = [find_values(text, exposure) for text, exposure in texts]
    known = dict(earlier)
    for (text, _), spans in zip(texts, found, strict=True):
        known.update((text[span.start : span.end], span.kind) for span in spans)
    if not known:
        return found
    mentions = Mentions(known)
    return [merged([*spans, *mentions.find(text)]) for (text, _), spans in zip(texts, found, strict=True)]


def hide(text: str, spans: Iterable[Span], markers: Markers) -> str:
    """The text with a marker for each span, and with nothing else in it that would be restored."""
    pieces, position = [], 0
    for span in spans:
        pieces.append(markers.make_inert(text[position : span.start]))
        pieces.append(markers.assign(span.kind.name, text[span.start : span.end]))
        position = span.end
    return "".join([*pieces, markers.make_inert(text[position:])])


def kind_of(marker: str) -> Kind | None:
    return Kind.__members__.get(marker[1:].rpartition("_")[0])


def mask(kind: Kind, value: str) -> str:
    """Enough for its owner to recognise a value, and too little to use."""
    value = " ".join(value.split())
    if kind is Kind.SECRET:
        return f"{value[:3] if len(value) >= 16 else ''}••••••"
    if kind is Kind.EMAIL and "@" in value:
        name, _, domain = value.rpartition("@")
        return f"{name[: min(2, len(name) // 2)]}•••@{domain[:2]}•••"
    shown = min(4, len(value) // 4)
    return f"•••{value[len(value) - shown :]}"
