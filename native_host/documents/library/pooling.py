"""The values of all shared items together. A client reads them all, so what is hidden in one is hidden in each."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from native_host.detect.spans import Kind
from native_host.guards.provenance import Outside
from native_host.privacy.known import NAMES, Known, Rules
from native_host.privacy.mentions import Mentions, Searched

_READABLE_IN_PUBLIC = NAMES | {Kind.AMOUNT}


class Pool:
    def __init__(self, values: Iterable[Mapping[str, Kind]], rules: Rules) -> None:
        """`values` is read when it is first needed."""
        self._values, self._rules = values, rules

    @cached_property
    def _mentions(self) -> Mentions:
        known = Known(self._rules)
        for some in self._values:
            # A bare figure of one item is a year or a count in the next.
            known.learn({each: kind for each, kind in some.items() if kind is not Kind.AMOUNT or not each.isdigit()})
        return known.mentions()

    def found_in(self, outside: Outside) -> dict[str, Kind]:
        """As they are spelled there."""
        readable = _READABLE_IN_PUBLIC if outside.exposure == "public" else ()
        return {
            text[span.start : span.end]: span.kind
            for text in (outside.title, outside.url, outside.text)
            for span in self._mentions.find(Searched(text))
            if span.kind not in readable
        }
