"""Times the ledger with 100,000 rows over a year, in a scratch vault. Each figure is the best of several."""

import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

from native_host.assistant.spending import reports
from native_host.assistant.spending.budgets import Limits
from native_host.protocol.methods.budget import BudgetLimit
from native_host.vault.ledger import LedgerRow
from native_host.vault.store import Vault

ROWS = 100_000
PURPOSES = ("chat", "agent", "title", "suggestion", "decision")


def row(number):
    at = time.time() - (ROWS - number) * 365 * 86_400 / ROWS
    return LedgerRow(at, PURPOSES[number % 5], f"model-{number % 3}", 900, 100, 0.004, 1.5, "ok", cloud=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        vault = Vault(Path(folder))
        vault.create("a phrase for a scratch vault")
        limits = Limits(vault)
        ledger = limits.ledger
        for number in range(ROWS):
            ledger.add(partial(row, number))
        ledger.settle()
        limits.choose([BudgetLimit("month", "dollars", 50)])
        for name, job, times in (
            ("write a row", lambda: (ledger.add(partial(row, ROWS)), ledger.settle()), 20),
            ("check a month's budget", lambda: limits.use(limits.chosen()), 20),
            ("sum 30 days", lambda: reports.summary(ledger, 30), 20),
            ("sum a year", lambda: reports.summary(ledger, 366), 5),
            ("list 50 rows", lambda: ledger.page(None, 50), 20),
            ("export", lambda: reports.spreadsheet(ledger), 2),
        ):
            print(f"{name}: {min(timeit.repeat(job, number=1, repeat=times)) * 1000:.1f} ms")


if __name__ == "__main__":
    main()
