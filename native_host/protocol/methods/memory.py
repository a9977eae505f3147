"""The user's own control over memory. These work whether or not chats use it."""

from typing import Annotated

from msgspec import Meta, Struct

from native_host.protocol.catalog import Empty, Method, Params


class ImportedEpisode(Params):
    text: str
    """Up to 32,000 characters. Credentials are masked."""
    at: str | None = None
    """An ISO 8601 date or time, in UTC unless it has an offset. By default, now."""


class MemoryImport(Params):
    episodes: list[ImportedEpisode]


class EpisodeIds(Struct):
    ids: list[str | None]
    """One for each episode. Identical text gets its twin's id; an empty or overlong text gets null."""


class MemorySearch(Params):
    query: str
    limit: Annotated[int, Meta(ge=0)] = 10


class EpisodeShown(Struct):
    id: str
    text: str
    at: float
    """Seconds since 1970."""
    provenance: str


class EpisodesFound(Struct):
    episodes: list[EpisodeShown]


class MemoryList(Params):
    offset: Annotated[int, Meta(ge=0)] = 0
    limit: Annotated[int, Meta(ge=1, le=200)] = 50


class EpisodePage(EpisodesFound):
    total: int
    more: bool


class EpisodeRef(Params):
    id: str


METHODS = [
    Method("memory.import", MemoryImport, EpisodeIds, "Stores the user's own texts, in order, with progress."),
    Method("memory.search", MemorySearch, EpisodesFound, "Best first, with no relevance cut-off. It changes nothing."),
    Method("memory.list", MemoryList, EpisodePage, "A page of the episodes, newest first."),
    Method("memory.forget", EpisodeRef, Empty, "Deletes an episode and its vectors, from the vault's free pages too."),
]
