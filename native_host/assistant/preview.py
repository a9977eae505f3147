"""What a draft would hide and flag, for the chips above the message box."""

import asyncio

from native_host.assistant import intake
from native_host.assistant.conversation import Conversation
from native_host.assistant.services import Services
from native_host.assistant.turn import choose_model, open_conversation
from native_host.assistant.warming import warm
from native_host.privacy.exchange import Excerpt, Exchange, Hidden, Window
from native_host.privacy.gate import Gate
from native_host.protocol.methods.chat import Draft, Preview
from native_host.providers.model import Model


async def preview(services: Services, draft: Draft) -> Preview:
    conversation = await open_conversation(services, draft, "chat", temporary=False)
    model = await choose_model(services, draft.model, conversation)
    found = await asyncio.to_thread(_preview, conversation, draft, model)
    warm(services, model)
    return found


def _preview(conversation: Conversation, draft: Draft, model: Model | None) -> Preview:
    material = intake.take_attachments(draft.attachments)
    local = model is not None and model.destination.local
    has_page = bool(material) or any(source.source != "memory" for source in conversation.sources)
    return Preview(
        "none" if model is None else "local" if local else "cloud",
        [] if local else _hidden(conversation, intake.take_message(draft.text), material),
        [warning for taken in material for warning in taken.warnings],
        wants_page=not has_page and intake.speaks_of_the_page(draft.text),
    )


def _hidden(conversation: Conversation, text: str, material: list[intake.Taken]) -> list[Hidden]:
    excerpts = tuple(Excerpt(index, ((0, len(taken.outside.text)),), ()) for index, taken in enumerate(material))
    exchange = Exchange("", excerpts, text, (), Window())
    gate = Gate([taken.outside for taken in material], [exchange], conversation.secrecy, local=False)
    gate.redact()
    return list(gate.hidden.values())
