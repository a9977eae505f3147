"""Where a text came from. Nothing here has a default: a caller must say."""

from dataclasses import dataclass
from typing import Literal

Exposure = Literal["private", "shop", "public", "typed"]
"""How much stays readable to a cloud model. It governs redaction only, never an action."""

Source = Literal["page", "selection", "paste", "file", "library", "tool", "memory", "result"]
"""A `result` is what a web search found."""


@dataclass(frozen=True, slots=True)
class Typed:
    """Words that the user typed in the sidebar or chose to import. Memory keeps them as the user's."""

    text: str


@dataclass(frozen=True, slots=True)
class AgentNote:
    """A note that the assistant wrote in a conversation without outside text. Memory keeps it as the agent's."""

    text: str


@dataclass(frozen=True, slots=True)
class Section:
    """A part of a file, such as a page or a sheet. It runs to the next one."""

    line: int
    """The line of the text on which it begins, from 0."""
    label: str = ""
    """Our own words, which quote nothing: "page 3", "sheet 2"."""
    unit: Literal["", "line", "row"] = ""
    """What its lines are called, if they are counted."""
    first: int = 1
    """The number of its first line."""
    name: str = ""
    """What the file calls it. Only the user is shown this."""


@dataclass(frozen=True, slots=True)
class Outside:
    """Anything else. It reaches a model only inside a fence."""

    source: Source
    text: str
    exposure: Exposure
    title: str = ""
    url: str = ""
    sections: tuple[Section, ...] = ()
    image: str = ""
    """A JPEG in base64, if the file is a picture."""
    notes: tuple[str, ...] = ()
    """What its reader has to tell the user, in our words."""
    values: tuple[tuple[int, int, str], ...] = ()
    """The start, end and kind of each value that was found in it while it was part of a longer text."""
    has_editor: bool = False
    """Its page has a rich-text editor, so some of the text may be the user's draft."""
