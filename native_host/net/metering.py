"""Says what the calls that are made from here on are for."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from native_host.vault.ledger import Purpose

_purpose: ContextVar[Purpose] = ContextVar("purpose", default="setup")


@contextmanager
def calling_for(purpose: Purpose) -> Iterator[None]:
    token = _purpose.set(purpose)
    try:
        yield
    finally:
        _purpose.reset(token)
