"""Every outbound call, without its content."""

from typing import Annotated

from msgspec import Meta, Struct

from native_host.protocol.catalog import Empty, Method, Params
from native_host.protocol.methods.conversation import Exported
from native_host.vault.ledger import LedgerRow, Purpose


class LedgerList(Params):
    before: str | None = None
    """The `next` of the previous page."""
    limit: Annotated[int, Meta(ge=1, le=1000)] = 50


class LedgerRows(Struct):
    rows: list[LedgerRow]
    next: str | None


class LedgerSummary(Params):
    days: Annotated[int, Meta(ge=1, le=366)] = 30


class Spent(Struct):
    """The calls of one day, model and purpose."""

    day: str
    """ISO, in local time."""
    model: str
    purpose: Purpose
    calls: int
    tokens: int
    cost: float
    """US dollars, of the calls whose price is known."""
    unpriced: int
    """How many calls have an unknown price."""


class Spending(Struct):
    spent: list[Spent]


METHODS = [
    Method("ledger.list", LedgerList, LedgerRows, "A page of the ledger, newest first."),
    Method("ledger.summary", LedgerSummary, Spending, "Spending by day, model and purpose."),
    Method("ledger.export", Empty, Exported, "The whole ledger as CSV."),
]
