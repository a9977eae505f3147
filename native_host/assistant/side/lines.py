"""The two side requests that give one line: a title, and a suggested next request."""

import asyncio
import re

from msgspec.structs import replace

from native_host.assistant.answer.markdown import plain_text
from native_host.assistant.answer.render import render
from native_host.assistant.conversation import Conversation, title_for
from native_host.assistant.flagging import Flagging, Place
from native_host.assistant.listening import ReadAddresses
from native_host.assistant.services import Services
from native_host.assistant.side import wording
from native_host.assistant.side.asking import Aside, Said, send_aside
from native_host.assistant.side.choices import Choices
from native_host.guards.cleaning import clean
from native_host.privacy.gate import Gate
from native_host.providers.model import Model

_SECONDS = 60
_TITLE_TRIES = 3
_LONGEST_TITLE, _LONGEST_SUGGESTION, _LONGEST_LINE = 80, 200, 1000
_LABEL = re.compile(r"^(?:title|suggestion|(?:next )?request) ?: *", re.IGNORECASE)
_QUOTED = re.compile(r"""["'“„«‘]([^"“”„«»]*)["'”“»’]\.?""")


async def give_title(services: Services, conversation: Conversation, model: Model) -> str | None:
    """The new title, once it is stored."""
    if conversation.temporary or len(conversation.turns) > _TITLE_TRIES or not _is_untitled(conversation):
        return None
    aside = Aside("title", wording.TITLE, wording.TITLE_QUESTION, dialogue=range(len(conversation.before(1).exchanges)))
    said = await send_aside(services, conversation, model, aside, _SECONDS)
    title = (await asyncio.to_thread(_line, services, conversation, said)).rstrip(".。")
    if not 0 < len(title) <= _LONGEST_TITLE:
        return None

    def titled(current: Conversation) -> Conversation | None:
        head = replace(current.head, title=title, titled_by="model")
        return replace(current, head=head) if _is_untitled(current) else None

    return title if await asyncio.to_thread(services.history.annotate, conversation, titled) else None


async def suggest(services: Services, conversation: Conversation, model: Model) -> str | None:
    if conversation.turns[-1].ending != "done":
        return None
    if not (await asyncio.to_thread(lambda: services.part(Choices).get())).suggestions:
        return None
    last_turn = range(conversation.starts[-1], len(conversation.exchanges))
    aside = Aside("suggestion", wording.SUGGESTION, wording.SUGGESTION_QUESTION, dialogue=last_turn)
    said = await send_aside(services, conversation, model, aside, _SECONDS)
    line = await asyncio.to_thread(_line, services, conversation, said)
    return line if 0 < len(line) <= _LONGEST_SUGGESTION else None


def _is_untitled(conversation: Conversation) -> bool:
    head = conversation.head
    return not head.titled_by and head.title == title_for(conversation.turns[0].text, conversation.before(1).sources)


def _line(services: Services, conversation: Conversation, said: Said) -> str:
    """The reply as plain words. Empty if it names an address that was not read, or is flagged."""
    first = next((line for line in clean(said.text).splitlines() if not line.rstrip("* ").endswith(":") and line), "")
    if len(first) > _LONGEST_LINE:
        return ""
    gate = Gate(conversation.sources, conversation.exchanges, conversation.secrecy, services.findings.rules(), True)
    unread: set[str] = set()
    blocks = render(first, said.markers.restore_to_show, ReadAddresses(gate), broken=unread)
    line = _LABEL.sub("", " ".join(plain_text(blocks).split()))
    line = quoted[1].strip() if (quoted := _QUOTED.fullmatch(line)) else line
    if unread or said.markers.unknown_in(first) or line.rstrip(".").casefold() == "none":
        return ""
    return "" if services.part(Flagging).check({"text": line}, Place("a side request")).reasons else line
