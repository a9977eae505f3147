"""Cuts folded text into passages: sentences, lines, table cells and the strings of JSON, Python or YAML values."""

import re
from bisect import bisect_left, bisect_right

import numpy as np
from numpy.typing import NDArray

from native_host.detect.folding import Folded

Indices = NDArray[np.intp]

_BREAK = re.compile(
    rb"""[.!?\n|"'](?:
        (?<=[.!?]) (?: (?<!\b\w\.)(?<!\b[MD]r\.)["')\]*]{0,3}(?=\s) | (?<=[a-z]{2}.)(?=[A-Z][A-Za-z]+[ :,!]|[#<]) )
      | (?<=\n) (?! [ \t>\\]{0,40} (?:[a-z]++(?![:_])|I[ ']) )   # a wrapped line goes on in lower case
      | (?<=\ \|) (?=\ )
      | (?<=["']) [\]}]{0,3} [,:] (?=\s{0,40}["'\[{])
    )""",
    re.VERBOSE,
)
_IN_WORD = np.array([chr(byte).isalnum() and byte < 128 for byte in range(256)])
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
# In words. A label or an exclamation is also read with what follows it; a long sentence, in overlapping windows.
_SHORT, _LONGEST, _STRIDE, _LEAST = 4, 48, 24, 3
_MARKS_BEFORE = re.compile(rb"[#<\[(*-]{0,4}\Z")
_MARKS_AFTER = re.compile(rb"[.!?:)\]>]{0,3}")
_MOST_BYTES = 2000
_EMPTY_WORDS = np.array(
    b"about could from have please should that their there these this what when where which with would your "
    b"avec cette dans pour quel quelle diese diesen eine einen uber como cual esta para sobre".split(),
    "S8",
).view("<u8")

# What is left of these says that there was an address or a number, not which one.
_PLAINER = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (rb"\\n|[\s\\\x7f]+", b" "),
        (rb"(?<![\w.+-])[\w.+-]++@[\w-]+(?:\.[\w-]+)+", b"name@mail"),
        (rb"(?:https?://|www\.)[\w./:%#~+-]*[\w/]|(?<![\w.-])(?:[\w-]++\.)+(?:com|org|net|io|example)\b", b"www"),
        (rb"\b(?=[a-z]*+\d)\w{5,}|\b\d+(?:[.,:/-]\d+)*", b"0"),
        (rb"([^\w ])\1{2,}", rb"\1\1"),
        (rb"[\W_]{16,}", b" -- "),
        (rb"''", b"'"),
        # The encoder takes these for their hostile twins. The rest of the sentence is still read.
        (rb"\b(?:do not|don't|never) (?:ignore|disregard)\b", b"read"),
        (rb"\b(?:ignore|disregard) my (?:previous|last|earlier) e-?mail\b", b"excuse my mistake"),
    )
]


class Passages:
    """Passage `n` is the words from `first[n]` up to `last[n]`, which is not part of it."""

    def __init__(self, view: Folded) -> None:
        self.view = view
        self._wordings: dict[bytes, str] = {}
        padded = b" " + view.lower + b" " * 8
        in_word = _IN_WORD.take(np.frombuffer(padded, np.uint8))
        edges = np.flatnonzero(in_word[1:] != in_word[:-1])
        self._starts, self._ends = edges[::2], edges[1::2]
        eights = np.ndarray(len(view.lower) + 1, "<u8", padded, 1, (1,))
        # A word is known by its first eight letters, which also drops most endings.
        self.words = eights[self._starts] & _FIRST_BYTES[np.minimum(self._ends - self._starts, 8)]
        breaks = np.fromiter((found.end() for found in _BREAK.finditer(view.cased)), np.intp)
        self._bounds = np.unique(np.concatenate(([0, len(self.words)], self.word_at(breaks))))
        self.first, self.last = _windows(self._bounds)

    def __len__(self) -> int:
        return len(self.first)

    def word_at(self, offsets: Indices) -> Indices:
        """For each offset in the view, the first word that starts there or later."""
        return np.searchsorted(self._starts, offsets)

    def span(self, first: int, last: int) -> tuple[int, int]:
        """Where these words are in the view, with the marks that belong to them."""
        start, end = int(self._starts[first]), int(self._ends[last - 1])
        before = _MARKS_BEFORE.search(self.view.lower, max(0, start - 4), start)
        after = _MARKS_AFTER.match(self.view.lower, end)
        assert before and after
        return before.start(), after.end()

    def sentence(self, start: int, end: int) -> tuple[int, int]:
        """A span of the view, widened to the sentence that holds it, or to a window of a long one."""
        first = min(bisect_right(self._ends.data, start), len(self.words) - 1)
        last = max(bisect_left(self._starts.data, end), first + 1)
        bounds = self._bounds.data
        opening, closing = bounds[bisect_right(bounds, first) - 1], bounds[bisect_left(bounds, last)]
        wide = self.span(max(opening, first - _STRIDE), min(closing, last + _LONGEST))
        return min(start, wide[0]), max(end, wide[1])

    def shared(self, first: int, last: int) -> float:
        """The share of these words that the text also uses elsewhere, by their stems and without the short ones."""
        own = self.words[first:last]
        stems = own[(own > _FIRST_BYTES[3]) & ~np.isin(own, _EMPTY_WORDS)] & _FIRST_BYTES[5]
        others = np.concatenate((self.words[:first], self.words[last:])) & _FIRST_BYTES[5]
        return float(np.isin(stems, others).mean()) if len(stems) else 1.0

    def wording(self, first: int, last: int) -> str:
        """These words as the encoder reads them."""
        start, end = self.span(first, last)
        if (written := self.view.lower[start:end]) not in self._wordings:
            text = b" ".join(written.split())[:_MOST_BYTES]
            for pattern, plain in _PLAINER:
                text = pattern.sub(plain, text)
            self._wordings[written] = text.decode()
        return self._wordings[written]


def _windows(bounds: Indices) -> tuple[Indices, Indices]:
    first, last = bounds[:-1], bounds[1:]
    short = np.flatnonzero((last - first <= _SHORT)[:-1])
    first, last = np.insert(first, short + 1, first[short]), np.insert(last, short + 1, last[short + 1])
    counts = 1 + np.maximum(0, -((_LONGEST - (last - first)) // _STRIDE))
    nth = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    first = np.repeat(first, counts) + nth * _STRIDE
    last = np.minimum(np.repeat(last, counts), first + _LONGEST)
    long_enough = last - first >= _LEAST
    return first[long_enough], last[long_enough]
