"""What a draft would hide and flag, for the chips above the message box."""

import asyncio

from msgspec.structs import replace

from native_host.assistant import fitting, intake
from native_host.assistant.conversation import Conversation
from native_host.assistant.revealing import reveal
from native_host.assistant.services import Services
from native_host.assistant.turn import choose_model, open_conversation
from native_host.assistant.warming import warm
from native_host.guards.provenance import Outside
from native_host.language import say
from native_host.privacy.exchange import Excerpt, Exchange, Window
from native_host.privacy.gate import Gate
from native_host.privacy.known import Rules
from native_host.privacy.showing import LISTED, Sighting, first_of, tally
from native_host.privacy.studies import LONG_FILE
from native_host.protocol.methods.chat import Draft, Preview
from native_host.providers.model import Model

_USUAL_CONTEXT = 128_000


async def preview(services: Services, draft: Draft) -> Preview:
    conversation = await open_conversation(services, draft, "chat", temporary=False)
    model = await choose_model(services, draft.model, conversation)
    found = await asyncio.to_thread(_preview, services, conversation, draft, model)
    warm(services, model)
    return found


def _preview(services: Services, conversation: Conversation, draft: Draft, model: Model | None) -> Preview:
    rules = services.findings.rules()
    material = intake.take_attachments(draft.attachments, rules.choices.exposure_on, services, None)
    pasted = intake.check_borrowed(draft.borrowed, services)
    local = model is not None and model.destination.local
    has_page = bool(material) or any(source.source not in ("memory", "result") for source in conversation.sources)
    found = Preview(
        "none" if model is None else "local" if local else "cloud",
        [],
        [*(warning for taken in material for warning in taken.checked.warnings), *pasted.warnings],
        wants_page=not has_page and intake.speaks_of_the_page(draft.text),
        exposed=[taken.exposed for taken in material if taken.exposed],
        unchecked=intake.unchecked_in(material) + [say(intake.PASTED)] * pasted.failed,
    )
    if not local:
        gate = _worded(reveal(conversation, draft.reveal, (), rules), draft, material, rules, model)
        found.hidden = [each.chip() for each in first_of(gate.hidden.values())]
        found.hidden_counts = tally(gate.hidden.values())
        found.revealed = [
            replace(Sighting("", *gate.known.shown[handle], "").chip(), handle=handle)
            for handle in dict.fromkeys(draft.reveal)
            if handle in gate.known.shown
        ][:LISTED]
    return found


def _worded(
    conversation: Conversation, draft: Draft, material: list[intake.Taken], rules: Rules, model: Model | None
) -> Gate:
    """The draft alone is worded, with all that the conversation knows."""
    excerpts = tuple(
        Excerpt(index, _ranges(taken.outside, draft.text, model), ())
        for index, taken in enumerate(material, len(conversation.sources))
    )
    borrowed = tuple(filter(str.strip, draft.borrowed))
    exchange = Exchange("", excerpts, intake.take_message(draft.text), borrowed, Window(len(conversation.exchanges)))
    sources = [*conversation.sources, *(taken.outside for taken in material)]
    gate = Gate(sources, [*conversation.exchanges, exchange], conversation.secrecy, rules, local=False)
    gate.redact()
    return gate


def _ranges(outside: Outside, query: str, model: Model | None) -> fitting.Ranges:
    """Of a long file, only what the model has room for is counted: the rest is not sent at all."""
    if outside.sections and len(outside.text) >= LONG_FILE:
        return fitting.ranges_within(outside, query, model.context if model else _USUAL_CONTEXT)
    return ((0, len(outside.text)),)
