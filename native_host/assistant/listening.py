"""Follows a model's stream, and shows it restored and filtered as it comes."""

import asyncio
from collections.abc import AsyncIterator, Callable

from native_host.assistant.answer.citations import open_citation
from native_host.assistant.answer.render import render
from native_host.assistant.answer.stream import AnswerStream
from native_host.assistant.citing import Citer
from native_host.assistant.remembering import without_notes
from native_host.assistant.sums.calculator import Calculator
from native_host.errors import Fault, SidekeepError
from native_host.guards.links import addresses_in
from native_host.guards.provenance import Source
from native_host.language import say
from native_host.privacy.gate import Gate
from native_host.privacy.markers import Markers, Restorer, unfinished
from native_host.protocol.answer import Node
from native_host.protocol.turns import Ending, Problem
from native_host.providers.events import Event, Finished, Reasoning, Text

Show = Callable[[int, list[Node], str], None]
"""Takes how many blocks stay, the blocks after them, and more reasoning."""

_FRAME_SECONDS = 0.03


class ReadAddresses:
    """The addresses that the user typed or that were in what was read, gathered when an answer first has a link."""

    def __init__(self, gate: Gate, ignored: Source | None = None) -> None:
        self._gate, self._ignored = gate, ignored
        self._addresses: set[str] = set()
        self._exchanges = self._sources = 0

    def __contains__(self, address: object) -> bool:
        # A tool may have read more since the last link.
        exchanges, sources = self._gate.exchanges[self._exchanges :], self._gate.sources[self._sources :]
        self._exchanges, self._sources = self._exchanges + len(exchanges), self._sources + len(sources)
        sources = [source for source in sources if source.source != self._ignored]
        texts = [exchange.text for exchange in exchanges]
        texts += [text for source in sources for text in (source.url, source.title, without_notes(source))]
        self._addresses.update(*map(addresses_in, texts))
        return address in self._addresses


class Listener:
    def __init__(self, gate: Gate, markers: Markers, so_far: str, show: Show, citer: Citer) -> None:
        self.ending: Ending = "cut"
        self.problem: Problem | None = None
        self.broken: set[str] = set()
        """The addresses that were broken up, less those from before the answer was continued."""
        self._show = show
        self.citer = citer
        self.calculator = Calculator(markers)
        self._markers, self._allowed, self._so_far = markers, ReadAddresses(gate), so_far
        self._answer = AnswerStream(markers.restore_to_show, self._allowed, self._unfinished, self.calculator)
        self._answer.feed(so_far)
        self._restorer = Restorer(markers)
        self._text: list[str] = []
        self._reasoning: list[str] = []
        self._text_shown = self._reasoning_shown = self._blocks_shown = 0
        self._news = asyncio.Event()
        self._ended = False
        self._painter: asyncio.Task[None] | None = None

    @property
    def text(self) -> str:
        """As the model wrote it, markers and all."""
        return "".join(self._text)

    @property
    def reasoning(self) -> str:
        return "".join(self._reasoning)

    async def follow(self, events: AsyncIterator[Event]) -> None:
        """A failure or Stop is raised only while there is nothing to keep."""
        self._painter = asyncio.create_task(self._paint())
        try:
            async for event in events:
                self._hear(event)
        except asyncio.CancelledError:
            if not self._text and not self._reasoning:
                raise
            self.ending = "stopped"
        except SidekeepError as error:
            if not self._text:
                raise
            self.problem = Problem(error.kind, error.message)
        finally:
            self._ended = True
            self._news.set()

    async def blocks(self) -> list[Node]:
        """The whole answer, once the stream has ended."""
        if self._painter:
            await self._painter
        self._reasoning.append(self._restorer.finish())
        self._answer.feed("".join(self._text[self._text_shown :]))
        return await asyncio.to_thread(self._finish)

    def _finish(self) -> list[Node]:
        blocks = self.citer.cite(self._answer.finish(self.broken))
        earlier: set[str] = set()
        render(self._so_far, self._markers.restore_to_show, self._allowed, Calculator(self._markers), earlier)
        self.broken -= earlier
        return blocks

    def _flush(self) -> tuple[int, list[Node]] | None:
        update = self._answer.flush()
        return update and (update[0], self.citer.cite(update[1]))

    def _unfinished(self, text: str) -> int:
        held = unfinished(text)
        return held + open_citation(text[: len(text) - held]) if self.citer.active else held

    def _hear(self, event: Event) -> None:
        match event:
            case Text(text):
                self._text.append(text)
            case Reasoning(text):
                self._reasoning.append(self._restorer.feed(text))
            case Finished(ending="refused"):
                raise SidekeepError(
                    Fault.REFUSED, say("The model declined to answer. Reword it, or pick another model.")
                )
            case Finished(ending="done") if not self.text.strip():
                self._text.clear()
                raise SidekeepError(Fault.PROVIDER_FAILED, say("The model sent an empty answer. Try again."))
            case Finished(ending=ending):
                self.ending = "length" if ending == "length" else "done"
        self._news.set()

    async def _paint(self) -> None:
        """Parses in a worker, at most once a frame, so that neither a flood nor a long block stalls the loop."""
        while await self._news.wait() and not self._ended:
            self._news.clear()
            text, self._text_shown = "".join(self._text[self._text_shown :]), len(self._text)
            reasoning, self._reasoning_shown = "".join(self._reasoning[self._reasoning_shown :]), len(self._reasoning)
            self._answer.feed(text)
            update = await asyncio.to_thread(self._flush)
            if update or reasoning:
                keep, blocks = update or (self._blocks_shown, [])
                self._blocks_shown = keep + len(blocks)
                self._show(keep, blocks, reasoning)
            await asyncio.sleep(0 if self._ended else _FRAME_SECONDS)
