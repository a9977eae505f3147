"""What a reader makes of a file."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from native_host.guards.provenance import Section

Format = Literal["pdf", "docx", "xlsx", "csv", "html", "email", "text", "image", "capture"]

Progress = Callable[[str, int, int], None]
"""Takes a label, how much is done and the total. It raises once the work is cancelled."""


class Document(Struct, frozen=True):
    format: Format
    text: str
    """Not cleaned yet. Lines end in a line feed alone, and a table has one line for each row."""
    sections: tuple[Section, ...] = ()
    """In order."""
    unseen: str = ""
    """Text that a person who opens the file does not see, a piece to a line. It is checked, and never sent."""
    image: str = ""
    """A JPEG in base64, without the original's metadata."""
    notes: tuple[str, ...] = ()
    """What the user should know, in our words: "Pages 4 and 9 are scans, and were not read."."""
