"""The list of methods, and the base of every message."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from msgspec import Struct

from native_host.errors import Fault, SidekeepError
from native_host.language import say

PROTOCOL = 1
DOMAINS = sorted(path.stem for path in Path(__file__).with_name("methods").glob("[a-z]*.py"))


class Params(Struct, forbid_unknown_fields=True):
    """What the extension sends. Unknown fields are refused."""


class Empty(Params):
    """Nothing."""


@dataclass(frozen=True)
class Method:
    """A request. One without a result is a notification."""

    name: str
    params: type[Struct]
    result: type[Struct] | None
    summary: str
    from_host: bool = False

    @property
    def domain(self) -> str:
        return domain_of(self.name)


def domain_of(name: str) -> str:
    return name.rpartition(".")[0] or "core"


@cache
def methods_of(domain: str) -> dict[str, Method]:
    return {method.name: method for method in import_module(f"native_host.protocol.methods.{domain}").METHODS}


def find_method(name: str) -> Method:
    """The method that the extension may call by this name."""
    domain = domain_of(name)
    method = methods_of(domain).get(name) if domain in DOMAINS else None
    if method is None or method.from_host:
        raise SidekeepError(Fault.UNKNOWN_METHOD, say("This host has no such method. Run `sidekeep doctor`."))
    return method
