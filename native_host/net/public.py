"""Fetches from the public internet, as nobody: never from this machine or its network, and never from a web chat."""

import asyncio
import socket
from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.request import getproxies, proxy_bypass_environment  # type: ignore[attr-defined]

import ada_url
import httpx2

from native_host import __version__
from native_host.errors import Fault, SidekeepError
from native_host.guards.addresses import Address, parse_address
from native_host.guards.sites import Site, is_web_chat
from native_host.language import say
from native_host.net.metering import calling_for, metered

MAX_REDIRECTS = 5
CONNECT_SECONDS = 5.0
_REDIRECTS = (301, 302, 303, 307, 308)
_IPV6_INTERNET = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Python takes these for global: protocol assignments, 6to4, IPv6 examples, and Azure's door to its own hosts.
_NOT_PUBLIC = [
    ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "3fff::/20", "168.63.129.16/32")
]

_Progress = Callable[[str, int, int], None]


@dataclass(frozen=True, slots=True)
class Fetched:
    url: str
    """After redirects."""
    content_type: str
    """In lower case, without parameters."""
    data: bytes


@dataclass(frozen=True, slots=True)
class Target:
    """An address that may be fetched, and the public numbers that its name led to."""

    address: Address
    numbers: Sequence[IPv4Address | IPv6Address]


async def look_up(url: str, own_sites: Sequence[Site]) -> Target:
    address = _admit(url, own_sites)
    return Target(address, await _public_numbers(address))


async def fetch(
    url: str | Target, *, limit: int, seconds: float, progress: _Progress | None = None, own_sites: Sequence[Site] = ()
) -> Fetched:
    """`limit` counts bytes after decompression. `own_sites` are the web chats that the user added."""
    try:
        async with asyncio.timeout(seconds):
            for _ in range(MAX_REDIRECTS + 1):
                target = url if isinstance(url, Target) else await look_up(url, own_sites)
                address = target.address
                transport = connector(_proxy_for(address))
                with calling_for("fetch"), metered():
                    async with transport, aclosing(await _get(transport, target)) as response:
                        if response.status_code not in _REDIRECTS or "location" not in response.headers:
                            _check_status(response.status_code, address)
                            kind = response.headers.get("content-type", "").partition(";")[0].strip().lower()
                            return Fetched(address.href, kind, await _body(response, limit, progress))
                        url = _follow(address, response.headers["location"])
    except TimeoutError:
        raise _failed(say("The download took more than {seconds:g} seconds.", seconds=seconds)) from None
    except (httpx2.RequestError, httpx2.InvalidURL):
        raise _failed(say("The download broke off or was garbled.")) from None
    raise _failed(say("The address redirects more than {limit} times.", limit=MAX_REDIRECTS))


async def resolve(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(each[4][0]) for each in found))


def connector(proxy: str | None) -> httpx2.AsyncBaseTransport:
    """Without a client around it there are no cookies and no saved logins."""
    try:
        return httpx2.AsyncHTTPTransport(proxy=proxy)
    except (ImportError, ValueError, httpx2.InvalidURL):
        raise SidekeepError(
            Fault.DOWNLOAD_FAILED, say("The proxy set in the environment cannot be used. Set an http:// proxy.")
        ) from None


def _proxy_for(address: Address) -> str | None:
    """Only a tunnel can be held to the number that was checked: for plain HTTP, a proxy looks the name up again."""
    proxies = getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    if not proxy or proxy_bypass_environment(address.origin.partition("://")[2], proxies):
        return None
    if address.scheme != "https":
        raise SidekeepError(
            Fault.REFUSED, say("Through a proxy, only https:// addresses are fetched. Attach the file instead.")
        )
    return proxy if "://" in proxy else f"http://{proxy}"


