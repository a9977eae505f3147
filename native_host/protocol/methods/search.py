"""The user's search engine."""

from typing import Literal

from msgspec import Struct

from native_host.protocol.catalog import Empty, Method, Params

Engine = Literal["searxng", "brave"]


class SearchSetup(Params):
    engine: Engine
    url: str = ""
    """For Brave, its own address by default."""
    key: str | None = None
    """Null keeps the stored one, if the address is the same."""


class SearchInfo(Struct):
    engine: Engine | None
    """Null while web search is off."""
    url: str
    has_key: bool


METHODS = [
    Method("search.get", Empty, SearchInfo, "The engine that is set up, if any."),
    Method("search.set", SearchSetup, SearchInfo, "Tries an engine with a fixed query, and keeps it if it answers."),
    Method("search.remove", Empty, SearchInfo, "Switches web search off, and deletes the key."),
]
