"""A provider as it is stored, and the way to its server."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.net.address import Address

Api = Literal["openai", "anthropic", "ollama"]

MIN_CONTEXT, MAX_CONTEXT = 256, 100_000_000
_MAX_FIELD = 4096
# What people paste after the base address, from a maker's example.
_ENDPOINTS = ("/chat/completions", "/messages", "/api/chat")


class Provider(Struct, frozen=True):
    name: str
    api: Api
    url: str
    model: str
    key: str = ""
    local: bool | None = None
    """The user's own word."""
    context: int | None = None

    def __repr__(self) -> str:
        return f"Provider({self.api})"

    def checked(self) -> "Provider":
        """Tidied for storing; it raises if it could never work."""
        if not self.name.strip() or not self.model.strip():
            raise SidekeepError(Fault.BAD_INPUT, say("A provider needs a name and a model."))
        if max(map(len, (self.name, self.url, self.model, self.key))) > _MAX_FIELD:
            raise SidekeepError(
                Fault.TOO_LARGE, say("Keep each of a provider's fields under {limit:,} characters.", limit=_MAX_FIELD)
            )
        if self.context is not None and not MIN_CONTEXT <= self.context <= MAX_CONTEXT:
            raise SidekeepError(
                Fault.BAD_INPUT,
                say("Give a window of {least} to {most:,} tokens.", least=MIN_CONTEXT, most=MAX_CONTEXT),
            )
        url = Connection(self.api, self.url, self.key).server.address.url
        return replace(self, name=self.name.strip(), url=url, model=self.model.strip(), key=self.key.strip())


class Connection:
    """The addresses and headers of one server."""

    def __init__(self, api: Api, url: str, key: str = "") -> None:
        # Listing the providers, which the sidebar waits for, must not load the HTTP client.
        from native_host.net.http import Server

        address = Address(url)
        self.api, self.key = api, key.strip()
        address.check_key(self.key)
        headers = {"anthropic-version": "2023-06-01"} if api == "anthropic" else {}
        if self.key:
            headers |= {"x-api-key": self.key} if api == "anthropic" else {"authorization": f"Bearer {self.key}"}
        self.server = Server(address, headers)
        base = address.url
        for endpoint in _ENDPOINTS:
            base = base.removesuffix(endpoint)
        self.root = base.removesuffix("/v1")
        """Where a server's own API is, beside the one that it imitates."""
        self.base = base if api == "openai" and base != address.origin else f"{self.root}/v1"
