"""One turn as the gate sees it: what went in, and how that was sent."""

from typing import Literal

from msgspec import Struct

from native_host.detect.spans import Kind, Reason
from native_host.guards.provenance import Outside
from native_host.privacy.markers import Markers
from native_host.privacy.transcript import Message, ToolCall

LOCAL = "local"
"""The basis of a wording in which nothing is hidden."""


class Hidden(Struct):
    """A value that a marker stands for."""

    marker: str
    kind: Kind
    masked: str
    where: str


class Chip(Hidden):
    """The same for the user's own sidebar, which may show the value."""

    value: str
    """Cut to 200 characters. A credential stays masked."""
    handle: str
    """For `reveal`. It stands for every spelling of the value."""


class Tally(Struct):
    """How many different values of one kind."""

    kind: Kind
    count: int


class Secrecy(Struct):
    """What a conversation has hidden, and what the user has agreed to."""

    markers: Markers
    settled: set[str] = set()
    """The identities of the values that need no further question."""
    always: bool = False
    unsent: dict[str, Kind] = {}
    """Values that have no marker yet, such as those in text that was left out. They are hidden if they turn up."""
    revealed: set[str] = set()
    """The handles of the values that the user lets a cloud model read."""
    pictures: set[str] = set()
    """A digest for each attached picture and each model that may see it. `always` does not reach these."""

    def copy(self) -> "Secrecy":
        return Secrecy(
            self.markers.copy(), set(self.settled), self.always, dict(self.unsent), set(self.revealed),
            set(self.pictures),
        )  # fmt: skip


class Excerpt(Struct, frozen=True):
    """The part of an outside text that a model is given."""

    source: int
    """Its place among the conversation's sources. Detection reads the whole, so that a cut loses no cue."""
    ranges: tuple[tuple[int, int], ...]
    reasons: tuple[Reason, ...]
    call: str = ""
    """The id of the tool call that it is the result of."""
    failed_check: Literal["patterns", "model"] | None = None
    """The check for instructions that could not be made."""
    preface: str = ""
    """Our own words about a result, which stand before its fence and are not redacted: they quote nothing."""
    image: str = ""
    """A JPEG in base64 of the source. Nothing in it can be hidden."""

    def pieces(self, outside: Outside) -> list[str]:
        return [outside.text[start:end] for start, end in self.ranges]

    def is_whole(self, outside: Outside) -> bool:
        return self.ranges == ((0, len(outside.text)),)


class Wording(Struct, frozen=True):
    """The messages of one turn, as sent."""

    fenced: tuple[Message, ...]
    dialogue: tuple[Message, ...]

    @property
    def said(self) -> str:
        return "".join(message.text for message in self.dialogue if message.role == "assistant")


class Window(Struct, frozen=True):
    """What still fits in the model's context: the dialogue from one turn on, and the outside text from another."""

    dialogue_from: int = 0
    fenced_from: int = 0
    summarised: int = 0
    """How many exchanges a summary stands in for. The last of them holds it."""


class Summary(Struct, frozen=True):
    """A model's account of a conversation so far. It is outside text, but no source: nothing in it counts as read."""

    nonce: str
    text: str
    """Cleaned, with its values restored."""
    said: str
    """With its markers, if it was made from a cloud model's wording. Otherwise empty, and the text is private."""
    reasons: tuple[Reason, ...]
    failed_check: bool
    sent: dict[str, tuple[Message, ...]] = {}
    """For each basis, the user's first message and the fenced summary."""


class Exchange(Struct, frozen=True):
    nonce: str
    excerpts: tuple[Excerpt, ...]
    text: str
    """The user's message, cleaned."""
    borrowed: tuple[str, ...]
    """The pieces of it that the user did not type."""
    window: Window
    answer: str = ""
    """With its values restored, for when the turn has to be worded anew."""
    basis: str = ""
    """The key in `sent` of the wording that this turn's own answer was given."""
    sent: dict[str, Wording] = {}
    """One wording for each basis that the conversation has run on. None is changed once it has been sent."""
    calls: tuple[ToolCall, ...] = ()
    """The answer's tool calls, with their values restored."""
    summary: Summary | None = None
    """Of this exchange and all before it. Editing any of them thus takes it away."""

    @property
    def is_step(self) -> bool:
        """Whether it carries the results of tool calls, and so goes on with the turn before it."""
        return not self.text and any(each.call for each in self.excerpts)

    @property
    def went_to_cloud(self) -> bool:
        return self.basis not in ("", LOCAL)
