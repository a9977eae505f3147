"""Sends one side request: through the privacy gate, with the conversation's markers, and without a question."""

import asyncio
from contextlib import aclosing
from dataclasses import dataclass

from msgspec.structs import replace

from native_host.assistant import fitting
from native_host.assistant.conversation import Conversation
from native_host.assistant.services import Services
from native_host.assistant.side.choices import side_model
from native_host.assistant.side.wording import system_for
from native_host.errors import Fault, SidekeepError
from native_host.guards.cleaning import clean
from native_host.guards.fence import new_nonce
from native_host.language import say
from native_host.net.metering import calling_for
from native_host.privacy.cleared import Cleared
from native_host.privacy.exchange import Exchange, Window
from native_host.privacy.gate import Gate, never_ask
from native_host.privacy.markers import Markers
from native_host.providers.events import Finished, Text
from native_host.providers.failures import Refusal
from native_host.providers.model import Model
from native_host.vault.ledger import Purpose

_LONGEST_REPLY = 20_000


@dataclass(frozen=True)
class Aside:
    """What a side request carries. Attachments and pictures of the conversation are never among it."""

    purpose: Purpose
    system: str
    question: str
    dialogue: range | None = None
    """The exchanges whose questions and answers come first."""
    summarised: int = 0
    """How many exchanges before those go as their summary."""


@dataclass(frozen=True)
class Said:
    text: str
    """As the model wrote it, without its reasoning."""
    markers: Markers
    """Empty if nothing was hidden."""

    @property
    def restored(self) -> str:
        return clean(self.markers.restore(self.text))


async def ask_aside(
    services: Services,
    conversation: Conversation,
    model: Model,
    purpose: Purpose,
    system: str,
    question: str,
    *,
    seconds: float,
) -> str:
    """The restored reply. `model` is the conversation's own, for which the user's cheap one may stand in.

    It raises `SidekeepError` if the request fails, takes too long or would need consent.
    """
    aside = Aside(purpose, system, question)
    return (await send_aside(services, conversation, model, aside, seconds)).restored


async def send_aside(services: Services, conversation: Conversation, own: Model, aside: Aside, seconds: float) -> Said:
    try:
        async with asyncio.timeout(seconds):
            model = await side_model(services, own, _size(conversation, aside))
            local = own.destination.local
            gate = await asyncio.to_thread(_gate, services, conversation, aside, local)
            last = conversation.head.model
            if last and not model.destination.local and model.destination.provider != last.provider:
                await gate.ensure_unasked(model.destination.provider)
            request = await gate.clear(model.destination, system_for(aside.system), never_ask, plain=True, brief=True)
            with calling_for(aside.purpose):
                return Said(await _insisting(model, request), Markers() if local else gate.secrecy.markers)
    except TimeoutError:
        raise SidekeepError(Fault.PROVIDER_FAILED, say("The model took too long over a side request.")) from None


def _size(conversation: Conversation, aside: Aside) -> int:
    texts = (system_for(aside.system), aside.question)
    dialogue = sum(fitting.dialogue_tokens(conversation.exchanges[index]) for index in aside.dialogue or ())
    return sum(map(fitting.tokens, texts)) + dialogue + fitting.opening_tokens(conversation, aside.summarised)


def _gate(services: Services, conversation: Conversation, aside: Aside, local: bool) -> Gate:
    """Worded as for the conversation's own model, so that the reply holds nothing that this one may not read."""
    held = len(conversation.exchanges)
    start, stop = (aside.dialogue.start, aside.dialogue.stop) if aside.dialogue else (held, held)
    window = Window(start, stop, aside.summarised)
    asked = Exchange(new_nonce(), (), aside.question, (), window)
    exchanges = (*conversation.exchanges[:stop], asked)
    return Gate(conversation.sources, exchanges, conversation.secrecy, services.findings.rules(), local)


async def _insisting(model: Model, request: Cleared) -> str:
    """Servers word their refusal to switch reasoning off in many ways, so any bad request is tried once without."""
    switched = model.quirks.reasoning_switch
    try:
        return await _reply(model, request)
    except Refusal as error:
        if not (switched and error.kind is Fault.PROVIDER_FAILED and error.bad_request):
            raise
    model.quirks = replace(model.quirks, reasoning_switch=False)
    return await _reply(model, request)


async def _reply(model: Model, request: Cleared) -> str:
    reply, whole = "", False
    async with aclosing(model.stream(request)) as events:
        async for event in events:
            if isinstance(event, Finished):
                whole = event.ending == "done"
            elif isinstance(event, Text) and len(reply := reply + event.text) > _LONGEST_REPLY:
                break
    # Some templates open the reasoning themselves, so that only its end is in the reply.
    reply = reply.rpartition("</think>")[2].strip()
    if not (whole and reply):
        raise SidekeepError(Fault.PROVIDER_FAILED, say("The model gave no usable reply to a side request."))
    return reply
