"""The ledger as the activity page shows it, and as a file."""

from datetime import date, datetime, timedelta

from native_host.assistant.agent import tables
from native_host.protocol.methods.agent import Extracted
from native_host.protocol.methods.conversation import Exported
from native_host.protocol.methods.ledger import Spending, Spent
from native_host.vault.ledger import Ledger, LedgerRow

_COLUMNS = ["time", "purpose", "model", "input_tokens", "output_tokens", "dollars", "seconds", "outcome", "estimated"]


def summary(ledger: Ledger, days: int) -> Spending:
    """Oldest day first."""
    today = date.today()
    found: dict[tuple[str, str, str], Spent] = {}
    for day, totals in ledger.totals(today - timedelta(back) for back in reversed(range(days))).items():
        for total in totals:
            key = day.isoformat(), total.model, total.purpose
            spent = found.setdefault(key, Spent(*key, 0, 0, 0.0, 0))
            spent.calls += total.calls
            spent.tokens += total.tokens
            spent.cost += total.cost
            spent.unpriced += total.unpriced
    return Spending(list(found.values()))


def spreadsheet(ledger: Ledger) -> Exported:
    table = Extracted(_COLUMNS, [_cells(row) for row in ledger.rows()])
    return Exported("sidekeep-ledger.csv", tables.export(table, "csv").text)


def _cells(row: LedgerRow) -> list[str]:
    time = datetime.fromtimestamp(row.at).astimezone().isoformat(timespec="seconds")
    tokens = ("" if each is None else str(each) for each in (row.input_tokens, row.output_tokens))
    cost = "unknown" if row.cost is None else f"{row.cost:.9f}".rstrip("0").rstrip(".")
    estimated = "yes" if row.estimated else "no"
    return [time, row.purpose, row.model, *tokens, cost, f"{row.seconds:.3f}", row.outcome, estimated]
