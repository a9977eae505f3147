"""Makes the side requests that are due after an answer, and gives way to the next message."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

from native_host.assistant import fitting, forgetting
from native_host.assistant.conversation import Conversation
from native_host.assistant.services import Services
from native_host.assistant.side.compaction import compact
from native_host.assistant.side.lines import give_title, suggest
from native_host.errors import SidekeepError
from native_host.protocol.methods.side import SideNews
from native_host.providers.model import Model

T = TypeVar("T")


async def after_answer(services: Services, id: str) -> SideNews:
    history, loop, overtaken = services.history, asyncio.get_running_loop(), asyncio.Event()
    model: Model | None = None

    def give_way(to: str) -> None:
        # A model on this computer answers one request at a time, whichever conversation it is for.
        if to == id or (model and model.destination.local):
            loop.call_soon_threadsafe(overtaken.set)

    history.on_turn.add(give_way)
    try:
        conversation = await asyncio.to_thread(lambda: forgetting.up_to_date(services, history.load(id)))
        if id in history.running or not (model := await _own_model(services, conversation)):
            last = conversation.turns[-1].receipt.fullness if conversation.turns else None
            return SideNews(None, None, False, last or 0.0)
        title, suggestion, summarised = await asyncio.gather(
            _unless(overtaken, give_title(services, conversation, model)),
            _unless(overtaken, suggest(services, conversation, model)),
            _unless(overtaken, compact(services, conversation, model)),
        )
    finally:
        history.on_turn.discard(give_way)
    if summarised:
        conversation = await asyncio.to_thread(history.load, id)
    fullness = await asyncio.to_thread(fitting.fullness, conversation, model.context)
    return SideNews(title, None if overtaken.is_set() else suggestion, bool(summarised), fullness)


async def _own_model(services: Services, conversation: Conversation) -> Model | None:
    """The model that gave the last answer, unless it is gone or has stopped being local."""
    choice = conversation.head.model
    if choice and conversation.turns and conversation.turns[-1].model:
        with suppress(SidekeepError):
            model = await services.providers.resolve(choice.provider, choice.model)
            if model and (model.destination.local or not conversation.turns[-1].local):
                return model
    return None


async def _unless(overtaken: asyncio.Event, work: Awaitable[T]) -> T | None:
    """None if the request was skipped: it failed, needed consent, was over budget, or a message came first."""
    task, waiting = asyncio.ensure_future(work), asyncio.ensure_future(overtaken.wait())
    try:
        await asyncio.wait((task, waiting), return_when=asyncio.FIRST_COMPLETED)
        with suppress(SidekeepError):
            return task.result() if task.done() else None
        return None
    finally:
        task.cancel()
        waiting.cancel()
