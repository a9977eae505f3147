"""Every outbound call, without its content."""

from native_host.assistant.spending import reports
from native_host.assistant.spending.account import limits_of
from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.protocol.catalog import Empty
from native_host.protocol.methods.conversation import Exported
from native_host.protocol.methods.ledger import LedgerList, LedgerRows, LedgerSummary, Spending
from native_host.server.call import Call


def list_(call: Call, params: LedgerList) -> LedgerRows:
    before = params.before
    if before is not None and not (before.isdecimal() and len(before) < 16):
        raise SidekeepError(Fault.BAD_INPUT, say("That is not a place in the ledger. Start from its first page."))
    rows, following = limits_of(call.services.vault).ledger.page(int(before) if before else None, params.limit)
    return LedgerRows(rows, str(following) if following else None)


def summary(call: Call, params: LedgerSummary) -> Spending:
    return reports.summary(limits_of(call.services.vault).ledger, params.days)


def export(call: Call, _: Empty) -> Exported:
    return reports.spreadsheet(limits_of(call.services.vault).ledger)
