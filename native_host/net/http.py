"""JSON requests and streams to a model server, with bounded waits and sizes. Redirects are never followed."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import lru_cache
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any, cast

import httpx2
import msgspec

from native_host import __version__
from native_host.errors import Fault, SidekeepError
from native_host.language import later, say
from native_host.net.address import Address
from native_host.net.metering import Bill, metered

CONNECT_SECONDS = 10.0
# A model on a CPU can take minutes to load and read a long prompt, and says nothing meanwhile.
STALL_SECONDS = 600.0
STREAM_SECONDS = 3600.0
MAX_REPLY_BYTES = 16 << 20
MAX_STREAM_BYTES = 128 << 20
MAX_EVENTS = 500_000


class Rejection(Exception):
    """The server answered with an error, by its status or inside a stream."""

    def __init__(self, status: int, body: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(status)
        self.status, self.body, self.headers = status, body, headers or {}


class Dropped(SidekeepError):
    """The connection broke after it was made, as one that was kept open may at any time."""


class _Bounded(httpx2.AsyncByteStream):
    """A reply's bytes, counted below the parsers, which pass over comments and hold half a line."""

    def __init__(self, stream: object) -> None:
        self.since_event = self._total = 0
        self._stream = cast(httpx2.AsyncByteStream, stream)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._stream:
            self.since_event += len(chunk)
            self._total += len(chunk)
            if self.since_event > MAX_REPLY_BYTES or self._total > MAX_STREAM_BYTES:
                raise flood_error()
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


@dataclass(frozen=True, repr=False)
class Server:
    address: Address
    headers: Mapping[str, str]

    async def fetch(self, url: str, body: object = None, *, seconds: float, bill: Bill | None = None) -> Any:
        """The reply to a GET, or to a POST of `body`. None if it is not JSON."""
        try:
            with metered(bill) as bill:
                async with asyncio.timeout(seconds), self._open(url, body, bill) as response:
                    reply = await _whole(response)
            return msgspec.json.decode(reply)
        except TimeoutError:
            raise self._unreachable(later("{origin} did not answer in time.")) from None
        except (ValueError, RecursionError):
            return None

    async def stream(self, url: str, body: object, bill: Bill | None = None) -> AsyncGenerator[str]:
        """The data of each server-sent event, or each line of JSON, or else the whole reply."""
        now = asyncio.get_running_loop().time
        deadline = now() + STREAM_SECONDS
        try:
            with metered(bill) as bill:
                async with self._open(url, body, bill) as response:
                    source = response.stream = _Bounded(response.stream)
                    payloads = _payloads(response)
                    for _ in range(MAX_EVENTS):
                        if now() > deadline:
                            raise SidekeepError(
                                Fault.STREAM_CUT, say("The model was still answering after an hour, so it was stopped.")
                            )
                        # Timed by event, because keep-alive comments would hold off the read timeout for ever.
                        async with asyncio.timeout(STALL_SECONDS):
                            payload = await anext(payloads, None)
                        if payload is None:
                            return
                        source.since_event = 0
                        if payload.strip():
                            yield payload
                    raise flood_error()
        except (TimeoutError, httpx2.TimeoutException):
            raise SidekeepError(Fault.STREAM_CUT, say("The model went silent. Try again.")) from None

    @asynccontextmanager
    async def _open(self, url: str, body: object, bill: Bill) -> AsyncIterator[httpx2.Response]:
        method, content = ("GET", None) if body is None else ("POST", msgspec.json.encode(body))
        client = _client(asyncio.get_running_loop(), self.address.private)
        timeout = httpx2.Timeout(STALL_SECONDS, connect=CONNECT_SECONDS)
        try:
            async with client.stream(method, url, content=content, headers=self.headers, timeout=timeout) as response:
                if not response.is_success:
                    bill.waive()
                    raise Rejection(response.status_code, await _whole(response), response.headers)
                yield response
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
            bill.waive()
            untrusted = "certificate" in str(error).lower()
            cause = (
                later("{origin} has an untrusted certificate.") if untrusted else later("{origin} cannot be reached.")
            )
            raise self._unreachable(cause) from None
        except httpx2.TimeoutException:
            raise
        except httpx2.SSEError:
            raise flood_error() from None
        except httpx2.RequestError:
            raise Dropped(
                Fault.STREAM_CUT, say("The connection to {host} broke. Try again.", host=self.address.host)
            ) from None

    def _unreachable(self, cause: str) -> SidekeepError:
        if self.address.private:
            remedy = say("Start the model server, or correct the address.")
        else:
            remedy = say("Check your connection, or correct the address.")
        return SidekeepError(Fault.PROVIDER_UNREACHABLE, " ".join((say(cause, origin=self.address.origin), remedy)))


def flood_error() -> SidekeepError:
    return SidekeepError(
        Fault.STREAM_CUT, say("The server sent more than any answer needs, so it was stopped. Try again.")
    )


@lru_cache(maxsize=2)
def _client(_: asyncio.AbstractEventLoop, private: bool) -> httpx2.AsyncClient:
    """Connections belong to a loop. A client with a transport of its own ignores the environment's proxies."""
    limits = httpx2.Limits(max_connections=64, keepalive_expiry=60)
    try:
        return httpx2.AsyncClient(
            transport=httpx2.AsyncHTTPTransport(limits=limits) if private else None,
            limits=limits,
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
            headers={
                "user-agent": f"sidekeep/{__version__}",
                "content-type": "application/json",
                "accept-encoding": "identity",
            },
        )
    except (ImportError, ValueError):
        raise SidekeepError(
            Fault.PROVIDER_UNREACHABLE, say("The proxy set in the environment cannot be used. Set an http:// proxy.")
        ) from None


async def _whole(response: httpx2.Response) -> str:
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            raise flood_error()
    return body.decode(errors="replace")


async def _payloads(response: httpx2.Response) -> AsyncIterator[str]:
    kind = response.headers.get("content-type", "").lower()
    if kind.startswith("text/event-stream"):
        async for event in httpx2.EventSource(response, MAX_REPLY_BYTES):
            yield event.data
    elif "ndjson" in kind:
        # aiter_lines has no bound, and also splits at U+2028, which JSON strings may hold.
        line = bytearray()
        async for chunk in response.aiter_bytes():
            *ended, rest = chunk.split(b"\n")
            for piece in ended:
                yield (line + piece).decode(errors="replace")
                line.clear()
            line += rest
            if len(line) > MAX_REPLY_BYTES:
                raise flood_error()
        yield line.decode(errors="replace")
    else:
        yield await _whole(response)
