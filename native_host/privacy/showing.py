"""Hidden values as the user is shown them: counted by kind, with only the first ones listed."""

from collections import Counter
from collections.abc import Collection, Iterable
from heapq import nsmallest
from typing import NamedTuple

from native_host.detect.spans import Kind
from native_host.privacy.exchange import Chip, Hidden, Tally
from native_host.privacy.passages import Passage
from native_host.privacy.spelling import handle_of

LISTED = 100
_LONGEST_SHOWN = 200


class Sighting(NamedTuple):
    """Where a value was first met. Masking and counting lines wait until it is listed."""

    marker: str
    kind: Kind
    value: str
    identity: str
    passage: Passage | None = None
    offset: int = 0

    @property
    def site(self) -> str:
        return self.passage.site if self.passage else ""

    def hidden(self) -> Hidden:
        where = self.passage.place(self.offset) if self.passage else ""
        return Hidden(self.marker, self.kind, mask(self.kind, self.value), where)

    def chip(self) -> Chip:
        hidden = self.hidden()
        value = hidden.masked if self.kind is Kind.SECRET else self.value[:_LONGEST_SHOWN]
        return Chip(self.marker, self.kind, hidden.masked, hidden.where, value, handle_of(self.identity))


def first_of(sightings: Iterable[Sighting]) -> list[Sighting]:
    return nsmallest(LISTED, sightings, key=lambda sighting: sighting.kind is not Kind.SECRET)


def tally(sightings: Collection[Sighting]) -> list[Tally]:
    return [Tally(kind, count) for kind, count in Counter(sighting.kind for sighting in sightings).items()]


def mask(kind: Kind, value: str) -> str:
    """Enough for its owner to recognise a value, and too little to use."""
    value = " ".join(value.split())
    if kind is Kind.SECRET:
        return f"{value[:3] if len(value) >= 16 else ''}••••••"
    if kind is Kind.EMAIL and "@" in value:
        name, _, domain = value.rpartition("@")
        return f"{name[: min(2, len(name) // 2)]}•••@{domain[:2]}•••"
    if kind in (Kind.PERSON, Kind.COMPANY, Kind.TERM):
        return " ".join(f"{word[0]}•••" for word in value.split(maxsplit=3)[:3])
    shown = min(4, len(value) // 4)
    return f"•••{value[len(value) - shown :]}"
