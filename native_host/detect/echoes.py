"""Spares a recogniser from judging the same surroundings over and over in text that repeats itself."""

from collections import deque
from collections.abc import Callable

from native_host.detect.spans import Span

_BEHIND, _REMEMBERED = 100, 4


class Echoes:
    def __init__(self, text: str | bytes, reach: int, judge: Callable[[int, int], Span | None]) -> None:
        """`judge` reads no further than `reach` from its place in the text, unless its span ends that far away."""
        self._text, self._reach, self._judge = text, reach, judge
        self._latest: deque[tuple[str | bytes, int, int, Span | None]] = deque(maxlen=_REMEMBERED)

    def verdict(self, at: int, start: int, end: int) -> Span | None:
        """`judge(start, end)`, whose span counts in the same text as the place `at` does."""
        if at < _BEHIND:
            return self._judge(start, end)
        around = self._text[at - _BEHIND : at + self._reach]
        for seen, length, there, span in self._latest:
            if length == end - start and seen == around:
                return span and Span(span.start + at - there, span.end + at - there, span.kind)
        span = self._judge(start, end)
        if not span or 2 * (span.end - at) <= self._reach:
            self._latest.appendleft((around, end - start, at, span))
        return span
