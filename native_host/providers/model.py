"""One model of one provider, ready to be asked."""

import asyncio
import contextlib
import math
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing

from msgspec.structs import replace

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.net.http import Dropped, Rejection
from native_host.net.metering import Bill, Used, calling_for
from native_host.privacy.cleared import Cleared
from native_host.privacy.transcript import Destination
from native_host.providers.adapter import Adapter
from native_host.providers.anthropic import Anthropic
from native_host.providers.events import Event, Finished, Usage
from native_host.providers.failures import Failure
from native_host.providers.ollama import Ollama
from native_host.providers.openai import OpenAi
from native_host.providers.presets import OLLAMA, Quirks, preset_at
from native_host.providers.prices import list_price, listed_window
from native_host.providers.provider import Connection, Provider
from native_host.providers.survey import OLLAMA_CONTEXT, Offer, is_local, ollama_details, survey

ADAPTERS: dict[str, type[Adapter]] = {adapter.api: adapter for adapter in (OpenAi, Anthropic, Ollama)}
RETRIES = 2
_NEARBY_CONTEXT, _REMOTE_CONTEXT = 32_768, 128_000
# A server nearby is restarted with other settings now and then; a cloud model's window stays.
_NEARBY_SECONDS, _REMOTE_SECONDS = 300, 86_400
_CLOSING_SECONDS = 0.25
_BYTES_A_TOKEN, _IMAGE_TOKENS = 4, 1_000


