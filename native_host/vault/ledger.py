"""The ledger: one row for each outbound call, and never its content."""

import threading
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from datetime import date
from typing import Literal

from msgspec import Struct

from native_host.errors import Fault, SidekeepError
from native_host.vault.deposits import deposits_of
from native_host.vault.store import Vault

Purpose = Literal[
    "chat", "agent", "rewrite", "recipe", "check", "title", "summary", "suggestion", "needs_web",
    "decision", "search", "fetch", "setup",
]  # fmt: skip
"""`setup` is a question about a server itself, such as which models it has."""
Outcome = Literal["ok", "failed", "stopped"]

_KIND = "ledger"
_HELD = 100_000
_MOST_TOKENS = 10**12


class LedgerRow(Struct):
    at: float
    """Seconds since 1970."""
    purpose: Purpose
    model: str
    """Or the search engine. Empty for a fetch, whose address is content."""
    input_tokens: int | None
    output_tokens: int | None
    cost: float | None
    """US dollars; null where the price is unknown."""
    seconds: float
    outcome: Outcome
    cloud: bool = False
    """Whether it went to a cloud model or a paid engine, and so falls under budgets."""
    estimated: bool = False
    """The server did not say how many tokens it used, as when an answer is stopped."""


class Total(Struct, array_like=True):
    """The calls of one day that are alike."""

    model: str
    purpose: Purpose
    cloud: bool
    calls: int = 0
    tokens: int = 0
    cost: float = 0.0
    unpriced: int = 0


def add_up(totals: list[Total], rows: Iterable[LedgerRow]) -> list[Total]:
    found = {(each.model, each.purpose, each.cloud): each for each in totals}
    for row in rows:
        key = row.model, row.purpose, row.cloud
        total = found.setdefault(key, Total(*key))
        total.calls += 1
        total.tokens += (row.input_tokens or 0) + (row.output_tokens or 0)
        total.cost += row.cost or 0
        total.unpriced += row.cost is None
    return list(found.values())


class Ledger:
    """Rows wait until the vault takes them: in a deposit if it is locked, else in memory.

    Everything but `add` may block.
    """

    def __init__(self, vault: Vault) -> None:
        self._vault, self._deposits = vault, deposits_of(vault)
        self._rows, self._days = vault.table(_KIND, LedgerRow), vault.table("ledger_days", list[Total])
        self._coming: deque[Callable[[], LedgerRow]] = deque()
        self._held: deque[LedgerRow] = deque(maxlen=_HELD)
        self._writing = threading.RLock()

    def add(self, row: Callable[[], LedgerRow], made: Callable[[LedgerRow], object] = id) -> None:
        """`made` hears of the row at the next `settle`."""

        def make() -> LedgerRow:
            made(sound := _sound(row()))
            return sound

        self._coming.append(make)

    def settle(self) -> None:
        """Writes what it can. It opens no vault, since a keyring may show a prompt."""
        with self._writing:
            while self._coming:
                self._held.append(self._coming.popleft()())
            if self._held and self._vault.state() == "open":
                with suppress(SidekeepError):
                    self._write(self._held)
                    self._held.clear()
            if self._held and self._vault.state() == "locked" and self._deposits.put(_KIND, list(self._held)):
                self._held.clear()

    def collect(self) -> None:
        """Enters the rows that any host made while the vault was locked."""
        self._deposits.collect(_KIND, list[LedgerRow], self._write)

    def page(self, before: int | None, limit: int) -> tuple[list[LedgerRow], int | None]:
        """Newest first, and the `before` of the next page. Rows that are still held follow the stored ones."""
        with self._writing:
            stored = self._stored()
            numbered = dict(enumerate(self._held, stored + 1))
        end = min(before or 1 << 62, stored + len(numbered) + 1)
        start, rows = max(1, end - limit), []
        for number in reversed(range(start, end)):
            try:
                rows.append(numbered.get(number) or self._rows.get(_id(number)))
            except SidekeepError as error:
                if error.kind is not Fault.VAULT_DAMAGED:
                    raise
        return [row for row in rows if row], start if start > 1 else None

    def rows(self) -> list[LedgerRow]:
        """Oldest first."""
        with self._writing:
            return [*(self._all() if self._stored() else ()), *self._held]

    def totals(self, days: Iterable[date]) -> dict[date, list[Total]]:
        with self._writing:
            stored, held = self._stored(), _by_day(self._held)
            return {day: add_up(self._day(day) if stored else [], held.get(day, ())) for day in days}

    def _stored(self) -> int:
        if self._vault.state() != "missing":
            self._vault.ensure_open()
        self.settle()
        return 0 if self._vault.state() == "missing" else int(self._rows.last_id() or 0)

    def _write(self, rows: Collection[LedgerRow]) -> None:
        with self._vault.transaction():
            for day, alike in _by_day(rows).items():
                self._days.put(self._day_id(day), add_up(self._day(day), alike))
            first = int(self._rows.last_id() or 0) + 1
            self._rows.put_many((_id(number), row) for number, row in enumerate(rows, first))

    def _all(self) -> Iterator[LedgerRow]:
        return (row for _, row in self._rows.items())

    def _day(self, day: date) -> list[Total]:
        try:
            return self._days.get(self._day_id(day)) or []
        except SidekeepError as error:
            if error.kind is not Fault.VAULT_DAMAGED:
                raise
            return add_up([], _by_day(self._all()).get(day, ()))

    def _day_id(self, day: date) -> str:
        """Ids are not sealed, and must not tell on which days Sidekeep was used."""
        return self._vault.fingerprint(f"ledger {day}")


def _id(number: int) -> str:
    return f"{number:012}"


def _by_day(rows: Iterable[LedgerRow]) -> dict[date, list[LedgerRow]]:
    days: dict[date, list[LedgerRow]] = {}
    for row in rows:
        days.setdefault(date.fromtimestamp(row.at), []).append(row)
    return days


def _sound(row: LedgerRow) -> LedgerRow:
    """The figures are a server's. A negative one would refill a budget, and a huge one could not be stored."""
    row.input_tokens, row.output_tokens = (
        None if each is None else max(0, min(int(each), _MOST_TOKENS)) for each in (row.input_tokens, row.output_tokens)
    )
    row.cost = float(row.cost) if row.cost is not None and 0 <= row.cost < _MOST_TOKENS else None
    return row
