"""Named collections of files, pages and notes."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from native_host.protocol.catalog import Empty, Method, Params
from native_host.protocol.turns import Attachment


class Collection(Struct):
    id: str
    name: str
    items: int
    shared: bool
    """Whether `sidekeep mcp` serves it."""


class Collections(Struct):
    collections: list[Collection]


class McpServer(Struct):
    command: str
    """A full path: a desktop program has none of the shell's PATH."""
    args: list[str]
    env: dict[str, str]
    install_command: str | None
    """What adds the `mcp` extra, without which the server does not start. None if it is there."""


class CollectionCreate(Params):
    name: str


class CollectionRef(Params):
    collection: str


class CollectionChange(CollectionRef):
    name: str | None = None
    shared: bool | None = None


class LibraryItem(Struct):
    id: str
    kind: Literal["file", "page", "note"]
    title: str
    url: str
    words: int
    updated: float
    """Seconds since 1970."""


class LibraryItems(Struct):
    items: list[LibraryItem]


class LibraryAdd(CollectionRef):
    attachment: Attachment
    """A `file`, a `page`, or a `selection` or `paste`, which becomes a note."""
    replace: str | None = None
    """The item that this refreshes. A page with the same address is refreshed without it."""


class ItemRef(Params):
    item: str


class ItemText(Struct):
    item: LibraryItem
    text: str


class LibrarySearch(Params):
    query: str
    collections: list[str] = []
    """By default all."""
    limit: Annotated[int, Meta(ge=1, le=100)] = 10


class LibraryPassage(Struct):
    item: str
    title: str
    url: str
    place: str
    text: str


class LibraryPassages(Struct):
    passages: list[LibraryPassage]


METHODS = [
    Method("library.list", Empty, Collections, "The collections, by name."),
    Method("library.create", CollectionCreate, Collection, "Makes a collection, which is not shared."),
    Method("library.change", CollectionChange, Collection, "Renames a collection, or shares it or stops."),
    Method("library.delete", CollectionRef, Empty, "Deletes a collection and all that it holds."),
    Method("library.items", CollectionRef, LibraryItems, "What a collection holds, newest first."),
    Method("library.add", LibraryAdd, LibraryItem, "Adds or refreshes an item, with progress."),
    Method("library.get", ItemRef, ItemText, "An item's text."),
    Method("library.remove", ItemRef, Empty, "Deletes an item."),
    Method("library.search", LibrarySearch, LibraryPassages, "The passages that match best, best first."),
    Method("library.server", Empty, McpServer, "How an MCP client starts `sidekeep mcp`."),
]
