"""Which sites are private, what a run has read of them, and where that may go."""

from collections.abc import Iterable

from native_host.guards.actions import NO_ADDRESS, THIS_TAB, web_origin
from native_host.guards.addresses import parse_address
from native_host.language import later, say

MEMORY = later("your memory")
TABS = later("your list of open tabs")
TYPED = later("the details that you typed")
TYPED_NAME = later("a name that you typed")
"""The sources that are no site. They are keys, and stay English until `in_words`."""


def in_words(source: str) -> str:
    """A source or a site, as a question names it."""
    if (page := source.removeprefix(f"{NO_ADDRESS} in ")) != source:
        return say("a document without an address in {page}", page=in_words(page))
    return say(source) if source in (MEMORY, TABS, TYPED, TYPED_NAME, NO_ADDRESS, THIS_TAB) else source


def namesakes(url: str) -> set[str]:
    """The origins that a name covers: the two usual redirects are to or from `www.`, and to `https`."""
    scheme, _, host = web_origin(url).partition("://")
    bare = host.removeprefix("www.")
    return {f"{each}://{www}{bare}" for each in (scheme, "https") for www in ("", "www.") if host}


class Flow:
    """It never looks at the data: a model can spell a secret in any way, such as by which links it follows."""

    def __init__(
        self, start: str, named_urls: Iterable[str], cookie_hosts: Iterable[str] | None, public_sites: Iterable[str]
    ) -> None:
        self._cookie_hosts = None if cookie_hosts is None else {host.lower().strip(".") for host in cookie_hosts}
        self._public = {web_origin(site) or site.lower() for site in public_sites}
        self._signed_in: set[str] = set()
        self._start = web_origin(start)
        self.named: set[str] = set()
        self.sources: set[str] = set()
        """All that was read and is private."""
        self.name(named_urls)

    def name(self, urls: Iterable[str]) -> None:
        self.named.update(*map(namesakes, urls))

    def sign_in(self, site: str) -> None:
        self._signed_in.add(site)

    def is_private(self, source: str) -> bool:
        address = parse_address(source)
        if address is None or not address.is_web:
            return True
        if not self._public.isdisjoint((address.origin, address.host)):
            return False
        if address.is_private or self._cookie_hosts is None or source in self._signed_in:
            return True
        return any(address.is_under(host) or host.endswith(f".{address.host}") for host in self._cookie_hosts)

    def is_open(self, site: str) -> bool:
        """Whether it can be read without a question."""
        known = site == self._start or site in self.named or site in self.sources or site in self._signed_in
        return known or not self.is_private(site)

    def read(self, source: str) -> None:
        if self.is_private(source):
            self.sources.add(source)

    def belongs(self, source: str, site: str) -> bool:
        """A name that the task uses for a thing is what the user wants looked up where they are. That a page shows
        it settles nothing, since a page can list every name."""
        if source == TYPED_NAME and site and site == self._start:
            return True
        return source == site or (source in (TYPED, TYPED_NAME) and site in self.named)

    def foreign_to(self, site: str) -> list[str]:
        """The sources whose content could reach this site."""
        return sorted(source for source in self.sources if not self.belongs(source, site))
