"""A turn as the user sees it: values restored, links filtered."""

from typing import Literal

from msgspec import Struct

from native_host.detect.spans import Reason
from native_host.errors import Fault
from native_host.guards.exposure import Signs
from native_host.guards.provenance import Exposure, Source
from native_host.privacy.exchange import Hidden, Tally
from native_host.protocol.answer import Node
from native_host.protocol.catalog import Params

Ending = Literal["done", "stopped", "length", "cut"]
"""Anything but `done` leaves a partial answer, which can be continued."""


class Attachment(Params):
    """Outside text that goes with a message."""

    kind: Literal["page", "selection", "paste", "file"]
    text: str = ""
    url: str = ""
    title: str = ""
    exposure: Exposure | None = None
    """Leave it out, and the host decides by the user's choice for the site, then by the signs; else `private`."""
    signs: Signs | None = None
    """What the capture observed on the page. A selection carries those of its page."""
    unseen: str = ""
    """Text of the page that a person cannot see, a piece to a line. It is checked, and never sent."""
    file: str = ""
    """For a `file`, which has no other field: its id from `file.read`."""


class Exposed(Struct):
    """The exposure that an attachment was given."""

    exposure: Exposure
    why: str
    """A sentence in our words."""
    site: str
    """For `privacy.set_exposure`; empty if it comes from no site."""


class ModelChoice(Params):
    provider: str
    model: str


class Read(Struct):
    """How much of an attachment the model was given."""

    source: Source
    title: str
    url: str
    words: int
    of_words: int
    exposed: Exposed | None = None


class Warned(Struct):
    """A flagged sentence."""

    words: str
    """All its reasons as one phrase, to follow "This text"."""
    quote: str
    """The sentence on one line, with tag characters spelt out; an ellipsis marks a cut."""
    where: str
    reasons: list[Reason] = []
    part: Literal["text", "title", "address", "unseen"] = "text"
    """Only `text` can be shown on the page. `unseen` text was not sent."""
    exact: str = ""
    """The quoted words just as the attachment has them, to search the page for."""
    attachment: int | None = None
    """Its place among the attachments of the message that brought it; null for the message itself and for a tool."""
    url: str = ""
    """The attachment's address, without its query."""
    more: int = 0
    """How many further passages of this part were flagged and are not listed. Only one of its warnings says."""


class EpisodeNote(Struct):
    id: str
    text: str


class SavedNote(EpisodeNote):
    write: str = ""
    """For `memory.undo`."""
    provenance: Literal["user", "agent"] = "user"
    """`agent` for a note that the assistant saved."""
    again: bool = False
    """It repeats an older episode, which is the one shown. Undoing it leaves that episode."""
    replaced: list[EpisodeNote] = []
    """The older episodes that it superseded."""


class Spoiled(Struct):
    """Why hiding seems to have spoiled an answer."""

    reason: Literal["cannot_see", "unknown_marker", "calculation"]
    words: str
    """The reason as a sentence."""
    markers: list[str]
    """The markers that the answer names, which are the likeliest to help."""


class Receipt(Struct):
    """What a turn read, hid, flagged, remembered and cost."""

    read: list[Read] = []
    hidden: list[Hidden] = []
    """The first 100, credentials first."""
    hidden_counts: list[Tally] = []
    """All of them, by kind."""
    spoiled: Spoiled | None = None
    """If set, offer Reveal and retry: pick from `privacy.hidden`, then `chat.send` with `replace` and `reveal`."""
    warnings: list[Warned] = []
    """For each part of each text the first 20, and then any that brings a new reason."""
    unchecked: list[str] = []
    """The texts whose check failed, such as "the page at example.org". Say "not checked"."""
    recalled: list[EpisodeNote] = []
    profile: list[EpisodeNote] = []
    """The lines of the profile, in the turn that carried it. One that the user wrote into it has no id."""
    saved: list[SavedNote] = []
    """Written to memory. Forgotten and undone episodes leave every receipt."""
    notes: list[str] = []
    """Anything else that the user should know, in our words."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    """In US dollars; null where the price is unknown."""
    fullness: float | None = None
    """How much of the model's context the conversation took, from 0 to 1."""
    searched: list[str] = []
    """The queries that went to the search engine, as they went."""


class Citation(Struct):
    """A passage that the model was given and that its answer cites."""

    number: int
    """What the answer's `span` of the style `citation` holds, as its one child."""
    title: str
    url: str
    place: str
    """Such as "page 280" or "sheet Orders, rows 12 to 30"; it may be empty."""
    text: str


class Problem(Struct):
    kind: Fault
    message: str


class Turn(Struct):
    index: int
    at: float
    """Seconds since 1970."""
    text: str
    """The user's message."""
    blocks: list[Node]
    answer: str
    """Markdown written from the filtered tree, for Copy."""
    reasoning: str
    ending: Ending
    problem: Problem | None
    """Why the answer was cut."""
    model: str | None
    """Null where no model is set up, and the answer quotes the attachments."""
    local: bool
    receipt: Receipt
    citations: list[Citation] = []
