"""Finds sensitive values: folds the text once, asks each recogniser, and joins what overlaps."""

from collections.abc import Callable, Iterable
from typing import get_args

from native_host.detect.folding import Folded
from native_host.detect.recognisers import cards, emails, ibans, passwords, phones, tokens
from native_host.detect.spans import Span
from native_host.guards.provenance import Exposure

_EVERYWHERE = frozenset(get_args(Exposure))

# Each with the exposures under which it runs. Where two find the very same characters, the earlier names the kind.
_RECOGNISERS: tuple[tuple[Callable[[Folded], Iterable[Span]], frozenset[Exposure]], ...] = (
    (passwords.find, _EVERYWHERE),
    (ibans.find, _EVERYWHERE),
    (tokens.find, _EVERYWHERE),
    (emails.find, _EVERYWHERE),
    (cards.find, _EVERYWHERE),
    (phones.find, _EVERYWHERE),
)


def find_values(text: str, exposure: Exposure) -> list[Span]:
    """Sorted spans that do not overlap. Overlapping finds become one, so that no part of either is left showing."""
    view = Folded(text)
    found = [span for find, exposures in _RECOGNISERS if exposure in exposures for span in find(view)]
    joined: list[Span] = []
    for span in sorted(found, key=lambda span: (span.start, -span.end)):
        if not joined or span.start >= joined[-1].end:
            joined.append(span)
        elif span.end > joined[-1].end:
            joined[-1] = Span(joined[-1].start, span.end, joined[-1].kind)
    return joined
