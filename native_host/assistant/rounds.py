"""The tool loop: asks a model, runs the tools that it calls, and asks again until it has answered."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import aclosing
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from native_host.assistant.screening import Screening
from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import Source
from native_host.privacy.arguments import restore_arguments
from native_host.privacy.cleared import Cleared
from native_host.privacy.gate import Ask, Gate
from native_host.privacy.markers import Markers
from native_host.privacy.transcript import Destination, Message, Tool, ToolCall
from native_host.providers.events import Event, Finished, Text, Usage
from native_host.providers.failures import Refusal
from native_host.providers.model import Model

BETWEEN_STEPS = "\n\n"
_NAMES_THE_TOOLS = re.compile(r"tool|function", re.IGNORECASE)
_toolless: set[Destination] = set()
"""The models that refused a request with tools and then took it without."""


class Toolbox(Protocol):
    tools: Sequence[Tool]
    source: Source
    """The provenance of its results."""
    rounds: int
    """How often in one turn the model may call tools."""

    def run(self, name: str, arguments: str) -> str:
        """It gets JSON with the values restored, and any name at all. The model is told of a `SidekeepError`."""


class Asking:
    """One model behind one gate, with tools on offer: clears each request, and streams its reply."""

    def __init__(
        self, model: Model, gate: Gate, system: str, ask: Ask, tools: Sequence[Tool], screening: Screening
    ) -> None:
        self.usages: list[Usage] = []
        self.markers = Markers() if model.destination.local else gate.secrecy.markers
        self.plain = model.destination in _toolless
        """Whether the model has turned out to take no tools."""
        self._model, self._gate, self._system, self._ask, self._tools = model, gate, system, ask, tools
        self._screening = screening

    async def clear(self) -> Cleared:
        """A model checks new text only once it is cleared, so that nothing leaves before the user has agreed."""
        gate, tools = self._gate, self._tools
        clear = partial(gate.clear, self._model.destination, self._system, self._ask, tools, plain=self.plain)
        is_new = not gate.exchanges[-1].basis
        cleared = await clear()
        return await clear() if is_new and await self._screening.review(gate) else cleared

    async def step(self, request: Cleared) -> AsyncGenerator[Event]:
        """Servers word their refusal of tools in many ways, so any bad request is tried once without them."""
        began = False
        try:
            async with aclosing(self._model.stream(request)) as events:
                async for event in events:
                    began = True
                    yield event
            return
        except Refusal as error:
            refused = error.kind in (Fault.PROVIDER_FAILED, Fault.UNKNOWN_MODEL)
            if (
                began
                or not request.tools
                or not refused
                or not (error.bad_request or _NAMES_THE_TOOLS.search(error.said))
            ):
                raise
        self.plain = True
        async with aclosing(self._model.stream(await self.clear())) as events:
            async for event in events:
                _toolless.add(self._model.destination)
                yield event


class Rounds(Asking):
    """The requests of one turn as one stream, in which only the last `Finished` shows."""

    def __init__(self, model: Model, gate: Gate, system: str, ask: Ask, toolbox: Toolbox, screening: Screening) -> None:
        super().__init__(model, gate, system, ask, toolbox.tools, screening)
        self._toolbox = toolbox
        self._text: list[str] = []
        self._whole: Message | None = None

    def close(self) -> None:
        """Records the last step's reply, as far as it came. Stop may have come before that step was even sent."""
        gate = self._gate
        if not gate.exchanges[-1].basis:
            gate.redact()
            gate.exchanges[-1] = replace(gate.exchanges[-1], basis=gate.basis)
        gate.record(self._whole or Message("assistant", "".join(self._text)))

    async def events(self, request: Cleared) -> AsyncIterator[Event]:
        left, spoke = self._toolbox.rounds, False
        while True:
            finished = None
            async for event in self.step(request):
                if isinstance(event, Finished):
                    finished = event
                    continue
                if isinstance(event, Text):
                    if spoke and not self._text:
                        yield Text(BETWEEN_STEPS)
                    self._text.append(event.text)
                yield event
            if finished is None:
                return
            self.usages += [finished.usage] if finished.usage else []
            message = finished.message
            if not message.tool_calls or not left:
                # A call without its result would make every later request invalid.
                self._whole = Message("assistant", message.text) if message.tool_calls else message
                yield finished
                return
            results = [(call.id, await asyncio.to_thread(self._result, call)) for call in message.tool_calls]
            self._gate.record(message)
            await asyncio.to_thread(self._screening.add_results, self._gate, self._toolbox.source, results)
            left, spoke, self._text = left - 1, spoke or bool(self._text), []
            request = await self.clear()

    def _result(self, call: ToolCall) -> str:
        try:
            return self._toolbox.run(call.name, restore_arguments(call.arguments, self.markers))
        except SidekeepError as error:
            return error.message
