"""The `declarativeNetRequest` rules that let this install's sidebar, and nobody else, frame the web-chat sites."""

import re
from collections.abc import Iterable
from typing import Any

from native_host.errors import Fault, SidekeepError
from native_host.guards.addresses import parse_address
from native_host.guards.sites import HOST_NAME, WEB_CHAT_SITES
from native_host.language import say

MOST_SITES = 200

_EXTENSION_ORIGIN = re.compile(
    r"chrome-extension://[a-p]{32}|moz-extension://[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
)
_OUTSIDE_TABS = -1


def frame_rules(extension_origin: str, sites: Iterable[str] | None) -> list[dict[str, Any]]:
    """One rule for each enabled site, given by its host. None enables all built-in ones."""
    origin = extension_origin.removesuffix("/")
    if not _EXTENSION_ORIGIN.fullmatch(origin):
        raise SidekeepError(
            Fault.BAD_INPUT,
            say("That is not an extension's origin. Give chrome-extension://ID or moz-extension://UUID."),
        )
    hosts = list(dict.fromkeys(map(_host, [site.host for site in WEB_CHAT_SITES] if sites is None else sites)))
    if len(hosts) > MOST_SITES:
        raise SidekeepError(
            Fault.TOO_LARGE, say("At most {limit} sites can be enabled. Disable some.", limit=MOST_SITES)
        )
    return [_rule(number, origin, host, hosts) for number, host in enumerate(hosts, 1)]


def _host(site: str) -> str:
    address = None if re.search(r"[\s/\\:@?#]", site) else parse_address(f"https://{site}")
    if address is None or not HOST_NAME.fullmatch(address.host):
        raise SidekeepError(
            Fault.BAD_INPUT, say("A site is not a host name. Give it as chat.example.org, with no path.")
        )
    return address.host


def _rule(number: int, origin: str, host: str, enabled: list[str]) -> dict[str, Any]:
    site = next((site for site in WEB_CHAT_SITES if site.host == host), None)
    # A site that has moved sends its frame on from the old host to the new one.
    own_hosts = [other.host for other in WEB_CHAT_SITES if site and other.name == site.name and other.host in enabled]
    condition = {
        "requestDomains": [host],
        "initiatorDomains": [origin.partition("://")[2], *(own_hosts or [host])],
        "resourceTypes": ["sub_frame"],
        # Without this, a third party could frame an open page of the site and let it navigate to a protected one.
        "tabIds": [_OUTSIDE_TABS],
        **({"urlFilter": f"||{host}{site.path}^"} if site and site.path else {}),
    }
    headers = [
        {"header": "x-frame-options", "operation": "remove"},
        # Set and not removed, so that a third party inside the panel cannot frame the site either.
        {"header": "content-security-policy", "operation": "set", "value": f"frame-ancestors {origin} 'self'"},
    ]
    action = {"type": "modifyHeaders", "responseHeaders": headers}
    return {"id": number, "priority": 1, "condition": condition, "action": action}
