"""The user's search engine: where it is kept, and how each kind is asked."""

import asyncio
import re
from html import unescape
from typing import NamedTuple
from urllib.parse import urlencode

import msgspec
from msgspec import Struct

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.net.address import Address
from native_host.net.http import Rejection, Server
from native_host.net.metering import Bill, calling_for
from native_host.protocol.methods.search import Engine, SearchSetup
from native_host.vault.store import Vault

BRAVE_URL = "https://api.search.brave.com"
SECONDS = 8.0
NAMES = {"searxng": "SearXNG", "brave": "Brave Search"}
_PATHS = {"searxng": "/search", "brave": "/res/v1/web/search"}
_TRIAL_QUERY = "wikipedia"
_KIND, _ID = "search-engine", "chosen"
_EMPHASIS = re.compile(r"</?(?:strong|b|em)>")


class Chosen(Struct, frozen=True):
    engine: Engine
    url: str
    key: str


class Result(NamedTuple):
    url: str
    title: str
    snippet: str


class _Listed(Struct):
    url: str | None = None
    title: str | None = None
    content: str | None = None
    description: str | None = None


class _List(Struct):
    results: list[_Listed]
    unresponsive_engines: list[object] = []


class _BraveReply(Struct):
    type: str
    web: _List | None = None
    """Missing where nothing was found."""


def chosen_engine(vault: Vault) -> Chosen | None:
    return vault.table(_KIND, Chosen).get(_ID) if vault.holds(_KIND) else None


async def set_up(vault: Vault, setup: SearchSetup) -> Chosen:
    """Keeps the engine only if it answers."""
    table = vault.table(_KIND, Chosen)
    chosen = _checked(setup, await asyncio.to_thread(table.get, _ID) if setup.key is None else None)
    with calling_for("setup"):
        await _ask(chosen, _TRIAL_QUERY)
    await asyncio.to_thread(table.put, _ID, chosen)
    await asyncio.to_thread(vault.scrub)
    return chosen


def switch_off(vault: Vault) -> None:
    if vault.holds(_KIND):
        vault.table(_KIND, Chosen).delete(_ID)
        vault.scrub()


async def results_for(chosen: Chosen, query: str) -> list[Result]:
    """Best first, as the engine gave them: nothing in them is checked yet."""
    with calling_for("search"):
        listed = await _ask(chosen, query)
    if not listed.results and listed.unresponsive_engines:
        raise _failed(
            say("SearXNG found nothing, and some of the engines that it asks did not answer. Try again later.")
        )
    return [
        Result(each.url, _plain(chosen, each.title), _plain(chosen, each.content or each.description))
        for each in listed.results
        if each.url
    ]


def _checked(setup: SearchSetup, stored: Chosen | None) -> Chosen:
    address = Address(setup.url.strip() or BRAVE_URL * (setup.engine == "brave"))
    # People copy the address of the search page as often as that of the server.
    url = address.origin + address.url.removeprefix(address.origin).removesuffix(_PATHS[setup.engine])
    key = (setup.key or "").strip()
    if stored and (stored.engine, Address(stored.url).origin) == (setup.engine, address.origin):
        key = stored.key
    if setup.engine == "brave" and not key:
        raise SidekeepError(
            Fault.BAD_INPUT, say("Brave Search needs a key. Copy it from your Brave Search API account.")
        )
    address.check_key(key)
    return Chosen(setup.engine, url, key)


async def _ask(chosen: Chosen, query: str) -> _List:
    name, brave = NAMES[chosen.engine], chosen.engine == "brave"
    headers, fields = {"accept": "application/json"}, {"q": query}
    if brave:
        headers["x-subscription-token"] = chosen.key
        fields |= {"result_filter": "web", "text_decorations": "false"}
    else:
        # SearXNG has no key of its own, but a proxy in front of it may ask for one.
        headers |= {"authorization": f"Bearer {chosen.key}"} if chosen.key else {}
        fields["format"] = "json"
    server = Server(Address(chosen.url), headers)
    try:
        # What a query costs at Brave depends on the user's plan.
        async with Bill(name, cloud=brave, cost=None if brave else 0.0) as bill:
            url = f"{chosen.url}{_PATHS[chosen.engine]}?{urlencode(fields)}"
            reply = await server.fetch(url, seconds=SECONDS, bill=bill)
        return (msgspec.convert(reply, _BraveReply).web or _List([])) if brave else msgspec.convert(reply, _List)
    except Rejection as rejection:
        raise _rejected(chosen, rejection) from None
    except msgspec.ValidationError:
        raise _failed(
            say(
                "{origin} does not answer as {name} does. Correct the address.", origin=server.address.origin, name=name
            )
        ) from None
    except SidekeepError as error:
        if error.kind not in (Fault.PROVIDER_UNREACHABLE, Fault.STREAM_CUT):
            raise
        raise SidekeepError(Fault.PROVIDER_UNREACHABLE, _unreachable(error, name)) from None


def _unreachable(error: SidekeepError, name: str) -> str:
    """`net` speaks of a model server."""
    if error.kind is Fault.STREAM_CUT:
        return say("{name}'s reply broke off or was too long. Try again.", name=name)
    remedy = say("Start {name}, or correct the address.", name=name)
    return error.message.replace(say("Start the model server, or correct the address."), remedy)


def _rejected(chosen: Chosen, rejection: Rejection) -> SidekeepError:
    """In our own words: the server's may quote the key."""
    name, status = NAMES[chosen.engine], rejection.status
    if status == 403 and chosen.engine == "searxng":
        return _failed(
            say("SearXNG's JSON format is off. Add json to search.formats in its settings.yml, and restart it.")
        )
    if status in (401, 403) or "SUBSCRIPTION_TOKEN_INVALID" in rejection.body:
        return SidekeepError(Fault.PROVIDER_KEY, say("{name} did not accept the key. Copy it again.", name=name))
    if status == 429 and chosen.engine == "searxng":
        return _failed(
            say("SearXNG's limiter turns programs away. Set server.limiter to false, or run your own SearXNG.")
        )
    if status in (402, 429):
        return _failed(say("{name} says that your plan's limit is reached. Wait, or raise the limit.", name=name))
    if 300 <= status < 400:
        return _failed(
            say("{name} redirects elsewhere, which is not followed. Give the address that it redirects to.", name=name)
        )
    return _failed(
        say("{name} answered with HTTP {status}. Check the address, or try again later.", name=name, status=status)
    )


def _plain(chosen: Chosen, text: str | None) -> str:
    """Brave writes titles and snippets as HTML."""
    return unescape(_EMPHASIS.sub("", text or "")) if chosen.engine == "brave" else text or ""


def _failed(message: str) -> SidekeepError:
    return SidekeepError(Fault.PROVIDER_FAILED, message)
