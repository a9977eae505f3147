"""What memory stores."""

from typing import Literal

from msgspec import Struct

LONGEST = 32_000
"""Characters in one episode."""

Provenance = Literal["user", "agent"]


class Episode(Struct, frozen=True):
    id: str
    """Random, so that it says nothing about the text."""
    text: str
    at: float
    """When it was said, in seconds since 1970."""
    provenance: Provenance
    order: int
    """Its position in the index. It rises with each episode stored, so those of one moment keep their sequence."""
    salience: float = 1.0
    """1 for something said once. Higher ranks a little higher."""
    pinned: bool = False
    superseded_by: str | None = None
    """The episode that replaced this one."""
    topic: str | None = None
    """A short key, shared by the episodes that may replace one another."""
