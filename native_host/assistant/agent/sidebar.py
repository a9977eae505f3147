"""The sidebar page that started a run: it carries questions to the browser and to the user, and shows each step."""

import asyncio
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, Literal, Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from native_host.assistant.web_sites import own_sites
from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.protocol.methods.agent import Step, Stepped
from native_host.protocol.methods.browser import InPage, LookAt, OutlinedFrame, OutlineEntry, Sight, Trouble
from native_host.protocol.methods.core import RequestId
from native_host.vault.store import Vault

Reply = TypeVar("Reply")
Tier = Literal["address", "text", "selection", "controls", "cues", "screenshot"]
_BROWSER_SECONDS = 60
_LONGEST_NAME = 80
_QUOTES = str.maketrans('“”"«»', "'''‹›")


class Line(Protocol):
    def notify(self, method: str, params: object) -> None: ...

    async def ask(self, method: str, params: object) -> Any: ...


class NotDoneError(Exception):
    """Ends a step, and the run goes on."""

    def __init__(self, status: Literal["refused", "declined", "failed"], words: str, quoted: str = "") -> None:
        """`words` are ours and quote nothing. `quoted` reaches the model as outside text."""
        super().__init__(words)
        self.status, self.words, self.quoted = status, words, quoted

    @classmethod
    def of(cls, trouble: Trouble) -> "NotDoneError":
        return cls("refused" if trouble.kind == "refused" else "failed", "", trouble.message)


class Sidebar:
    def __init__(self, line: Line, request: RequestId, vault: Vault) -> None:
        self.request, self.line, self._vault = request, line, vault
        self.steps: list[Step] = []
        self._outlined: list[OutlineEntry] = []

    async def ask_user(self, method: str, params: object, shape: type[Reply]) -> Reply | None:
        """None for an error, or a reply of another shape."""
        try:
            return msgspec.convert(await self.line.ask(method, params), shape)
        except msgspec.ValidationError:
            return None

    async def ask_browser(self, method: str, params: object, shape: type[Reply]) -> Reply:
        if isinstance(params, InPage):
            # Without them the browser asks, and refuses with the reason.
            with suppress(SidekeepError):
                sites = await asyncio.to_thread(own_sites, self._vault)
                params = replace(params, own_chats=[site.host for site in sites])
        try:
            async with asyncio.timeout(_BROWSER_SECONDS):
                reply = await self.ask_user(f"browser.{method}", params, shape)
        except TimeoutError:
            reply = None
        if reply is None:
            raise SidekeepError(
                Fault.INTERNAL,
                say("The browser gave no usable reply to `{method}`. Start the task again.", method=method),
            )
        return reply

    async def look(self, tab: int, tier: Tier, origins: Sequence[str] = ()) -> Sight:
        """An outline comes without what the last one had, and is made whole here."""
        # If the reply is lost, so is the last outline.
        last, self._outlined = self._outlined, []
        sight = await self.ask_browser("look", LookAt(self.request, tab, tier, [*origins], bool(last)), Sight)
        outline = [_whole(frame, last) for frame in sight.outline]
        self._outlined = [entry for frame in outline for entry in frame.entries] if outline else last
        return replace(sight, outline=outline)

    def begin(self, verb: str, summary: str, site: str) -> None:
        self.steps.append(Step(len(self.steps), verb, summary, site, "running", "", []))
        self._show()

    def update(self, **changes: Any) -> None:
        """Changes the latest card."""
        if (step := replace(self.steps[-1], **changes)) != self.steps[-1]:
            self.steps[-1] = step
            self._show()

    def _show(self) -> None:
        self.line.notify("agent.step", Stepped(self.request, self.steps[-1]))


def _whole(frame: OutlinedFrame, last: list[OutlineEntry]) -> OutlinedFrame:
    entries: list[OutlineEntry] = []
    sent = iter(frame.entries)
    for repeat in frame.repeats:
        entries += islice(sent, repeat.at - len(entries))
        entries += last[repeat.start : repeat.start + repeat.count]
    return OutlinedFrame(frame.frames, [*entries, *sent])


def in_quotes(name: str) -> str:
    """A page's words inside a sentence of ours, which they can neither leave nor reorder."""
    name = " ".join(name.split())
    name = "".join(each for each in name.translate(_QUOTES) if unicodedata.category(each)[0] != "C")
    return say("“{name}”", name=name[:_LONGEST_NAME] + "…" * (len(name) > _LONGEST_NAME))
