"""The user's limits, and how much of each is used. Every host on the vault reads the same totals."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from msgspec import Struct

from native_host.errors import Fault, SidekeepError
from native_host.language import later, say, say_count
from native_host.protocol.methods.budget import BudgetLimit, BudgetUse
from native_host.vault.ledger import Ledger, Total
from native_host.vault.store import Vault

WARNING_SHARE = 0.8
_KIND, _ID = "budgets", "chosen"
_TOLD_KEPT = 200
_USED = {
    "run": later("Cloud models have used {used} of this run's budget of {amount}."),
    "day": later("Cloud models have used {used} of today's budget of {amount}."),
    "month": later("Cloud models have used {used} of this month's budget of {amount}."),
}


class _Stored(Struct):
    limits: list[BudgetLimit]
    told: list[str] = []
    """The warnings that were given."""


class Limits:
    def __init__(self, vault: Vault) -> None:
        self.ledger = Ledger(vault)
        self._vault, self._table = vault, vault.table(_KIND, _Stored)

    def chosen(self) -> list[BudgetLimit] | None:
        """None until the user has set limits or declined them."""
        try:
            stored = self._table.get(_ID) if self._vault.holds(_KIND) else None
        except SidekeepError as error:
            if error.kind is not Fault.VAULT_DAMAGED:
                raise
            raise SidekeepError(error.kind, say("The budgets are damaged. Set them again in the options.")) from None
        return stored.limits if stored else None

    def choose(self, limits: list[BudgetLimit]) -> None:
        if len({(each.period, each.unit) for each in limits}) < len(limits):
            raise SidekeepError(Fault.BAD_INPUT, say("Two budgets have the same period and unit. Keep one of them."))
        self._table.put(_ID, _Stored(limits))

    def use(self, limits: Sequence[BudgetLimit], run: Sequence[Total] = ()) -> list[BudgetUse]:
        if not limits:
            return []
        today = date.today()
        first = 1 if any(each.period == "month" for each in limits) else today.day
        days = self.ledger.totals(today.replace(day=number) for number in range(first, today.day + 1))
        totals = {"run": run, "day": days[today], "month": [each for day in days.values() for each in day]}
        return [BudgetUse(limit, used_of(limit, totals[limit.period])) for limit in limits]

    def is_news(self, warning: str) -> bool:
        """True once, in whichever host asks first."""
        with suppress(SidekeepError):
            if (stored := self._table.get(_ID)) is None or warning in stored.told:
                return False
            with self._vault.transaction():
                if (stored := self._table.get(_ID)) is None or warning in stored.told:
                    return False
                self._table.put(_ID, _Stored(stored.limits, [*stored.told[-_TOLD_KEPT:], warning]))
        return True


def occasion(limit: BudgetLimit) -> str:
    """Names a limit in its present period."""
    return f"{limit.period} {limit.unit} {date.today():{'%Y-%m' if limit.period == 'month' else '%Y-%m-%d'}}"


def in_words(use: BudgetUse) -> str:
    used, amount = (_amount(use.limit, each) for each in (use.used, use.limit.amount))
    return say(_USED[use.limit.period], used=used, amount=amount)


def used_of(limit: BudgetLimit, totals: Sequence[Total]) -> float:
    # Rounded, so that ten calls of ten cents reach a dollar.
    return round(sum(each.cost if limit.unit == "dollars" else each.tokens for each in totals if each.cloud), 9)


def _amount(limit: BudgetLimit, amount: float) -> str:
    if limit.unit == "tokens":
        return say_count(round(amount), "{count:,} token", "{count:,} tokens")
    return say("${amount:,.4f}", amount=amount) if 0 < amount < 0.01 else say("${amount:,.2f}", amount=amount)
