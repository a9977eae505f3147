"""Sending a message and following its answer."""

from typing import Literal

from msgspec import Struct

from native_host.detect.spans import Kind
from native_host.privacy.exchange import Chip, Tally
from native_host.protocol.answer import Node
from native_host.protocol.catalog import Method, Params
from native_host.protocol.methods.core import RequestId
from native_host.protocol.turns import Attachment, Exposed, ModelChoice, Turn, Warned


class Draft(Params):
    """A message that has not been sent yet."""

    text: str
    conversation: str | None = None
    attachments: list[Attachment] = []
    model: ModelChoice | None = None
    """By default the conversation's model, or else the default one."""
    borrowed: list[str] = []
    """The pieces of `text` that were pasted, dropped or suggested. They never write memory."""
    reveal: list[str] = []
    """Handles of chips. Once the message is sent, these values stay readable for the rest of the conversation."""


class ChatSend(Draft, kw_only=True):
    space: str
    collections: list[str] = []
    """In the space `library`, the collections to search. By default all."""
    web: bool = False
    """Lets the turn search the web, if an engine is set up and the question needs it."""
    reveal_kinds: list[Kind] = []
    """Reveals every value of these kinds that the conversation has hidden so far. `secret` is refused."""
    temporary: bool = False
    """Starts a conversation that is never stored, and neither reads nor writes memory. Private windows set it."""
    replace: int | None = None
    """For retry and edit: the index of the turn to replace, with all after it. Its attachments carry over."""


class ChatContinue(Params):
    conversation: str


class ChatReply(Struct):
    conversation: str
    answer: str
    """Markdown, as the user would copy it."""
    turn: Turn


class ChatStarted(Struct):
    request: RequestId
    conversation: str


class ChatDelta(Struct):
    request: RequestId
    keep: int
    """How many of the blocks shown so far stay as they are."""
    blocks: list[Node]
    """The blocks that follow them."""
    reasoning: str
    """Text to add to the folded reasoning."""


class Preview(Struct):
    destination: Literal["cloud", "local", "none"]
    hidden: list[Chip]
    """What a cloud model would not see: the first 100, credentials first. Empty for a local one."""
    warnings: list[Warned]
    wants_page: bool
    """The message speaks of "this page", and the conversation holds none."""
    hidden_counts: list[Tally] = []
    """All that would be hidden, by kind."""
    revealed: list[Chip] = []
    """What the draft's `reveal` leaves readable; `marker` is empty. Dropping its handle hides one again."""
    exposed: list[Exposed] = []
    """One for each attachment, in order."""
    unchecked: list[str] = []
    """As in a receipt. A preview asks no model, whatever the setting `flags`."""


class TurnRef(Params):
    conversation: str
    turn: int


class SentMessage(Struct):
    role: Literal["system", "user", "assistant", "tool"]
    text: str


class Sent(Struct):
    messages: list[SentMessage]


METHODS = [
    Method(
        "chat.send",
        ChatSend,
        ChatReply,
        "Runs a turn. It returns after memory is written; cancelled, it keeps its text.",
    ),
    Method(
        "chat.resume",
        ChatContinue,
        ChatReply,
        "Continues the last answer. The deltas and the turn replace that answer.",
    ),
    Method("chat.preview", Draft, Preview, "What would be hidden and flagged. It sends and stores nothing."),
    Method("chat.sent", TurnRef, Sent, "Exactly what the model saw for a turn."),
    Method("chat.started", ChatStarted, None, "The request has been cleared and is on its way.", from_host=True),
    Method("chat.delta", ChatDelta, None, "The streamed answer.", from_host=True),
]
