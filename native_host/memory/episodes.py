"""What memory stores."""

from typing import Literal

from msgspec import Struct

LONGEST = 32_000
"""Characters in one episode."""


class Episode(Struct, frozen=True):
    id: str
    """Random, so that it says nothing about the text."""
    text: str
    at: float
    """When it was said, in seconds since 1970."""
    provenance: Literal["user"]
    order: int
    """Rises with each episode stored, so that those of one moment keep their sequence."""


class Embedding(Struct, frozen=True):
    """An episode's vectors, stored under its id and apart from it: they can be made again, and the episode cannot."""

    model: str
    packed: bytes
