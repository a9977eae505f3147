"""Connecting providers and listing their models."""

import asyncio
from importlib import import_module
from typing import TYPE_CHECKING

from msgspec import UNSET
from msgspec.structs import asdict

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.protocol.catalog import Empty
from native_host.protocol.methods.provider import (
    ProviderAdd,
    ProviderChoose,
    ProviderDiscover,
    ProviderDiscovered,
    ProviderFound,
    ProviderInfo,
    ProviderList,
    ProviderModel,
    ProviderModels,
    ProviderModelsQuery,
    ProviderPreset,
    ProviderPresets,
    ProviderRef,
    ProviderUpdate,
)
from native_host.providers.presets import CLOUD, LOCAL
from native_host.providers.provider import Connection, Provider
from native_host.server.call import Call

if TYPE_CHECKING:
    from native_host.providers.survey import Survey


def add(call: Call, params: ProviderAdd) -> ProviderRef:
    key = params.key or ""
    provider = Provider(params.name, params.api, params.url, params.model, key, params.local, params.context)
    return ProviderRef(call.services.providers.add(provider))


def list_(call: Call, _: Empty) -> ProviderList:
    providers, default = call.services.providers.listing()
    return ProviderList(
        [
            ProviderInfo(id, it.name, it.api, it.url, it.model, bool(it.key), it.local, it.context, id == default)
            for id, it in providers.items()
        ]
    )


def update(call: Call, params: ProviderUpdate) -> Empty:
    changes = {name: value for name, value in asdict(params).items() if value is not UNSET}
    if params.key is None:
        changes["key"] = ""
    call.services.providers.update(**changes)
    return Empty()


def remove(call: Call, params: ProviderRef) -> Empty:
    call.services.providers.remove(params.id)
    return Empty()


def choose(call: Call, params: ProviderChoose) -> Empty:
    call.services.providers.choose(params.id, params.model)
    return Empty()


async def presets(_call: Call, _: Empty) -> ProviderPresets:
    return ProviderPresets(
        [ProviderPreset(it.name, it.api, it.url, it in CLOUD, it.key_prefix, it.key_page) for it in CLOUD + LOCAL]
    )


async def models(call: Call, params: ProviderModelsQuery) -> ProviderModels:
    await asyncio.to_thread(_get_ready, call)
    from native_host.providers.listing import list_models

    if params.id is None and params.api and params.url:
        connection, word = Connection(params.api, params.url, params.key or ""), None
    elif params.id and params == ProviderModelsQuery(params.id):
        id = params.id
        stored = await asyncio.to_thread(lambda: call.services.providers.get(id))
        connection, word = Connection(stored.api, stored.url, stored.key), stored.local
    else:
        raise SidekeepError(Fault.BAD_INPUT, say("Give either a provider's id, or an api and a url."))
    return ProviderModels(_chat_models(connection, await list_models(connection), word))


async def discover(call: Call, params: ProviderDiscover) -> ProviderDiscovered:
    await asyncio.to_thread(_get_ready, call)
    from native_host.providers.listing import discover_servers

    servers = []
    for connection, found in await discover_servers(params.addresses):
        url = connection.root if found.kind.api == "ollama" else connection.base
        servers.append(ProviderFound(found.kind.name, found.kind.api, url, _chat_models(connection, found, None)))
    return ProviderDiscovered(servers)


def _get_ready(call: Call) -> None:
    """The ledger has to be open, if there is one. The HTTP client loads here, off the loop."""
    if call.services.vault.state() != "missing":
        call.services.vault.ensure_open()
    import_module("native_host.providers.listing")


def _chat_models(connection: Connection, found: "Survey", word: bool | None) -> list[ProviderModel]:
    from native_host.providers.survey import is_local

    return [ProviderModel(it.id, is_local(connection, it, word), it.context) for it in found.chat_models()]
