"""The user's own control over memory. These work whether or not chats use it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from native_host.protocol.catalog import Empty, Method, Params
from native_host.protocol.methods.conversation import ConversationEntry, Exported


class ImportedEpisode(Params):
    text: str
    """Up to 32,000 characters. Credentials are masked."""
    at: str | None = None
    """An ISO 8601 date or time, in UTC unless it has an offset. By default, now."""


class MemoryImport(Params):
    episodes: list[ImportedEpisode]
    """The user's own texts, in the order in which they were said."""


class EpisodeIds(Struct):
    ids: list[str | None]
    """One for each episode. Identical text gets its twin's id; an empty or overlong text gets null."""


class MemorySearch(Params):
    query: str
    """Words or a question."""
    limit: Annotated[int, Meta(ge=0)] = 10
    """The most episodes to return."""


class EpisodeShown(Struct):
    id: str
    """Random. An edit keeps it."""
    text: str
    """As it was said."""
    at: float
    """When it was said, in seconds since 1970."""
    provenance: Literal["user", "agent"]
    """`user` for the user's own words, `agent` for a note that the assistant saved."""
    pinned: bool = False
    """A pinned episode leads the profile, and no newer statement supersedes it."""
    times: int = 1
    """How often it has been said."""
    superseded_by: str | None = None
    """The id of the newer episode that replaced it. It stays as history."""


class EpisodesFound(Struct):
    episodes: list[EpisodeShown]
    """Best first in a search, newest first in a list."""


class MemoryList(Params):
    offset: Annotated[int, Meta(ge=0)] = 0
    """How many to skip."""
    limit: Annotated[int, Meta(ge=1, le=200)] = 50
    """The size of the page."""
    only: Literal["all", "pinned", "agent", "superseded"] = "all"
    """Which episodes to list."""


class EpisodePage(EpisodesFound):
    total: int
    """How many there are on all pages."""
    more: bool
    """Whether another page follows."""


class EpisodeRef(Params):
    id: str
    """The episode."""


class MemoryAdd(Params):
    text: str
    """Up to 32,000 characters, kept as they are. A credential is refused."""


class EpisodeAdded(Struct):
    episode: EpisodeShown
    """The new episode, or the older twin that was said again."""
    write: str
    """For `memory.undo`."""
    superseded: list[EpisodeShown]
    """The older episodes that it replaced."""


class MemoryEdit(EpisodeRef):
    text: str
    """The new text. The old one is wiped as if forgotten. A credential is refused."""


class MemoryPin(EpisodeRef):
    pinned: bool
    """False unpins it."""


class Forgotten(Struct):
    episodes: int
    """How many were deleted; 0 if another browser was first."""
    conversations: list[ConversationEntry]
    """Those that still hold the text, newest first. Offer `conversation.delete` for them."""


class MemoryUndo(Params):
    write: str
    """From a receipt's `saved`, or from `memory.add`. Undoing twice is no fault."""


class ProfileShown(Struct):
    text: str
    """What a new conversation starts with, one statement a line. It may be empty."""
    edited: bool
    """The user has changed it. Their lines stay, lines that they removed stay away, and new episodes still join."""
    limit: int
    """The most characters that `memory.set_profile` takes."""


class ProfileChange(Params):
    text: str | None
    """The whole profile, one statement a line. Null drops the user's changes. A credential is refused."""


class MemoryFile(Params):
    text: str
    """The content of a file from `memory.export`."""


class ImportPreview(Struct):
    new_user: int
    """How many episodes in the user's own words would be added."""
    new_agent: int
    """How many of the assistant's notes would be added."""
    known: int
    """How many are held already, and stay as they are."""
    refused: int
    """How many are empty, overlong or of another provenance, and are left out."""
    masked: int
    """How many of the new ones have a credential masked."""
    episodes: list[EpisodeShown]
    """The first 200 new ones, as they would be stored. Their ids mean nothing."""
    profile: list[str]
    """The lines that would be added to the profile."""
    token: str
    """For `memory.import_file`. It holds for this file, while this host runs."""


class MemoryFileImport(MemoryFile):
    token: str
    """From `memory.preview_file`: nothing is imported that was not previewed."""


class FileImported(Struct):
    added: int
    """How many episodes are new."""


METHODS = [
    Method("memory.import", MemoryImport, EpisodeIds, "Stores the user's own texts, in order, with progress."),
    Method("memory.search", MemorySearch, EpisodesFound, "Best first, with no relevance cut-off. It changes nothing."),
    Method("memory.list", MemoryList, EpisodePage, "A page of the episodes, newest first."),
    Method("memory.add", MemoryAdd, EpisodeAdded, "Stores one statement, which may repeat or supersede another."),
    Method("memory.edit", MemoryEdit, EpisodeShown, "Changes an episode's text."),
    Method("memory.pin", MemoryPin, EpisodeShown, "Pins or unpins an episode."),
    Method("memory.forget", EpisodeRef, Forgotten, "Deletes an episode from indexes, profile and free pages too."),
    Method("memory.forget_all", Empty, Forgotten, "Deletes every episode, and the profile."),
    Method("memory.undo", MemoryUndo, Empty, "Takes back one write and its superseding. An older twin stays."),
    Method("memory.profile", Empty, ProfileShown, "The profile, as a new conversation would get it."),
    Method("memory.set_profile", ProfileChange, ProfileShown, "Edits the profile, for conversations begun later."),
    Method("memory.export", Empty, Exported, "Every episode and the profile's edits as plain, unsealed JSON."),
    Method("memory.preview_file", MemoryFile, ImportPreview, "What importing an export would add. It stores nothing."),
    Method("memory.import_file", MemoryFileImport, FileImported, "Imports a previewed export, keeping provenance."),
]
