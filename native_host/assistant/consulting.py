"""A turn's search of the library. What it finds is outside text like any other."""

import dataclasses
import re
from itertools import chain, zip_longest
from typing import TYPE_CHECKING

from msgspec.structs import replace

from native_host.assistant.conversation import Conversation
from native_host.assistant.flagging import Flagging, Part, Place
from native_host.assistant.intake import Taken
from native_host.assistant.services import Services
from native_host.guards.cleaning import clean
from native_host.guards.provenance import Outside, Section
from native_host.language import say
from native_host.privacy.passages import name_of
from native_host.protocol.methods.chat import ChatSend
from native_host.protocol.turns import Receipt

if TYPE_CHECKING:
    from native_host.documents.library.library import Found

_FEWEST, _MOST = 2, 8
_NEAREST = 3
_CONTEXT_PER_PASSAGE = 1000
_FOLLOW_UP_WORDS = 8
_LONGEST_QUERY = 2000


def consult(
    services: Services, earlier: Conversation, params: ChatSend, context: int, receipt: Receipt
) -> tuple[Conversation, list[Taken]]:
    """The conversation, which now knows the values to hide in them, and the passages for this question."""
    from native_host.documents.library.library import Library

    limit = max(_FEWEST, min(_MOST, context // _CONTEXT_PER_PASSAGE))
    queries = [params.text]
    if earlier.turns and len(params.text.split()) <= _FOLLOW_UP_WORDS:
        # "And when?" has its subject in the question before it.
        queries.append(f"{params.text}\n{earlier.turns[-1].text}")
    rankings = [services.part(Library).search(query[:_LONGEST_QUERY], params.collections, limit) for query in queries]
    ranked = {(each.item, each.text): each for each in chain.from_iterable(zip_longest(*rankings)) if each}.values()
    # The nearest few go even if they seem beside the point, since a paraphrase can look so. No more is disclosed.
    found = [each for rank, each in enumerate(ranked) if each.relevant or rank < _NEAREST][:limit]
    if not found:
        receipt.notes.append(
            say("There is nothing to search yet. Add files, pages or notes under Library in the options.")
        )
    secrecy = earlier.secrecy.copy()
    for each in found:
        # The only cue for a value may stand elsewhere in its file.
        secrecy.unsent = each.values | secrecy.unsent
    return replace(earlier, secrecy=secrecy), [_take(each, services.part(Flagging)) for each in found]


def _take(found: "Found", flagging: Flagging) -> Taken:
    text, place = clean(found.text), Section(0, name=found.place)
    title, url, values = clean(found.title), clean(found.url), _values_in(text, found)
    outside = Outside("library", text, found.exposure, title, url, (place,), values=values)
    parts: dict[Part, str] = {"title": found.title, "address": found.url, "text": found.text}
    checked = flagging.check(parts, Place(name_of(outside), outside.url))
    # The library holds cleaned text, so only it knows of what cleaning took out.
    reasons = tuple(dict.fromkeys((*checked.reasons, *found.reasons)))
    return Taken(outside, dataclasses.replace(checked, reasons=reasons))


def _values_in(text: str, found: "Found") -> tuple[tuple[int, int, str], ...]:
    if text == found.text:
        return tuple((each.start, each.end, each.kind.value) for each in found.spans)
    # A cut can make something new to clean, which moves the places.
    values = found.values.items()
    return tuple((*at.span(), kind.value) for value, kind in values for at in re.finditer(re.escape(value), text))
