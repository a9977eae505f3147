"""The `search.*` methods."""

from native_host.assistant.web_search import engines
from native_host.protocol.catalog import Empty
from native_host.protocol.methods import search as wire
from native_host.server.call import Call


def get(call: Call, _: Empty) -> wire.SearchInfo:
    return _info(engines.chosen_engine(call.services.vault))


async def set_(call: Call, params: wire.SearchSetup) -> wire.SearchInfo:
    return _info(await engines.set_up(call.services.vault, params))


def remove(call: Call, _: Empty) -> wire.SearchInfo:
    engines.switch_off(call.services.vault)
    return _info(None)


def _info(chosen: engines.Chosen | None) -> wire.SearchInfo:
    return wire.SearchInfo(chosen.engine, chosen.url, bool(chosen.key)) if chosen else wire.SearchInfo(None, "", False)
