"""The web-chat sites: those of the Web tab, which the agent and page capture are refused."""

from typing import Annotated

from msgspec import Meta, Struct

from native_host.protocol.catalog import Empty, Method, Params


class WebSite(Struct):
    host: str
    """It identifies the site."""
    name: str
    start: str
    """The address to open."""
    hosts: list[str]
    """`host` and any former one, for the permission and for `frames.rules`. Their subdomains belong to the site."""
    own: bool
    """Added by the user."""
    enabled: bool


class WebSites(Struct):
    sites: list[WebSite]
    """The built-in ones, then the user's own."""
    locked: bool
    """The user's own sites are missing from the list until the vault is unlocked."""
    damaged: bool
    """The user's own sites cannot be read. Adding one starts their list anew."""


class SiteAdd(Params):
    address: Annotated[str, Meta(max_length=2000)]
    """A host name, or the address to open. The whole host becomes the site."""
    name: Annotated[str, Meta(max_length=60)] = ""
    """By default the host."""


class SiteRemove(Params):
    host: str


class SiteEnable(Params):
    host: str
    enabled: bool = True


METHODS = [
    Method("sites.list", Empty, WebSites, "The sites, and which are enabled. It needs no vault."),
    Method("sites.add", SiteAdd, WebSites, "Seals a site of the user's own in the vault, enabled. It comes last."),
    Method("sites.remove", SiteRemove, WebSites, "Removes one of the user's own sites."),
    Method("sites.enable", SiteEnable, WebSites, "Switches a site on or off. A built-in one needs no vault."),
]
