"""A conversation and its two transcripts: what was shown, and what was sent."""

import secrets
import time
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import Outside, Source
from native_host.language import later, say
from native_host.privacy.exchange import Exchange, Secrecy
from native_host.privacy.markers import Markers
from native_host.protocol.turns import ModelChoice, Turn

_TITLE_LENGTH = 80
_SOURCE_NAMES = {
    "page": later("Page"),
    "selection": later("Selection"),
    "paste": later("Paste"),
    "file": later("File"),
    "memory": later("Your memory"),
    "library": later("Library"),
    "tool": later("Result"),
    "result": later("Result"),
}


class Head(Struct, frozen=True):
    title: str
    space: str
    system: str
    """Fixed at the start, which keeps prompt caches and signed reasoning valid."""
    updated: float
    model: ModelChoice | None = None
    revision: int = 0
    """How often the conversation has been stored."""
    tools: tuple[str, ...] = ()
    """The names of the tools on offer, fixed at the start like the system prompt."""
    read_outside: bool = False
    """Whether it has ever held outside text, in a turn that was since edited away too."""
    titled_by: Literal["", "model", "user"] = ""


class Conversation(Struct, frozen=True):
    """Immutable: a turn builds the next state, and a failed turn leaves this one as it was."""

    id: str
    temporary: bool
    head: Head
    secrecy: Secrecy
    sources: tuple[Outside, ...] = ()
    exchanges: tuple[Exchange, ...] = ()
    """One for each turn, followed by one for each step in which that turn called tools."""
    turns: tuple[Turn, ...] = ()

    @classmethod
    def start(cls, space: str, system: str, temporary: bool) -> Self:
        return cls(new_id(), temporary, Head("", space, system, time.time()), Secrecy(Markers()))

    @property
    def starts(self) -> list[int]:
        """Where each turn begins among the exchanges."""
        return [index for index, exchange in enumerate(self.exchanges) if not exchange.is_step]

    @property
    def summarised(self) -> int:
        """How many exchanges the latest summary stands in for."""
        return max((count for count, each in enumerate(self.exchanges, 1) if each.summary), default=0)

    def exchange(self, index: int) -> Exchange:
        """The first exchange of a turn."""
        if not 0 <= index < len(starts := self.starts):
            raise SidekeepError(Fault.NOT_FOUND, say("That turn is no longer in the conversation. Open it again."))
        return self.exchanges[starts[index]]

    def before(self, index: int) -> Self:
        """Without this turn, the later ones, and the sources that only they read."""
        exchanges = self.exchanges[: next(iter(self.starts[index:]), None)]
        used = max((excerpt.source + 1 for exchange in exchanges for excerpt in exchange.excerpts), default=0)
        # A model's title must not keep words that the user edits away.
        head = replace(self.head, title="", titled_by="") if self.head.titled_by == "model" and not index else self.head
        return replace(self, head=head, sources=self.sources[:used], exchanges=exchanges, turns=self.turns[:index])


def new_id() -> str:
    return secrets.token_hex(8)


def source_title(source: Source, title: str) -> str:
    return title or say(_SOURCE_NAMES[source])


def title_for(text: str, sources: tuple[Outside, ...]) -> str:
    """The first message and, since many begin "Summarise", what it was about."""
    about = next((source.title for source in sources if source.title and source.source != "result"), "")
    title = " · ".join(filter(None, (" ".join(part[: 4 * _TITLE_LENGTH].split()) for part in (text, about))))
    return title if len(title) <= _TITLE_LENGTH else title[: _TITLE_LENGTH - 1].rstrip() + "…"
