"""The account of one run: it enters each call in the ledger, warns near a limit, and asks at it."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from functools import cache
from typing import Any, Protocol

from native_host.assistant.spending.budgets import WARNING_SHARE, Limits, in_words, occasion, used_of
from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.net.metering import clocks_stopped
from native_host.protocol.methods.budget import BudgetNews, BudgetUse
from native_host.protocol.methods.core import RequestId
from native_host.vault.deposits import deposits_of
from native_host.vault.ledger import LedgerRow, Purpose, Total, add_up
from native_host.vault.store import Vault

_SKIPPED: set[Purpose] = {"title", "summary", "suggestion", "needs_web", "decision"}
_CLOSING_SECONDS = 2
_writer = ThreadPoolExecutor(1, "ledger")


class Listener(Protocol):
    def notify(self, method: str, params: object) -> None: ...

    async def ask(self, method: str, params: object) -> Any: ...


@cache
def limits_of(vault: Vault) -> Limits:
    """Not one of the services' parts, which the loop must not wait for."""
    return Limits(vault)


class Account:
    def __init__(self, vault: Vault, request: RequestId, user: Listener) -> None:
        self.waited = 0.0
        self.active = False
        """Whether the run has made a call."""
        self._limits, self._request, self._user = limits_of(vault), request, user
        self._vault = vault
        self._totals: list[Total] = []
        self._others: list[BudgetUse] = []
        """What other runs had used when the vault was last read."""
        self._told: set[str] = set()
        self._asking = asyncio.Lock()
        self._heard = False
        self._go_on: bool | None = None

    def ensure_recordable(self) -> None:
        """Before there is a vault, rows wait for one."""
        if not deposits_of(self._vault).prepare() and self._vault.state() == "locked":
            raise SidekeepError(Fault.VAULT_LOCKED, say("The vault is locked. Unlock it to go on."))

    def enter(self, row: Callable[[], LedgerRow]) -> None:
        self.active = True
        self._limits.ledger.add(row, self._count)
        _writer.submit(self._limits.ledger.settle)

    async def admit(self, purpose: Purpose) -> None:
        skippable = purpose in _SKIPPED
        if purpose == "setup" or (self._go_on and not skippable):
            return
        self._heard |= not skippable
        reached = await asyncio.to_thread(self._review, warn=not skippable, ended=False)
        if reached is None:
            return
        if skippable:
            raise SidekeepError(
                Fault.OVER_BUDGET, say("{used} Raise the budget in the options.", used=in_words(reached))
            )
        with clocks_stopped():
            async with self._asking:
                if self._go_on is None:
                    self._go_on = await self._ask(reached)
        if not self._go_on:
            raise SidekeepError(Fault.CANCELLED, say("{used} Nothing more was sent.", used=in_words(reached)))

    async def close(self) -> None:
        """Lets the rows reach the vault before the reply, after which another host may ask or this one may end."""
        # The run is over, so a late Stop must not take its result.
        with suppress(asyncio.CancelledError):
            await asyncio.wait([asyncio.wrap_future(_writer.submit(self._finish))], timeout=_CLOSING_SECONDS)

    def _count(self, row: LedgerRow) -> None:
        self._totals = add_up(self._totals, [row])

    def _finish(self) -> None:
        self._limits.ledger.settle()
        if self._heard:
            with suppress(SidekeepError):
                self._review(warn=True, ended=True)

    def _review(self, *, warn: bool, ended: bool) -> BudgetUse | None:
        """The first limit that is reached."""
        uses = self._uses()
        reached = next((each for each in uses if each.used >= each.limit.amount), None)
        if not (warn and uses):
            return reached
        for use in uses:
            of_run = use.limit.period == "run"
            near = round(use.used / use.limit.amount, 9) >= WARNING_SHARE and not (of_run and ended)
            # The question that follows says as much as the warning would.
            if near and self._is_news(occasion(use.limit), shared=not of_run) and (ended or use is not reached):
                self._warn(in_words(use))
        if all(each.limit.unit == "dollars" for each in uses):
            for model in {each.model for each in self._totals if each.cloud and each.unpriced and each.tokens}:
                if self._is_news(f"price {date.today():%Y-%m} {model}", shared=True):
                    self._warn(
                        say(
                            "The price of {model} is unknown, so a budget in dollars misses it. Add one in tokens.",
                            model=model,
                        )
                    )
        return reached

    def _uses(self) -> list[BudgetUse]:
        """Locking the vault during a run neither ends the run nor lifts its limits."""
        try:
            if limits := self._limits.chosen() or []:
                self._limits.ledger.settle()
            uses = self._limits.use(limits, self._totals)
        except SidekeepError as error:
            if error.kind is Fault.VAULT_DAMAGED:
                raise
            self._limits.ledger.settle()
            return [BudgetUse(each.limit, each.used + used_of(each.limit, self._totals)) for each in self._others]
        self._others = [BudgetUse(each.limit, each.used - used_of(each.limit, self._totals)) for each in uses]
        return uses

    def _is_news(self, warning: str, *, shared: bool) -> bool:
        known = warning in self._told
        self._told.add(warning)
        return not known and (not shared or self._limits.is_news(warning))

    def _warn(self, words: str) -> None:
        self._user.notify("budget.warn", BudgetNews(self._request, words))

    async def _ask(self, reached: BudgetUse) -> bool:
        began = time.monotonic()
        try:
            answer = await self._user.ask("budget.ask", BudgetNews(self._request, in_words(reached)))
        finally:
            self.waited += time.monotonic() - began
        return bool(answer == {"choice": "go_on"})
