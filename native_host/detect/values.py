"""Finds sensitive values: folds the text once, asks each recogniser, and joins what overlaps."""

from collections.abc import Callable, Iterable
from typing import get_args

from native_host.detect.folding import Folded
from native_host.detect.recognisers import cards, emails, ibans, logins, passwords, phones, tokens
from native_host.detect.spans import Span, merged
from native_host.guards.provenance import Exposure

_EVERYWHERE = frozenset(get_args(Exposure))

# Each with the exposures under which it runs. Where two find the very same characters, the earlier names the kind.
_RECOGNISERS: tuple[tuple[Callable[[Folded], Iterable[Span]], frozenset[Exposure]], ...] = (
    (passwords.find, _EVERYWHERE),
    (logins.find, _EVERYWHERE),
    (ibans.find, _EVERYWHERE),
    (tokens.find, _EVERYWHERE),
    (emails.find, _EVERYWHERE),
    (cards.find, _EVERYWHERE),
    (phones.find, _EVERYWHERE),
)


def find_values(text: str, exposure: Exposure) -> list[Span]:
    """Sorted spans that do not overlap."""
    view = Folded(text)
    return merged(span for find, exposures in _RECOGNISERS if exposure in exposures for span in find(view))