class Model:
    def __init__(self, provider_id: str, provider: Provider, name: str, quirks: Quirks | None = None) -> None:
        """Until `look` has run, the model is cloud unless the user said otherwise."""
        self.provider = provider
        self.provider_name = provider.name
        self._connection = Connection(provider.api, provider.url, provider.key)
        address = self._connection.server.address
        self.destination = Destination(provider_id, name, is_local(self._connection, Offer(name), provider.local))
        self.quirks = quirks or preset_at(address.origin).quirks
        self.takes_images = Offer(name).takes_images
        self._named_window: int | None = None
        self._adapter = ADAPTERS[provider.api]
        self._window = _NEARBY_CONTEXT if address.private else _REMOTE_CONTEXT
        if self._adapter is Ollama:
            self._window = OLLAMA_CONTEXT
        self._fresh_until = 0.0

    @property
    def context(self) -> int:
        """Tokens of prompt plus answer."""
        window = self.provider.context or self._window
        return min(window, self._named_window or window)

    @property
    def fresh(self) -> bool:
        return time.monotonic() < self._fresh_until

    async def look(self) -> None:
        """Learns where the model runs and its window. It never fails: what stays unknown keeps its safe default."""
        connection, name = self._connection, self.destination.model
        address = connection.server.address
        fresh_until = time.monotonic() + (_NEARBY_SECONDS if address.private else _REMOTE_SECONDS)
        surveyed = address.private or self._adapter is Ollama
        if not surveyed and (window := await asyncio.to_thread(listed_window, address.url, name)):
            self._window, self._fresh_until = window, fresh_until
            return
        try:
            with calling_for("setup"):
                found = await survey(connection)
        except (Rejection, SidekeepError) as error:
            starting = error.status >= 500 if isinstance(error, Rejection) else error.kind is not Fault.PROVIDER_FAILED
            # A server nearby that is off or still loading is asked again next time.
            self._fresh_until = 0.0 if starting and address.private else time.monotonic() + _NEARBY_SECONDS
            return
        offer = found.find(name)
        local = is_local(connection, offer, self.provider.local)
        self.destination = Destination(self.destination.provider, name, local)
        listed = offer in found.offers
        if found.kind is OLLAMA:
            # Even when it was added by another API's address, since those truncate in silence.
            self._adapter = Ollama
            with calling_for("setup"):
                offer = await ollama_details(connection, offer)
        self._window, self.takes_images = offer.context or self._window, offer.takes_images
        if found.kind is not OLLAMA or listed:
            self._fresh_until = fresh_until

    def cost(self, usage: Usage | None) -> float | None:
        """US dollars, or None if unknown. The first call can block for a moment."""
        if self.destination.local:
            return 0.0
        if usage is None:
            return None
        return list_price(self.provider.url, self.destination.model, usage) if usage.cost is None else usage.cost

    async def stream(self, request: Cleared) -> AsyncGenerator[Event]:
        """The answer. A failed try is repeated only while nothing has been yielded."""
        await self._admit(request)
        retries, signatures, shown = 0, True, False
        while True:
            quirks = self.quirks
            adapter = self._adapter(request, quirks, self.context, signatures=signatures)
            try:
                async with aclosing(self._exchange(request, adapter)) as events:
                    async for event in events:
                        shown = True
                        yield event
                return
            except Dropped:
                if shown or retries == RETRIES:
                    raise
                retries += 1
                continue
            except Rejection as rejection:
                failure = Failure(rejection, self.provider.key)
            self._named_window = failure.window or self._named_window
            self.quirks = failure.lesson(self.quirks)
            if not shown:
                if self.quirks != quirks:
                    continue
                if signatures and failure.blames_signatures and any(each.signed for each in request.messages):
                    # Signed reasoning is valid only after the very messages that it first followed.
                    signatures = False
                    continue
                if retries < RETRIES and (seconds := failure.wait(retries)) is not None:
                    retries += 1
                    await asyncio.sleep(seconds)
                    continue
            raise failure.error(self.provider_name)

    async def _admit(self, request: Cleared) -> None:
        if not isinstance(request, Cleared):
            raise TypeError("a model accepts only a cleared request")
        cleared, own = request.destination, self.destination
        if (cleared.provider, cleared.model) != (own.provider, own.model):
            raise SidekeepError(Fault.REFUSED, say("This message was prepared for another model. Send it again."))
        if cleared.local and not (own.local and await self._still_local()):
            self._fresh_until = 0.0
            raise SidekeepError(
                Fault.REFUSED,
                say(
                    "This model no longer shows that it runs on your computer, so nothing was sent. "
                    "Send again to use it as a cloud model."
                ),
            )

    async def _still_local(self) -> bool:
        """Asked before each unredacted request: a name can be pointed at the cloud, or a port taken over, any time."""
        if self.provider.local and self._adapter is not Ollama:
            return True
        try:
            with calling_for("setup"):
                offer = (await survey(self._connection)).find(self.destination.model)
        except Rejection as rejection:
            if rejection.status not in (404, 405):
                raise Failure(rejection, self.provider.key).error(self.provider_name) from None
            offer = Offer(self.destination.model)
        if offer.context and offer.context != self._window:
            self._window, self._named_window = offer.context, None
        return is_local(self._connection, offer, self.provider.local)

    async def _exchange(self, request: Cleared, adapter: Adapter) -> AsyncGenerator[Event]:
        url, server = adapter.url(self._connection), self._connection.server
        written: list[str] = []
        last: list[Event] = []
        async with Bill(self.destination.model, cloud=not self.destination.local) as bill:
            bill.used = lambda: self._used(request, adapter.usage, written, whole=bool(last))
            async with aclosing(server.stream(url, adapter.body(), bill)) as payloads:
                try:
                    while not adapter.closed and (payload := await anext(payloads, None)):
                        for piece in adapter.read(payload):
                            written.append(piece.text)
                            yield piece
                except Dropped:
                    # After the finish reason, only the usage is lost.
                    if adapter.ending is None:
                        raise
                # Reading to the end lets the next request reuse the connection.
                with contextlib.suppress(TimeoutError, SidekeepError):
                    async with asyncio.timeout(_CLOSING_SECONDS):
                        await anext(payloads, None)
            last += adapter.finish()
            if isinstance(finished := last[-1], Finished):
                written += [call.arguments for call in finished.message.tool_calls]
        for event in last:
            yield event

    def _used(self, request: Cleared, usage: Usage | None, written: list[str], *, whole: bool) -> Used:
        """A server charges for an answer that was stopped or cut, but has not yet said how much."""
        estimated = usage is None or not whole
        if usage is None:
            usage = Usage(_prompt_tokens(request), _tokens(written))
        elif estimated:
            usage = replace(usage, output_tokens=max(usage.output_tokens, _tokens(written)))
        return Used(usage.input_tokens, usage.output_tokens, self.cost(usage), estimated)


def _prompt_tokens(request: Cleared) -> int:
    texts = [request.system, *(f"{tool.name}{tool.description}{tool.parameters}" for tool in request.tools)]
    for message in request.messages:
        texts += [message.text, *(call.arguments for call in message.tool_calls)]
    return _tokens(texts) + _IMAGE_TOKENS * sum(len(message.images) for message in request.messages)


def _tokens(texts: list[str]) -> int:
    return math.ceil(len("".join(texts).encode(errors="replace")) / _BYTES_A_TOKEN)
