"""From a method's name to its handler, and from an exception to an error object."""

import asyncio
import inspect
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from native_host.assistant.services import Services
from native_host.assistant.spending.account import Account, limits_of
from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.net.metering import calling_for, metering
from native_host.protocol.catalog import Method, find_method
from native_host.server.call import Call
from native_host.vault.deposits import deposits_of
from native_host.vault.ledger import Purpose

_STANDARD_CODES = {
    Fault.BAD_MESSAGE: -32600,
    Fault.UNKNOWN_METHOD: -32601,
    Fault.BAD_INPUT: -32602,
    Fault.INTERNAL: -32603,
}
_OTHER_CODE = -32000
_PURPOSES: dict[str, Purpose] = {
    "chat": "chat",
    "agent": "agent",
    "improve": "rewrite",
    "recipe": "recipe",
    "file": "fetch",
}

_routes: dict[str, tuple[Method, Callable[[Call, Any], Any]]] = {}


async def dispatch(call: Call, name: str, params: dict[str, Any]) -> object:
    """Runs a coroutine on the loop, and a plain function in a worker thread."""
    if name not in _routes:
        # A domain's first call imports its libraries, which must not stall `hello` or Stop.
        _routes[name] = await asyncio.to_thread(route, name) if "." in name else route(name)
    method, handler = _routes[name]
    try:
        checked = msgspec.convert(params, method.params)
    except msgspec.ValidationError as error:
        raise SidekeepError(
            Fault.BAD_INPUT, say("Bad parameters for {name}: {error}.", name=name, error=error)
        ) from None
    await _collect_deposits(call.services, name)
    account = Account(call.services.vault, call.id, call.peer)
    try:
        with metering(account), calling_for(_PURPOSES.get(method.domain, "setup")):
            if inspect.iscoroutinefunction(handler):
                return await handler(call, checked)
            return await asyncio.to_thread(handler, call, checked)
    finally:
        # Rows that were held for want of an open vault may have one now.
        if account.active or name in ("vault.create", "vault.unlock"):
            await account.close()


async def _collect_deposits(services: Services, name: str) -> None:
    """Before any request that could miss them. `hello` and Stop do not wait."""

    def collect() -> None:
        limits_of(services.vault).ledger.collect()
        services.history.collect()

    if "." in name and deposits_of(services.vault).waiting() and services.vault.state() == "open":
        await asyncio.to_thread(collect)


def route(name: str) -> tuple[Method, Callable[[Call, Any], Any]]:
    """A handler whose name is a keyword or a built-in, such as `import` or `list`, ends in an underscore."""
    method = find_method(name)
    handlers = vars(import_module(f"native_host.server.methods.{method.domain}"))
    verb = name.rpartition(".")[2]
    return method, handlers.get(f"{verb}_") or handlers[verb]


def error_object(error: Exception) -> dict[str, object]:
    if not isinstance(error, SidekeepError):
        # An exception's text can hold content, so only its type and its place are logged.
        places = " < ".join(
            f"{Path(at.filename).name}:{at.lineno}" for at in traceback.extract_tb(error.__traceback__)[::-1]
        )
        sys.stderr.write(f"sidekeep-host: {type(error).__name__} at {places}\n")
        error = SidekeepError(
            Fault.INTERNAL, say("Sidekeep met a fault of its own ({kind}). Try again.", kind=type(error).__name__)
        )
    code = _STANDARD_CODES.get(error.kind, _OTHER_CODE)
    return {"code": code, "message": error.message, "data": {"kind": error.kind, **error.details}}
