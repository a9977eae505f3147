"""Handing a page to a web chat by way of the clipboard, and restoring the markers in its reply."""

from msgspec import Struct

from native_host.privacy.exchange import Hidden, Tally
from native_host.protocol.answer import Node
from native_host.protocol.catalog import Empty, Method, Params
from native_host.protocol.turns import Attachment, Exposed, Warned


class HandoverCopy(Params):
    attachment: Attachment
    temporary: bool = False
    """For a private window: the values are kept only until the host ends or locks."""


class PageCopy(Struct):
    text: str
    """For the clipboard: our preamble, then the page, fenced and redacted."""
    words: int
    hidden: list[Hidden]
    """The first 100, credentials first."""
    hidden_counts: list[Tally]
    warnings: list[Warned]
    exposed: Exposed | None
    unchecked: list[str] = []
    """As in a receipt."""


class HandoverRestore(Params):
    text: str
    """The reply, as pasted."""


class RestoredReply(Struct):
    blocks: list[Node]
    answer: str
    """Markdown written from the filtered tree, for Copy."""
    restored: int
    """How many different markers had a value."""
    unknown: int
    """How many had none: invented, forgotten or expired."""


class KeptValues(Struct):
    values: int
    days: int
    """How long the values of a copy are kept."""


METHODS = [
    Method("handover.copy", HandoverCopy, PageCopy, "Words a page as for a cloud model, and keeps its markers."),
    Method("handover.restore", HandoverRestore, RestoredReply, "Restores and filters a reply. It stores nothing."),
    Method("handover.status", Empty, KeptValues, "How many values are kept for replies."),
    Method("handover.forget", Empty, KeptValues, "Deletes them. Their markers are never given out again."),
]
