"""Has the older turns summarised when the context fills. What is shown, and what counts as read, stay whole."""

import asyncio

from msgspec.structs import replace

from native_host.assistant import fitting
from native_host.assistant.conversation import Conversation
from native_host.assistant.flagging import Flagging, Place
from native_host.assistant.services import Services
from native_host.assistant.side import wording
from native_host.assistant.side.asking import Aside, Said, send_aside
from native_host.guards.cleaning import clean
from native_host.guards.fence import new_nonce
from native_host.privacy.exchange import Summary
from native_host.privacy.markers import MARKER_SHAPE
from native_host.providers.model import Model

_SECONDS = 300
_FULL = 0.7
# Shares of the model's room.
_KEPT, _WORTHWHILE, _LONGEST_GOAL = 0.15, 0.2, 0.2
_MOST_WORDS, _ROOM_PER_WORD = 600, 20


async def compact(services: Services, conversation: Conversation, model: Model) -> bool:
    """Whether a new summary was stored."""
    if not (older := await asyncio.to_thread(_due, conversation, model.context)):
        return False
    words = min(_MOST_WORDS, fitting.room_in(model.context) // _ROOM_PER_WORD)
    question = wording.SUMMARY_QUESTION.format(words=words)
    aside = Aside("summary", wording.SUMMARY, question, dialogue=older, summarised=conversation.summarised)
    said = await send_aside(services, conversation, model, aside, _SECONDS)
    return await asyncio.to_thread(_keep, services, conversation, older, said, model)


def _due(conversation: Conversation, context: int) -> range:
    """The exchanges to summarise: whole turns that the model still has, and never the last one."""
    room, exchanges = fitting.room_in(context), conversation.exchanges
    if fitting.fullness(conversation, context) < _FULL or fitting.tokens(exchanges[0].text) > room * _LONGEST_GOAL:
        return range(0)
    start = max(conversation.summarised, exchanges[-1].window.dialogue_from)
    *earlier, stop = conversation.starts
    while earlier and _tokens(conversation, range(earlier[-1], len(exchanges))) <= room * _KEPT:
        stop = earlier.pop()
    older = range(start, stop)
    # A long attachment fills the context by itself, and no summary changes that.
    return older if _tokens(conversation, older) >= room * _WORTHWHILE else range(0)


def _tokens(conversation: Conversation, exchanges: range) -> int:
    return sum(fitting.dialogue_tokens(conversation.exchanges[index]) for index in exchanges)


def _keep(services: Services, conversation: Conversation, older: range, said: Said, model: Model) -> bool:
    local, markers = model.destination.local, conversation.secrecy.markers
    # A marker that the model made up could be given to a value later.
    written = clean(MARKER_SHAPE.sub(lambda found: "…" if said.markers.unknown_in(found[0]) else found[0], said.text))
    text = said.markers.restore(written)
    if not local and text != markers.restore(written):
        # The request gave out a marker that the conversation does not have, as after a new term was hidden.
        return False
    if fitting.tokens(text) >= _tokens(conversation, older) + fitting.opening_tokens(
        conversation, conversation.summarised
    ):
        return False
    checked = services.part(Flagging).check({"text": said.text}, Place("the summary"))
    summary = Summary(new_nonce(), clean(text), "" if local else written, checked.reasons, checked.failed)

    def summarised(current: Conversation) -> Conversation:
        exchanges = list(current.exchanges)
        exchanges[older[-1]] = replace(exchanges[older[-1]], summary=summary)
        return replace(current, exchanges=tuple(exchanges))

    return services.history.annotate(conversation, summarised)
