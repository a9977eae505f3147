"""The history."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from native_host.protocol.catalog import Empty, Method, Params
from native_host.protocol.turns import ModelChoice, Turn


class ConversationList(Params):
    query: str = ""
    """Words that must all be in the title, the messages or the answers."""
    before: float | None = None
    """The `updated` of the last entry of the previous page."""
    limit: Annotated[int, Meta(ge=1, le=200)] = 30


class ConversationEntry(Struct):
    id: str
    title: str
    updated: float
    excerpt: str
    """Where the query matched."""
    space: str = "chat"
    """The space of its latest turn."""


class Conversations(Struct):
    conversations: list[ConversationEntry]
    more: bool


class ConversationRef(Params):
    id: str


class ConversationShown(Struct):
    id: str
    title: str
    space: str
    temporary: bool
    model: ModelChoice | None
    turns: list[Turn]
    running: bool
    """An answer is still on its way; `conversation.wait` returns when it has ended."""


class ConversationRename(ConversationRef):
    title: Annotated[str, Meta(min_length=1, max_length=200)]


class ConversationExport(ConversationRef):
    format: Literal["markdown", "json"] = "markdown"


class Exported(Struct):
    filename: str
    text: str


METHODS = [
    Method("conversation.list", ConversationList, Conversations, "A page of the history, newest first."),
    Method("conversation.get", ConversationRef, ConversationShown, "A conversation as the user sees it."),
    Method("conversation.wait", ConversationRef, ConversationShown, "The same, once its running turn has ended."),
    Method("conversation.rename", ConversationRename, Empty, "Changes the title."),
    Method("conversation.delete", ConversationRef, Empty, "Deletes a conversation and its markers."),
    Method("conversation.export", ConversationExport, Exported, "A conversation as a file, from the filtered answers."),
]
