"""A turn's search of the web. Whatever goes wrong with it, the answer goes on and the receipt says so."""

import asyncio
import dataclasses
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from native_host.assistant.conversation import Conversation
from native_host.assistant.fitting import Request
from native_host.assistant.intake import Taken
from native_host.assistant.services import Services
from native_host.assistant.side.asking import ask_aside
from native_host.assistant.trail import Trail, hidden_for
from native_host.assistant.web_search.engines import chosen_engine, results_for
from native_host.assistant.web_search.need import is_personal, needs_web
from native_host.assistant.web_search.pages import take_results
from native_host.assistant.web_search.query import query_for, typed_words
from native_host.errors import Fault, SidekeepError
from native_host.guards.exposure import site_of
from native_host.language import later, say
from native_host.privacy.known import NAMES, Rules
from native_host.protocol.turns import Receipt
from native_host.providers.model import Model
from native_host.vault.audit import AuditEvent, AuditReason

_DECIDING_SECONDS = 4.0
_NO_MODEL_CONTEXT = 100_000
_DECIDE = """\
Decide whether a good answer to the user's message needs a web search. It does for recent events, for facts that \
change, and for little-known people, places and products. It does not for writing, code, sums, common knowledge or \
the user's own things. Do not answer the message. Reply with one word: yes or no."""
_HAS_MATERIAL = " The user has attached material, and a question about that needs no search."
_NO = re.compile(r"\W*(?:no|non|nein)\b", re.IGNORECASE)
_NOT_SET_UP = later("The web was not searched. Set up a search engine in the options.")
_NOTHING_TO_ASK = later("The web was not searched: a query takes only words that you typed, and no private values.")
_NOT_NEEDED = later("This did not seem to need the web. To search anyway, begin with “Search the web for”.")
_DROPPED = later("Private values were left out of the search.")
_NAME_KEPT = later(
    "The web was not searched, since a name in your question may be private."
    " To send it to your search engine, begin with “Search the web for”."
)
_ON_REQUEST = later("To search with the names and amounts that you typed, begin with “Search the web for”.")
_NOTHING_FOUND = later("The web search found nothing.")


@dataclass(frozen=True)
class WebSearch:
    services: Services
    rules: Rules
    model: Model | None
    receipt: Receipt
    trail: Trail
    waiting: Callable[[str], None]

    async def add_to(self, earlier: Conversation, request: Request) -> tuple[Conversation, Request]:
        """The request with what was found, and the conversation, which then counts as having read outside text."""
        try:
            found = await self._find(earlier, request)
        except SidekeepError as error:
            if error.kind is Fault.CANCELLED:
                raise
            self.receipt.notes.append(say("The web search failed. {cause}", cause=error.message))
            found = []
        if not found:
            return earlier, request
        head = replace(earlier.head, read_outside=True, tools=earlier.head.tools if earlier.turns else ())
        return replace(earlier, head=head), dataclasses.replace(request, material=(*request.material, *found))

    async def _find(self, earlier: Conversation, request: Request) -> list[Taken]:
        chosen = await asyncio.to_thread(chosen_engine, self.services.vault)
        if chosen is None:
            return self._nothing(_NOT_SET_UP)
        sources = (*earlier.sources, *(taken.outside for taken in request.material))
        attached = bool(request.borrowed) or any(each.source not in ("memory", "result") for each in sources)
        words = typed_words(request)
        needed = needs_web(words, attached=attached)
        if needed is False:
            return [] if words.strip() else self._nothing(_NOTHING_TO_ASK)
        query = await asyncio.to_thread(query_for, earlier, request, self.rules)
        # Without its subject, the query would find something else.
        if NAMES.intersection(query.on_request) and not is_personal(words):
            return self._nothing(_NAME_KEPT)
        if not query.text:
            return self._nothing(_NOTHING_TO_ASK)
        if not needed and await self._model_declines(earlier, query.text, attached):
            return self._nothing(_NOT_NEEDED)
        self.waiting(say("Searching the web…"))
        self.receipt.searched = [query.text]
        self.receipt.notes += [say(_DROPPED)] * bool(query.dropped) + [say(_ON_REQUEST)] * bool(query.on_request)
        self.trail.add(AuditEvent.QUERIED, AuditReason.OWN_WORDS, site_of(chosen.url))
        for reason, count in Counter(map(hidden_for, query.dropped)).items():
            self.trail.add(AuditEvent.STOPPED, reason, site_of(chosen.url), count)
        results = await results_for(chosen, query.text)
        context = self.model.context if self.model else _NO_MODEL_CONTEXT
        return await take_results(self.services, results, query.text, context) or self._nothing(_NOTHING_FOUND)

    async def _model_declines(self, earlier: Conversation, query: str, attached: bool) -> bool:
        """The model sees the query alone, and has no say in its words."""
        if self.model is None:
            return False
        system = _DECIDE + _HAS_MATERIAL * attached
        try:
            reply = await ask_aside(
                self.services, earlier, self.model, "needs_web", system, query, seconds=_DECIDING_SECONDS
            )
        except (SidekeepError, TimeoutError):
            return False
        return bool(_NO.match(reply))

    def _nothing(self, why: str) -> list[Taken]:
        self.receipt.notes.append(say(why))
        return []