def _admit(url: str, own_sites: Sequence[Site]) -> Address:
    address = parse_address(url)
    if address is None or not address.is_web:
        raise SidekeepError(
            Fault.REFUSED, say("Only http:// and https:// addresses are fetched. Attach the file instead.")
        )
    if not address.href.startswith(f"{address.origin}/"):
        raise SidekeepError(
            Fault.REFUSED, say("An address with a login in it is not fetched. Attach the file instead.")
        )
    if is_web_chat(address.href, own_sites):
        raise SidekeepError(
            Fault.REFUSED, say("{host} is a web chat, and Sidekeep reads nothing from those.", host=address.host)
        )
    if address.is_private:
        raise _not_public(address)
    return address


async def _public_numbers(address: Address) -> list[IPv4Address | IPv6Address]:
    try:
        numbers = [ip_address(address.host.strip("[]"))]
    except ValueError:
        try:
            numbers = [ip_address(each) for each in await resolve(address.host)]
        except (OSError, UnicodeError):
            raise _failed(say("{host} was not found.", host=address.host)) from None
    if not all(map(_is_public, numbers)):
        raise _not_public(address)
    return numbers


def _is_public(number: IPv4Address | IPv6Address) -> bool:
    if number in _NAT64:
        number = IPv4Address(number.packed[-4:])
    if number.version == 6 and number not in _IPV6_INTERNET:
        return False
    return number.is_global and not number.is_multicast and not any(number in each for each in _NOT_PUBLIC)


async def _get(transport: httpx2.AsyncBaseTransport, target: Target) -> httpx2.Response:
    """Connects to a number that was checked. The name goes only into the Host header and the certificate check."""
    address = target.address
    headers = {
        "host": address.origin.partition("://")[2],
        "user-agent": f"sidekeep/{__version__}",
        "accept": "*/*",
        "accept-encoding": "gzip",
    }
    extensions = {"sni_hostname": address.host.strip("[]"), "timeout": {"connect": CONNECT_SECONDS}}
    cause = say("{host} cannot be reached.", host=address.host)
    for number in target.numbers:
        url = httpx2.URL(address.href).copy_with(host=str(number))
        try:
            return await transport.handle_async_request(
                httpx2.Request("GET", url, headers=headers, extensions=extensions)
            )
        except httpx2.ProxyError:
            cause = say("Your proxy refused to connect to {host}.", host=address.host)
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            if "certificate" in str(error).lower():
                cause = say("{host} has an untrusted certificate.", host=address.host)
    raise _failed(cause)


def _follow(address: Address, location: str) -> str:
    try:
        url: str = ada_url.join_url(address.href, location)
    except ValueError:
        raise _failed(say("{host} redirects to something that is no address.", host=address.host)) from None
    return url


def _check_status(status: int, address: Address) -> None:
    if status in (401, 403):
        raise _failed(
            say("{host} wants a login or turns programs away (HTTP {status}).", host=address.host, status=status)
        )
    if status != 200:
        raise _failed(say("{host} answered with HTTP {status}.", host=address.host, status=status))


async def _body(response: httpx2.Response, limit: int, progress: _Progress | None) -> bytes:
    too_large = SidekeepError(
        Fault.TOO_LARGE, say("The download is over the limit of {size:.3g} MB.", size=limit / (1 << 20))
    )
    length = response.headers.get("content-length", "")
    total = int(length) if length.isdecimal() else 0
    if total > limit:
        raise too_large
    body = bytearray()
    # The library unpacks a mebibyte at a time, so a bomb is stopped here too.
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > limit:
            raise too_large
        if progress:
            progress(say("Downloading"), response.num_bytes_downloaded, total)
    return bytes(body)


def _not_public(address: Address) -> SidekeepError:
    return SidekeepError(
        Fault.REFUSED,
        say("{host} is not on the public internet, so it is not fetched. Attach the file instead.", host=address.host),
    )


def _failed(cause: str) -> SidekeepError:
    return SidekeepError(Fault.DOWNLOAD_FAILED, say("{cause} Try again, or save the file and attach it.", cause=cause))
