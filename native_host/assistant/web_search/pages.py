"""Turns search results into outside text: the first few with their pages, the rest with their snippets."""

import asyncio
import threading
from collections.abc import Sequence

from native_host.assistant.flagging import Flagging, Part, Place
from native_host.assistant.intake import Taken
from native_host.assistant.services import Services
from native_host.assistant.shortening import shortened
from native_host.assistant.web_search.engines import Result
from native_host.assistant.web_sites import own_sites
from native_host.documents.document import Document
from native_host.documents.reading import read
from native_host.errors import Fault, SidekeepError
from native_host.guards.addresses import parse_address
from native_host.guards.cleaning import clean
from native_host.guards.exposure import site_of
from native_host.guards.provenance import Exposure, Outside, Section
from native_host.guards.sites import Site, is_web_chat
from native_host.language import say
from native_host.net.metering import calling_for
from native_host.net.public import Target, fetch, look_up
from native_host.privacy.gate import GAP
from native_host.privacy.passages import name_of
from native_host.retrieval.passages import fit

PAGE_BYTES = 3 << 20
FETCH_SECONDS, READ_SECONDS = 5.0, 10.0
_LOOKUP_SECONDS = 3.0
_FEWEST, _MOST, _FETCHED = 2, 6, 3
_CONTEXT_PER_RESULT = 1000
_LONGEST_PAGE, _LONGEST_SNIPPET, _LONGEST_TITLE, _LONGEST_ADDRESS = 6000, 600, 200, 500
_FILE_NAMES = {
    "text/html": "page.html",
    "application/xhtml+xml": "page.html",
    "text/plain": "page.txt",
    "text/markdown": "page.txt",
    "application/pdf": "page.pdf",
}
_UNREAD = Document("text", "")


async def take_results(services: Services, results: Sequence[Result], query: str, context: int) -> list[Taken]:
    own = await asyncio.to_thread(own_sites, services.vault)
    chosen = _usable(results, own)[: max(_FEWEST, min(_MOST, context // _CONTEXT_PER_RESULT))]
    # A token is about three characters, so the pages together take about a third of the context.
    room = min(_LONGEST_PAGE, context // _FETCHED)

    async def take(rank: int, result: Result) -> Taken:
        # The user's own engine may also list their intranet, under any name.
        target = await _public_target(result.url, own)
        exposure: Exposure = "public" if target else "private"
        page = await _page(target, own) if target and rank < _FETCHED else _UNREAD
        return await asyncio.to_thread(lambda: _take(result, page, exposure, query, room, services.part(Flagging)))

    return await asyncio.gather(*(take(rank, result) for rank, result in enumerate(chosen)))


def _usable(results: Sequence[Result], own: Sequence[Site]) -> list[Result]:
    """Each becomes a live link, so only plain web addresses stay."""
    usable: dict[str, Result] = {}
    for result in results:
        address = parse_address(result.url) if len(result.url) <= _LONGEST_ADDRESS else None
        if address and address.is_web and address.href.startswith(f"{address.origin}/"):
            url = address.href.partition("#")[0]
            usable.setdefault(url, result._replace(url=url))
    return [result for result in usable.values() if not is_web_chat(result.url, own)]


async def _public_target(url: str, own: Sequence[Site]) -> Target | None:
    try:
        return await asyncio.wait_for(look_up(url, own), _LOOKUP_SECONDS)
    except (SidekeepError, TimeoutError):
        return None


async def _page(target: Target, own: Sequence[Site]) -> Document:
    abandoned = threading.Event()

    def progress(*_: object) -> None:
        if abandoned.is_set():
            raise SidekeepError(Fault.CANCELLED, say("The page is no longer needed."))

    try:
        with calling_for("fetch"):
            fetched = await fetch(target, limit=PAGE_BYTES, seconds=FETCH_SECONDS, own_sites=own)
        if name := _FILE_NAMES.get(fetched.content_type):
            return await asyncio.wait_for(asyncio.to_thread(read, name, fetched.data, progress), READ_SECONDS)
    except (SidekeepError, TimeoutError):
        return _UNREAD
    finally:
        abandoned.set()
    return _UNREAD


def _take(result: Result, page: Document, exposure: Exposure, query: str, room: int, flagging: Flagging) -> Taken:
    """The snippet goes even with a page, which may be an empty shell or a cookie wall."""
    pieces = [page.text[each.start : each.end].strip() for each in fit(page.text, query, room, found_by_query=True)]
    text = GAP.join(filter(None, [shortened(result.snippet, _LONGEST_SNIPPET), *pieces]))
    title, site = " ".join(shortened(result.title, _LONGEST_TITLE).split()), site_of(result.url)
    place = Section(0, name="" if pieces else say("snippet"))
    outside = Outside("result", clean(text), exposure, clean(title) or site, clean(result.url), (place,))
    parts: dict[Part, str] = {"title": title, "address": result.url, "text": text, "unseen": page.unseen}
    return Taken(outside, flagging.check(parts, Place(name_of(outside), outside.url)))
