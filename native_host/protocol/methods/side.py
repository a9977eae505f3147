"""Small requests beside a conversation: its title, a suggestion and a summary."""

from msgspec import Struct

from native_host.protocol.catalog import Empty, Method, Params
from native_host.protocol.turns import ModelChoice


class SideChoices(Params):
    model: ModelChoice | None = None
    """By default the conversation's own. A local conversation never uses one in the cloud."""
    suggestions: bool = True


class SideAfter(Params):
    conversation: str


class SideNews(Struct):
    title: str | None
    """Null if it has not changed."""
    suggestion: str | None
    """Plain text for the message box. Sent, it is `borrowed`."""
    summarised: bool
    """Whether earlier turns were just replaced by a summary."""
    fullness: float
    """How much of the model's context the conversation takes, from 0 to 1."""


METHODS = [
    Method("side.get", Empty, SideChoices, "The user's choices for side requests."),
    Method("side.set", SideChoices, SideChoices, "Replaces them."),
    Method("side.after", SideAfter, SideNews, "Makes the side requests that are due after an answer. It never asks."),
]
