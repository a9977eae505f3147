"""Finds known values where they stand without a cue, however they are spelled."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, repeat
from operator import is_

import numpy as np
from ahocorasick_rs import AhoCorasick, BytesAhoCorasick, Implementation, MatchKind
from numpy.typing import NDArray

from native_host.detect.folding import Folded
from native_host.detect.spans import Kind, Span
from native_host.privacy.spelling import NUMBERS, SEPARATORS

_SHORTEST = dict.fromkeys(Kind, 4) | {Kind.PERSON: 3, Kind.COMPANY: 3, Kind.TERM: 2}
_SHORTEST_NUMBER = 7
_LONGEST_CHANCE_NUMBER = 4
# From this length on, a value inside a longer word is no chance.
_UNMISTAKABLE = dict.fromkeys(Kind, 12) | {Kind.TERM: 6}
_FIRST_UNSPACED_SCRIPT = "\u0e00"
_AS_SPACES = bytes.maketrans(b"\t\n\v\f\r-_+", b" " * 8)
_DIGIT_GAPS = bytes.maketrans(SEPARATORS, b" " * len(SEPARATORS))
_SPACE = ord(" ")
_NO_TWIN = 0x7F
_BETWEEN_VALUES = "\x1c"
# The default, a DFA, takes quadratic time to build for a long value that repeats itself.
_HOW = Implementation.ContiguousNFA


class Searched:
    """A text in the forms that it is searched in, each made once."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.view = Folded(text)

    @cached_property
    def words(self) -> tuple[bytes, NDArray[np.intp]]:
        """With one space between words, and the offset in the view of each byte."""
        spaced = np.frombuffer(self.view.lower.translate(_AS_SPACES), np.uint8)
        kept = spaced != _SPACE
        kept[1:] |= kept[:-1].copy()
        return spaced[kept].tobytes(), np.flatnonzero(kept)

    @cached_property
    def digits(self) -> tuple[bytes, NDArray[np.intp]]:
        """The same with nothing between words or groups of digits."""
        spaced = self.view.lower.translate(_AS_SPACES).translate(_DIGIT_GAPS)
        return spaced.replace(b" ", b""), np.flatnonzero(np.frombuffer(spaced, np.uint8) != _SPACE)


class _Search:
    def __init__(self, kinds: Mapping[bytes, Kind]) -> None:
        # In order, the build stays in the processor's cache.
        keys = sorted(kinds)
        self._kinds = list(map(kinds.__getitem__, keys))
        # A credential counts inside another value too, which the user may reveal.
        self._is_secret = np.fromiter(map(is_, self._kinds, repeat(Kind.SECRET)), bool, len(keys))
        self._automaton = BytesAhoCorasick(keys, MatchKind.LeftmostLongest, implementation=_HOW)

    def __bool__(self) -> bool:
        return bool(self._kinds)

    def find(self, view: Folded, data: bytes, offsets: NDArray[np.intp], found: NDArray[np.int32]) -> Iterator[Span]:
        if not (matches := self._automaton.find_matches_as_indexes(data)):
            return
        indexes, firsts, lasts = np.fromiter(chain.from_iterable(matches), np.intp).reshape(-1, 3).T
        starts, ends = offsets[firsts], offsets[lasts - 1] + 1
        new = (found[view.origins(starts)] < view.origins(ends)) | self._is_secret[indexes]
        for index, start, end in zip(indexes[new].tolist(), starts[new].tolist(), ends[new].tolist(), strict=True):
            kind = self._kinds[index]
            joined = view.lower[start - 1 : start].isalnum() or view.lower[end : end + 1].isalnum()
            if not joined or end - start >= _UNMISTAKABLE[kind]:
                yield view.span(start, end, kind)


class Mentions:
    """Case, escapes, look-alike letters, wrapped lines and the grouping of digits make no difference."""

    def __init__(self, known: Mapping[str, Kind]) -> None:
        words: dict[bytes, Kind] = {}
        numbers: dict[bytes, Kind] = {}
        exact: dict[str, Kind] = {}
        # Looking up a member of an enumeration is slow, and a large table has half a million values.
        address, secret = Kind.ADDRESS, Kind.SECRET
        for (value, kind), key in zip(known.items(), _fold_all(known), strict=True):
            # A short postcode is also a year or a quantity.
            if kind is address and len(key) <= _LONGEST_CHANCE_NUMBER and key.isdigit():
                continue
            if kind in NUMBERS and len(digits := key.translate(None, SEPARATORS)) >= _SHORTEST_NUMBER:
                numbers[digits] = kind
            # Scripts with no plain twin all fold to DEL, which would match any other text in them.
            elif _NO_TWIN not in key and len(key) >= _SHORTEST[kind]:
                words[b" ".join(key.split()) or key] = kind
            # After a `%` or a backslash, the view reads the start of a credential as an escape.
            if (kind is secret or _NO_TWIN in key) and len(value) >= _SHORTEST[kind]:
                exact[_lower(value)] = kind
        self._words, self._numbers, self._exact_kinds = _Search(words), _Search(numbers), list(exact.values())
        self._exact = AhoCorasick(list(exact), MatchKind.LeftmostLongest, implementation=_HOW)
        self._unfoldable = not all(value.isascii() for value in exact)

    def find(self, searched: Searched, spans: Sequence[Span] = ()) -> Iterator[Span]:
        """Leaves out what lies within the `spans` found already, as most does."""
        view, text = searched.view, searched.text
        # How far the spans that start at or before each offset reach.
        found = np.zeros(len(text) + 1, np.int32)
        found[[span.start for span in spans]] = [span.end for span in spans]
        np.maximum.accumulate(found, out=found)
        if self._words:
            yield from self._words.find(view, *searched.words, found)
        if self._numbers:
            yield from self._numbers.find(view, *searched.digits, found)
        if self._unfoldable or (self._exact_kinds and len(view.lower) != len(text)):
            for index, start, end in self._exact.find_matches_as_indexes(_lower(text)):
                kind = self._exact_kinds[index]
                joined = any(_joins(each) for each in (text[start - 1 : start], text[end : end + 1]))
                if (found[start] < end or kind is Kind.SECRET) and (not joined or end - start >= _UNMISTAKABLE[kind]):
                    yield Span(start, end, kind)


def _fold_all(values: Iterable[str]) -> list[bytes]:
    """In one go, since folding has a fixed cost that many short values would each pay."""
    joined = "".join([value.replace(_BETWEEN_VALUES, " ") + _BETWEEN_VALUES for value in values])
    # An escape that decodes to the separator would shift every later value.
    keys = Folded(joined).lower.translate(_AS_SPACES).split(_BETWEEN_VALUES.encode())[:-1]
    if len(keys) == joined.count(_BETWEEN_VALUES):
        return keys
    return [Folded(value).lower.translate(_AS_SPACES) for value in values]


def _joins(character: str) -> bool:
    return character.isalnum() and character < _FIRST_UNSPACED_SCRIPT


def _lower(text: str) -> str:
    # The one letter whose lower case is longer would shift the offsets.
    return text.replace("İ", "i").lower()
