"""The sites of the Web tab: the built-in ones that are switched on, and the user's own."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from native_host.errors import Fault, SidekeepError
from native_host.guards.addresses import parse_address, without_query
from native_host.guards.sites import HOST_NAME, WEB_CHAT_SITES, Site, is_web_chat
from native_host.language import say
from native_host.protocol.methods.sites import WebSite, WebSites
from native_host.vault.store import Vault

MOST_OWN_SITES = 100
ENABLED_FOLDER = "enabled-sites"
# A kind of record of its own, so that a locked vault can tell whether it holds any.
_KIND, _ID = "own-sites", "all"


class _Own(Struct, frozen=True):
    host: str
    name: str
    start: str
    enabled: bool = True


def own_sites(vault: Vault) -> list[Site]:
    """For the refusal, enabled or not. It raises where there are some that it cannot read."""
    return [Site(each.name, each.host) for each in _load(vault)]


def list_sites(vault: Vault) -> WebSites:
    sites = [
        WebSite(site.host, site.name, site.start, _hosts_of(site), False, _switch(vault, site.host).exists())
        for site in WEB_CHAT_SITES
        if site.start
    ]
    try:
        sites += [WebSite(own.host, own.name, own.start, [own.host], True, own.enabled) for own in _load(vault)]
    except SidekeepError as error:
        damaged = error.kind is Fault.VAULT_DAMAGED
        return WebSites(sites, locked=not damaged, damaged=damaged)
    return WebSites(sites, locked=False, damaged=False)


def add_site(vault: Vault, address: str, name: str) -> None:
    new = _own_site(address.strip(), " ".join(name.split()))
    with vault.transaction():
        owns = [] if list_sites(vault).damaged else _load(vault)
        if is_web_chat(new.start, [Site(each.name, each.host) for each in owns]):
            raise SidekeepError(
                Fault.BAD_INPUT, say("{host} is among the sites already. Pick it from the list.", host=new.host)
            )
        if len(owns) >= MOST_OWN_SITES:
            raise SidekeepError(
                Fault.TOO_LARGE, say("You can add {limit} sites. Remove one first.", limit=MOST_OWN_SITES)
            )
        _store(vault, [*owns, new])


def remove_site(vault: Vault, host: str) -> None:
    if _is_built_in(host):
        raise SidekeepError(Fault.REFUSED, say("A built-in site cannot be removed. Switch it off instead."))
    with vault.transaction():
        _store(vault, [each for each in _holding(vault, host) if each.host != host])
    vault.scrub()


def enable_site(vault: Vault, host: str, enabled: bool) -> None:
    if not _is_built_in(host):
        with vault.transaction():
            owns = _holding(vault, host)
            _store(vault, [replace(each, enabled=enabled) if each.host == host else each for each in owns])
        return
    switch = _switch(vault, host)
    try:
        if enabled:
            vault.home.mkdir(0o700, parents=True, exist_ok=True)
            switch.parent.mkdir(0o700, exist_ok=True)
            switch.touch(0o600)
        else:
            switch.unlink(missing_ok=True)
    except OSError as error:
        raise SidekeepError(
            Fault.STORAGE_FAILED,
            say("The choice was not saved: {cause}. Check Sidekeep's data folder.", cause=error.strerror),
        ) from None


def _own_site(typed: str, name: str) -> _Own:
    address = parse_address(typed if "://" in typed else f"https://{typed}")
    if address is None or not address.is_web or not HOST_NAME.fullmatch(address.host):
        raise SidekeepError(
            Fault.BAD_INPUT,
            say("That is not a site's address. Give one like chat.example.org or http://localhost:3000."),
        )
    shared = next((site for site in WEB_CHAT_SITES if site.path and site.host == address.host), None)
    if shared and not shared.holds(address):
        raise SidekeepError(
            Fault.BAD_INPUT,
            say("Of {host}, only {name} opens here. Use a normal tab.", host=shared.host, name=shared.name),
        )
    return _Own(address.host, name or address.host, without_query(address.href))


def _is_built_in(host: str) -> bool:
    return any(site.host == host and site.start for site in WEB_CHAT_SITES)


def _hosts_of(site: Site) -> list[str]:
    return [each.host for each in WEB_CHAT_SITES if each.name == site.name]


def _switch(vault: Vault, host: str) -> Path:
    """An empty file outside the vault, since the frame rules are needed before it is unlocked."""
    return vault.home / ENABLED_FOLDER / host


def _holding(vault: Vault, host: str) -> list[_Own]:
    owns = _load(vault)
    if all(each.host != host for each in owns):
        raise SidekeepError(Fault.NOT_FOUND, say("That site is not in the list. Add it first."))
    return owns


def _load(vault: Vault) -> list[_Own]:
    if not vault.holds(_KIND):
        return []
    try:
        return vault.table(_KIND, list[_Own]).get(_ID) or []
    except SidekeepError as error:
        if error.kind is not Fault.VAULT_DAMAGED:
            raise
        raise SidekeepError(
            error.kind, say("The list of your own sites is damaged. Add them again under Web.")
        ) from None


def _store(vault: Vault, owns: list[_Own]) -> None:
    table = vault.table(_KIND, list[_Own])
    if owns:
        table.put(_ID, owns)
    else:
        table.delete(_ID)
