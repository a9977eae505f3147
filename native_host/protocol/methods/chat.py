"""Sending a message and following its answer."""

from typing import Literal

from msgspec import Struct

from native_host.privacy.exchange import Hidden
from native_host.protocol.answer import Node
from native_host.protocol.catalog import Method, Params
from native_host.protocol.methods.core import RequestId
from native_host.protocol.turns import Attachment, ModelChoice, Turn, Warned


class Draft(Params):
    """A message that has not been sent yet."""

    text: str
    conversation: str | None = None
    attachments: list[Attachment] = []
    model: ModelChoice | None = None
    """By default the conversation's model, or else the default one."""


class ChatSend(Draft, kw_only=True):
    space: str
    borrowed: list[str] = []
    """The pieces of `text` that were pasted, dropped or suggested. They never write memory."""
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
    hidden: list[Hidden]
    """What a cloud model would not see. Empty for a local one."""
    warnings: list[Warned]
    wants_page: bool
    """The message speaks of "this page", and the conversation holds none."""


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
