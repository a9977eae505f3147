"""Lists of models for the user to pick from, and the search for servers on this computer."""

import asyncio
from collections.abc import Sequence

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.net.http import Rejection
from native_host.providers.failures import Failure
from native_host.providers.presets import LOCAL, preset_at
from native_host.providers.provider import Connection
from native_host.providers.survey import Survey, survey

_LIST_SECONDS, _DISCOVER_SECONDS = 15.0, 2.0
_MAX_ADDRESSES = 16


async def list_models(connection: Connection) -> Survey:
    """It raises if the key is wrong."""
    preset = preset_at(connection.server.address.origin)
    try:
        if preset.key_check:
            await connection.server.fetch(connection.base + preset.key_check, seconds=_LIST_SECONDS)
        return await survey(connection, _LIST_SECONDS)
    except Rejection as rejection:
        raise Failure(rejection, connection.key).error(preset.name if preset.url else say("The server")) from None


async def discover_servers(addresses: Sequence[str] | None) -> list[tuple[Connection, Survey]]:
    urls = [preset.url for preset in LOCAL] if addresses is None else dict.fromkeys(addresses)
    if len(urls) > _MAX_ADDRESSES:
        raise SidekeepError(Fault.TOO_LARGE, say("Give at most {limit} addresses.", limit=_MAX_ADDRESSES))
    # Every one of these servers offers the OpenAI-style list, and the survey tells them apart.
    connections = [Connection("openai", url) for url in urls]
    if not all(connection.server.address.loopback for connection in connections):
        raise SidekeepError(Fault.REFUSED, say("Only this computer is searched. Add another server by its address."))
    surveys = await asyncio.gather(*map(_look, connections))
    return [(connection, found) for connection, found in zip(connections, surveys, strict=True) if found]


async def _look(connection: Connection) -> Survey | None:
    try:
        return await survey(connection, _DISCOVER_SECONDS)
    except (Rejection, SidekeepError):
        return None
