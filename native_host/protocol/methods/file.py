"""Files to attach. The host holds them in memory only, until it is locked or needs the room."""

from typing import Annotated

from msgspec import Meta, Struct

from native_host.documents.document import Format
from native_host.protocol.catalog import Empty, Method, Params
from native_host.protocol.methods.backup import PIECE_BYTES


class FileWrite(Params):
    data: Annotated[bytes, Meta(max_length=PIECE_BYTES)]
    """Base64 of up to 512 KiB."""
    size: Annotated[int, Meta(ge=0)]
    """Of the whole file, so that one that is too large is refused at its first piece."""
    file: str | None = None
    """None for the first piece."""
    offset: Annotated[int, Meta(ge=0)] = 0
    """How many bytes went before. Pieces go in order."""


class FileRef(Params):
    file: str


class FileRead(FileRef):
    name: str


class FileFetch(Params):
    url: str


class FileInfo(Struct):
    file: str
    """For an attachment of the kind `file`, and for `library.add`."""
    name: str
    format: Format
    extent: str
    """In our words: "300 pages", "3 sheets, 1,200 rows"."""
    notes: list[str]


METHODS = [
    Method("file.write", FileWrite, FileRef, "Takes one piece of a file."),
    Method("file.read", FileRead, FileInfo, "Parses an uploaded file in a child process, with progress."),
    Method("file.fetch", FileFetch, FileInfo, "Fetches a PDF from the public internet, without cookies, and reads it."),
    Method("file.discard", FileRef, Empty, "Drops a file that is no longer wanted."),
]
