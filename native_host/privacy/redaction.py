"""Replaces sensitive values with markers."""

from bisect import bisect_left
from collections.abc import Sequence

from native_host.detect.folding import Pattern
from native_host.detect.spans import Kind, Span, merged
from native_host.guards.provenance import Exposure
from native_host.privacy.known import UNCONDITIONAL, Known, Rules
from native_host.privacy.markers import WORDS, Markers
from native_host.privacy.mentions import Mentions, Searched

# Wider than a marker's shape and far quicker to search for. Whatever is not ASCII reads as a question mark.
_MAY_SPELL_A_MARKER = Pattern(rf"(?i)[\[{{?] ?({WORDS})(\\?[_-]| )?\d|({WORDS})\\?_\d")
_WORD_OF = {kind: kind.name for kind in Kind}


def redact_alone(text: str, exposure: Exposure, rules: Rules) -> tuple[str, list[Span]]:
    """A text that belongs to no conversation."""
    known = Known(rules)
    [spans] = locate([(text, exposure)], known)
    return hide(text, spans, Markers(), known), spans


def locate(texts: Sequence[tuple[str, Exposure | None]], known: Known) -> list[list[Span]]:
    """The spans to hide in each text. A value found in one of them, or earlier, is hidden in all.

    A text without an exposure is searched for known values alone.
    """
    found, secret = [], Kind.SECRET
    for text, exposure in texts:
        spans = known.rules.find(text, exposure) if exposure and text else ()
        found.append(known.without_published(text, spans) if exposure == "typed" else spans)
        known.learn({text[span.start : span.end]: span.kind for span in found[-1]})
        known.learn({text[span.start : span.end]: secret for span in found[-1] if span.kind is secret})
    if not known.kinds and not known.rules.choices.hide:
        return [[] for _ in texts]
    mentions = known.mentions()
    return [_with_mentions(text, spans, mentions, known) for (text, _), spans in zip(texts, found, strict=True)]


def _with_mentions(text: str, found: Sequence[Span], mentions: Mentions, known: Known) -> list[Span]:
    if not text:
        return []
    searched = Searched(text)
    terms = list(known.rules.terms.find(searched))
    more = list(mentions.find(searched, found, known.leaves_some))
    if not known.leaves_some:
        return merged([*found, *terms, *more]) if terms or more else list(found)
    every = [*found, *terms, *more]
    # What is left readable takes the mentions inside it along, but no credential and no own term.
    candidates = [*merged(every), *(span for span in every if span.kind in UNCONDITIONAL)]
    return merged(span for span in candidates if not _is_readable(text[span.start : span.end], span.kind, known))


def _is_readable(value: str, kind: Kind, known: Known) -> bool:
    """What is a credential in one place is one in all."""
    return known.is_readable(Kind.SECRET if known.kinds.get(value) is Kind.SECRET else kind, value)


def hide(text: str, spans: Sequence[Span], markers: Markers, known: Known, inert: bool = True) -> str:
    """The text with a marker for each span, and, if `inert`, with nothing else in it that would be restored."""
    shapes = _MAY_SPELL_A_MARKER.spans(text.encode("ascii", "replace")) if inert else ()
    suspect = {bisect_left(spans, end, key=lambda span: span.end) for _, end in shapes}
    pieces, position, given = [], 0, markers.markers
    for index, span in enumerate(spans):
        before, value = text[position : span.start], text[span.start : span.end]
        pieces.append(markers.make_inert(before) if index in suspect else before)
        pieces.append(given.get(value) or markers.assign(_WORD_OF[span.kind], value, known.identity(span.kind, value)))
        position = span.end
    pieces.append(markers.make_inert(text[position:]) if len(spans) in suspect else text[position:])
    return "".join(pieces)


def kind_of(marker: str) -> Kind | None:
    return Kind.__members__.get(marker[1:].rpartition("_")[0])


def marked(markers: Markers) -> dict[str, Kind]:
    """Each value that has a marker."""
    return {value: kind for marker, value in markers.values.items() if (kind := kind_of(marker))}
