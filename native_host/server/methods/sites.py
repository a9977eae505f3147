"""The `sites.*` methods."""

from native_host.assistant import web_sites
from native_host.protocol.catalog import Empty
from native_host.protocol.methods import sites as wire
from native_host.server.call import Call


def list_(call: Call, _: Empty) -> wire.WebSites:
    return web_sites.list_sites(call.services.vault)


def add(call: Call, params: wire.SiteAdd) -> wire.WebSites:
    web_sites.add_site(call.services.vault, params.address, params.name)
    return web_sites.list_sites(call.services.vault)


def remove(call: Call, params: wire.SiteRemove) -> wire.WebSites:
    web_sites.remove_site(call.services.vault, params.host)
    return web_sites.list_sites(call.services.vault)


def enable(call: Call, params: wire.SiteEnable) -> wire.WebSites:
    web_sites.enable_site(call.services.vault, params.host, params.enabled)
    return web_sites.list_sites(call.services.vault)
