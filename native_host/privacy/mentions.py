"""Finds known values where they stand without a cue, however they are spelled."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, compress, repeat
from operator import is_

import numpy as np
from ahocorasick_rs import AhoCorasick, BytesAhoCorasick, Implementation, MatchKind
from numpy.typing import NDArray

from native_host.detect.folding import Folded, Gaps, Indices, bounds_of
from native_host.detect.names.mentions import is_long_enough
from native_host.detect.spans import Kind, Span
from native_host.privacy.sieve import Sieve, blanked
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
_WORTH_SIFTING, _FEW = 5000, 0.1


class Searched:
    """A text in the forms that it is searched in, each made once."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.view = Folded(text)

    @cached_property
    def words(self) -> tuple[bytes, Gaps]:
        """With one space between words, and what was dropped of the view."""
        spaced = np.frombuffer(self.view.lower.translate(_AS_SPACES), np.uint8)
        kept = spaced != _SPACE
        kept[1:] |= kept[:-1].copy()
        return spaced[kept].tobytes(), Gaps(~kept)

    @cached_property
    def digits(self) -> tuple[bytes, Gaps]:
        """The same with nothing between words or groups of digits."""
        spaced = self.view.lower.translate(_AS_SPACES).translate(_DIGIT_GAPS)
        return spaced.replace(b" ", b""), Gaps(np.frombuffer(spaced, np.uint8) == _SPACE)


class _Found:
    """The spans that a text is known to hold, in order."""

    def __init__(self, view: Folded, spans: Sequence[Span], may_open: bool) -> None:
        self.view, self.may_open = view, may_open
        self.starts, self.ends = bounds_of(spans)
        self._reached = np.maximum.accumulate(np.append(0, self.ends))

    def is_new(self, starts: Indices, ends: Indices, is_secret: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """A credential counts inside another value too, if the user may reveal that."""
        return (self._reached[self.starts.searchsorted(starts, "right")] < ends) | (is_secret & self.may_open)


class _Automaton:
    def __init__(self, kinds: Mapping[bytes, Kind]) -> None:
        # In order, the build stays in the processor's cache.
        keys = sorted(kinds)
        self._kinds = list(map(kinds.__getitem__, keys))
        self._is_secret = _are_secret(self._kinds)
        self._automaton = BytesAhoCorasick(keys, MatchKind.LeftmostLongest, implementation=_HOW)

    def __bool__(self) -> bool:
        return bool(self._kinds)

    def matches(self, data: bytes) -> Indices:
        return _columns(self._automaton.find_matches_as_indexes(data))

    def find(self, data: bytes, gaps: Gaps, found: _Found) -> Iterator[Span]:
        view, (indexes, firsts, lasts) = found.view, self.matches(data)
        if not len(indexes):
            return
        starts, ends = gaps.origins(firsts), gaps.origins(lasts - 1) + 1
        new = found.is_new(view.gaps.origins(starts), view.gaps.origins(ends), self._is_secret[indexes])
        for index, start, end in zip(indexes[new].tolist(), starts[new].tolist(), ends[new].tolist(), strict=True):
            kind = self._kinds[index]
            joined = view.lower[start - 1 : start].isalnum() or view.lower[end : end + 1].isalnum()
            if not joined or end - start >= _UNMISTAKABLE[kind]:
                yield view.span(start, end, kind)


class _Sifted:
    """An automaton of very many values takes seconds to build, so each text gets one of those that it may hold."""

    def __init__(self, kinds: Mapping[bytes, Kind]) -> None:
        self._kinds, self._sieve = kinds, Sieve(list(kinds))
        self._whole: _Automaton | None = None

    def find(self, data: bytes, gaps: Gaps, found: _Found) -> Iterator[Span]:
        if self._whole is None:
            if len(found.starts) >= _WORTH_SIFTING and not (found.may_open and Kind.SECRET in self._kinds.values()):
                data = self._without(data, *map(gaps.places, found.view.places(found.starts, found.ends)))
            if 2 * len(possible := self._sieve.possible_in(data)) < len(self._kinds):
                return self._automaton(possible).find(data, gaps, found)
            self._whole = _Automaton(self._kinds)
        return self._whole.find(data, gaps, found)

    def _automaton(self, keys: Iterable[bytes]) -> _Automaton:
        return _Automaton({key: self._kinds[key] for key in keys})

    def _without(self, data: bytes, starts: Indices, ends: Indices) -> bytes:
        """A stretch that no value reaches out of has no bearing on what is found in the rest."""
        crossing = self._sieve.crossing(data, starts, ends)
        if len(crossing) > _FEW * len(self._kinds):
            return data
        _, firsts, lasts = self._automaton(crossing).matches(data)
        # A value that is not matched starts inside one that is.
        reached = np.append(0, lasts + max(map(len, crossing), default=0))
        apart = reached[firsts.searchsorted(ends)] <= starts
        return blanked(data, starts[apart], ends[apart])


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
            if (kind is secret or _NO_TWIN in key) and (
                is_long_enough(value) if kind is Kind.PERSON else len(value) >= _SHORTEST[kind]
            ):
                exact[_lower(value)] = kind
        self._words = _Sifted(words) if len(words) >= _WORTH_SIFTING else _Automaton(words)
        # Digits make too few runs of three to be sifted.
        self._numbers, self._exact_kinds = _Automaton(numbers), list(exact.values())
        self._exact = AhoCorasick(list(exact), MatchKind.LeftmostLongest, implementation=_HOW)
        self._unfoldable = not all(value.isascii() for value in exact)

    def find(self, searched: Searched, spans: Sequence[Span] = (), may_open: bool = True) -> Iterator[Span]:
        """Leaves out what lies within the `spans` found already, as most does. They are sorted and do not overlap.

        `may_open` says that some of them may be left readable.
        """
        view, text = searched.view, searched.text
        found = _Found(view, spans, may_open)
        if self._words:
            yield from self._words.find(*searched.words, found)
        if self._numbers:
            yield from self._numbers.find(*searched.digits, found)
        if self._unfoldable or (self._exact_kinds and len(view.lower) != len(text)):
            indexes, starts, ends = _columns(matches := self._exact.find_matches_as_indexes(_lower(text)))
            new = found.is_new(starts, ends, _are_secret(self._exact_kinds)[indexes])
            for index, start, end in compress(matches, new.tolist()):
                kind = self._exact_kinds[index]
                joined = any(_joins(each) for each in (text[start - 1 : start], text[end : end + 1]))
                if not joined or end - start >= _UNMISTAKABLE[kind]:
                    yield Span(start, end, kind)


def _columns(matches: Iterable[tuple[int, int, int]]) -> Indices:
    return np.fromiter(chain.from_iterable(matches), np.intp).reshape(-1, 3).T


def _are_secret(kinds: Sequence[Kind]) -> NDArray[np.bool_]:
    return np.fromiter(map(is_, kinds, repeat(Kind.SECRET)), bool, len(kinds))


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
