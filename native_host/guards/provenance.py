"""Where a text came from. Nothing here has a default: a caller must say."""

from dataclasses import dataclass
from typing import Literal

Exposure = Literal["private", "shop", "public", "typed"]
"""How much stays readable to a cloud model. It governs redaction only, never an action."""

Source = Literal["page", "selection", "paste", "file", "tool", "memory"]


@dataclass(frozen=True, slots=True)
class Typed:
    """Words that the user typed in the sidebar or chose to import: the only text that memory accepts."""

    text: str


@dataclass(frozen=True, slots=True)
class Outside:
    """Anything else. It reaches a model only inside a fence."""

    source: Source
    text: str
    exposure: Exposure
    title: str = ""
    url: str = ""
