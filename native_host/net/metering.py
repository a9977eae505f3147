"""Counts each request where it leaves: what it is for, whom it asks, and what it used.

    with calling_for("decision"):
        async with Bill("model-name", cloud=True) as bill:  # Over budget, this raises before anything is sent.
            reply = await server.fetch(url, body, seconds=2, bill=bill)
            bill.report(input_tokens, output_tokens)

A request without a bill gets a row all the same, which names no model.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import NamedTuple, Protocol, Self

from native_host.errors import Fault, SidekeepError
from native_host.vault.ledger import LedgerRow, Outcome, Purpose


class Used(NamedTuple):
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    estimated: bool = False


class Meter(Protocol):
    """Keeps the account of one run."""

    waited: float
    """Seconds for which the user was asked about a budget."""

    async def admit(self, purpose: Purpose) -> None:
        """Raises if a call to a cloud model may not be made."""

    def ensure_recordable(self) -> None:
        """Raises if a call that left now might never reach the ledger."""

    def enter(self, row: Callable[[], LedgerRow]) -> None:
        """Returns at once, in any thread. Making the row may block."""


_purpose: ContextVar[Purpose] = ContextVar("purpose", default="setup")
_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)
_timeouts: ContextVar[tuple[asyncio.Timeout, ...]] = ContextVar("timeouts", default=())


@contextmanager
def calling_for(purpose: Purpose) -> Iterator[None]:
    token = _purpose.set(purpose)
    try:
        yield
    finally:
        _purpose.reset(token)


@contextmanager
def metering(meter: Meter) -> Iterator[None]:
    token = _meter.set(meter)
    try:
        yield
    finally:
        _meter.reset(token)


class Bill:
    """One request to a model or a search engine. Budgets count and limit those that are `cloud`."""

    def __init__(self, model: str = "", *, cloud: bool = False, cost: float | None = None) -> None:
        """`cost` stands unless another is reported: 0 for what is free, None for an unknown price."""
        self.used: Callable[[], Used] = lambda: Used(cost=cost)
        """Called later and off the loop, so it may look up a price."""
        self._model, self._cloud, self._cost = model, cloud, cost
        self._meter, self._purpose = _meter.get(), _purpose.get()
        self._began: float | None = None
        self._chargeable = True

    async def __aenter__(self) -> Self:
        if self._cloud and self._meter:
            await self._meter.admit(self._purpose)
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        self.close(_outcome(error))

    def report(self, input_tokens: int | None, output_tokens: int | None, cost: float | None = None) -> None:
        used = Used(input_tokens, output_tokens, self._cost if cost is None else cost)
        self.used = lambda: used

    def open(self) -> None:
        """The request leaves. One that left before on this bill is being repeated, and gets its own row."""
        self.close("failed")
        if self._meter:
            self._meter.ensure_recordable()
        self._began, self._chargeable = time.monotonic(), True

    def waive(self) -> None:
        """The server was not reached, or turned the request away."""
        self._chargeable = False

    def close(self, outcome: Outcome) -> None:
        began, self._began = self._began, None
        if began is None or self._meter is None:
            return
        at, seconds = time.time(), round(time.monotonic() - began, 3)
        purpose, model, cloud = self._purpose, self._model, self._cloud
        measure = self.used if self._chargeable else lambda: Used(cost=0.0)

        def row() -> LedgerRow:
            read, written, cost, estimated = measure()
            return LedgerRow(at, purpose, model, read, written, cost, seconds, outcome, cloud, estimated)

        self._meter.enter(row)


@contextmanager
def metered(bill: Bill | None = None) -> Iterator[Bill]:
    """Around each request in this folder. A caller's bill stays open for what the reply tells."""
    own = bill or Bill(cost=0.0 if _purpose.get() in ("setup", "fetch") else None)
    own.open()
    outcome: Outcome = "ok"
    try:
        yield own
    except BaseException as error:
        outcome = _outcome(error)
        raise
    finally:
        if bill is None:
            own.close(outcome)


@asynccontextmanager
async def patience(seconds: float) -> AsyncIterator[None]:
    """`asyncio.timeout`, with a clock that stands still while the user is asked about a budget."""
    async with asyncio.timeout(seconds) as timeout:
        token = _timeouts.set((*_timeouts.get(), timeout))
        try:
            yield
        finally:
            _timeouts.reset(token)


@contextmanager
def clocks_stopped() -> Iterator[None]:
    now = asyncio.get_running_loop().time
    left = [(each, when - now()) for each in _timeouts.get() if (when := each.when()) and not each.expired()]
    for timeout, _ in left:
        timeout.reschedule(None)
    try:
        yield
    finally:
        for timeout, seconds in left:
            timeout.reschedule(now() + seconds)


def run_clock() -> Callable[[], float]:
    """`time.monotonic` without this run's waits for an answer about a budget."""
    meter = _meter.get()
    return lambda: time.monotonic() - (meter.waited if meter else 0)


def _outcome(error: BaseException | None) -> Outcome:
    if error is None:
        return "ok"
    stopped = error.kind is Fault.CANCELLED if isinstance(error, SidekeepError) else not isinstance(error, Exception)
    return "stopped" if stopped else "failed"
