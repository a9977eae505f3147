"""Finds known values where they stand without a cue, however they are spelled."""

from collections.abc import Iterator, Mapping

import numpy as np
from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from native_host.detect.folding import Folded
from native_host.detect.spans import Kind, Span

_SHORTEST = 4
_SHORTEST_NUMBER = 7
_UNMISTAKABLE_LENGTH = 12
_NUMBERS = (Kind.PHONE, Kind.IBAN, Kind.CARD)
_SEPARATORS = b" .-()/+\\"
_IS_SEPARATOR = np.isin(np.arange(256), list(_SEPARATORS))


class _Search:
    def __init__(self, kinds: Mapping[str, Kind], shortest: int) -> None:
        values = [value for value in kinds if len(value) >= shortest]
        self._kinds = [kinds[value] for value in values]
        # The default, a DFA, takes quadratic time to build for a long value that repeats itself.
        self._automaton = AhoCorasick(values, MatchKind.LeftmostLongest, implementation=Implementation.ContiguousNFA)

    def __bool__(self) -> bool:
        return bool(self._kinds)

    def find(self, text: str) -> Iterator[tuple[int, int, Kind]]:
        return ((start, end, self._kinds[index]) for index, start, end in self._automaton.find_matches_as_indexes(text))


class Mentions:
    """Case, escapes, look-alike letters and the grouping of digits make no difference."""

    def __init__(self, known: Mapping[str, Kind]) -> None:
        folded = dict(zip(_fold_all(known), known.values(), strict=True))
        self._exact = _Search({_lower(value): kind for value, kind in known.items()}, _SHORTEST)
        # Scripts that have no plain twin all fold to DEL, which would match any other text in them.
        self._folded = _Search({key.decode(): kind for key, kind in folded.items() if b"\x7f" not in key}, _SHORTEST)
        self._numbers = _Search(
            {key.translate(None, _SEPARATORS).decode(): kind for key, kind in folded.items() if kind in _NUMBERS},
            _SHORTEST_NUMBER,
        )

    def find(self, text: str) -> Iterator[Span]:
        for start, end, kind in self._exact.find(_lower(text)):
            if _is_mention(text, start, end):
                yield Span(start, end, kind)
        view = Folded(text)
        plain = view.lower.decode()
        for start, end, kind in self._folded.find(plain):
            if _is_mention(plain, start, end):
                yield view.span(start, end, kind)
        if self._numbers:
            offsets = np.flatnonzero(~_IS_SEPARATOR[np.frombuffer(view.lower, np.uint8)])
            for first, last, kind in self._numbers.find(view.lower.translate(None, _SEPARATORS).decode()):
                start, end = int(offsets[first]), int(offsets[last - 1]) + 1
                if _is_mention(plain, start, end):
                    yield view.span(start, end, kind)


def _fold_all(values: Mapping[str, Kind]) -> Iterator[bytes]:
    for value in values:
        plain = value.isascii() and value.isprintable() and not any(sign in value for sign in "%\\&")
        yield value.encode().lower() if plain else Folded(value).lower


def _is_mention(text: str, start: int, end: int) -> bool:
    """A short value inside a longer word is chance."""
    return end - start >= _UNMISTAKABLE_LENGTH or not (
        text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()
    )


def _lower(text: str) -> str:
    # The one letter whose lower case is longer would shift the offsets.
    return text.replace("İ", "i").lower()
