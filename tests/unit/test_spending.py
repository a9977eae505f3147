"""The ledger's totals, and one run's account."""

import asyncio
import sqlite3
import time
from contextlib import closing
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from native_host.assistant.spending.account import Account, limits_of
from native_host.errors import Fault, SidekeepError
from native_host.harness.model import ScriptedModel
from native_host.net import models
from native_host.net.metering import Bill, calling_for, metered, metering, patience, run_clock
from native_host.protocol.methods.budget import BudgetLimit
from native_host.vault.ledger import Ledger, LedgerRow, add_up
from native_host.vault.store import FILE_NAME, Vault
from tests.support.spending import count_requests


class User:
    def __init__(self, choice="cancel", seconds=0):
        self.choice, self.seconds, self.asked = choice, seconds, 0

    def notify(self, method, params):
        pass

    async def ask(self, method, params):
        self.asked += 1
        await asyncio.sleep(self.seconds)
        return {"choice": self.choice}


@pytest.fixture
def vault(home):
    vault = Vault(home)
    vault.create("a phrase for a scratch vault")
    return vault


def row(tokens=10, cost=0.5, days_ago=0):
    return LedgerRow(time.time() - days_ago * 86_400, "chat", "m", tokens, 0, cost, 1.0, "ok", cloud=True)


async def call(purpose="chat"):
    with calling_for(purpose):
        async with Bill("m", cloud=True) as bill:
            with metered(bill):
                bill.report(10, 0)


def run(vault, user, story):
    async def main():
        with metering(Account(vault, 1, user)):
            await story()

    limits_of(vault).choose([BudgetLimit("day", "tokens", 20)])
    asyncio.run(main())


def test_totals_agree_with_the_rows_whatever_a_server_claims(vault):
    ledgers, days = [Ledger(vault), Ledger(vault)], [date.today() - timedelta(back) for back in range(4)]

    @given(st.integers(0, 1), st.none() | st.integers(), st.none() | st.floats(), st.integers(0, 2))
    def check(host, tokens, cost, days_ago):
        ledgers[host].add(lambda: row(tokens, cost, days_ago))
        totals = [each for day in ledgers[host].totals(days).values() for each in day]
        [whole] = add_up([], ledgers[1 - host].rows())
        assert sum(each.tokens for each in totals) == whole.tokens and all(each.cost >= 0 for each in totals)
        assert sum(each.calls for each in totals) == whole.calls

    check()


def test_a_damaged_total_is_made_anew_from_the_rows(vault, home):
    ledger = Ledger(vault)
    ledger.add(row)
    ledger.settle()
    with closing(sqlite3.connect(home / FILE_NAME)) as file, file:
        file.execute("UPDATE records SET sealed = randomblob(60) WHERE kind = 'ledger_days'")
    ledger.add(row)
    assert [each.tokens for each in ledger.totals([date.today()])[date.today()]] == [20]


@pytest.mark.parametrize("purpose", ["title", "summary", "suggestion", "needs_web", "decision"])
def test_side_requests_are_skipped_at_the_limit_even_after_a_yes(vault, purpose):
    async def story():
        await call(purpose)
        await call()
        await asyncio.gather(call(), call("check"))
        with pytest.raises(SidekeepError) as caught:
            await call(purpose)
        assert caught.value.kind is Fault.OVER_BUDGET

    run(vault, user := User("go_on"), story)
    assert user.asked == 1 and len(limits_of(vault).ledger.rows()) == 4


def test_trying_a_key_needs_no_yes(vault):
    async def story():
        for purpose in ("chat", "chat", "setup"):
            await call(purpose)

    run(vault, user := User(), story)
    assert user.asked == 0 and len(limits_of(vault).ledger.rows()) == 3


def test_locking_the_vault_neither_ends_a_run_nor_lifts_its_limit(vault):
    async def story():
        await call()
        vault.lock()
        await call()
        with pytest.raises(SidekeepError) as caught:
            await call()
        assert caught.value.kind is Fault.CANCELLED

    run(vault, User(), story)


def test_the_wait_for_an_answer_uses_up_no_time(vault):
    async def story():
        await call()
        await call()
        clock = run_clock()
        with pytest.raises(TimeoutError):
            async with patience(1.2):
                await call()
                passed.append(time.monotonic() - clock())
                await asyncio.Event().wait()

    passed = []
    run(vault, User("go_on", seconds=1.3), story)
    assert passed[0] > 1.2


def test_a_request_to_the_hub_is_a_row(vault, monkeypatch):
    received = count_requests(monkeypatch)
    models.silence_hub()
    from huggingface_hub import constants, hf_api

    with ScriptedModel() as server, metering(Account(vault, 1, User())):
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(hf_api.api, "endpoint", server.url)
        with pytest.raises(SidekeepError):
            models.list_files("some/model")
    rows = limits_of(vault).ledger.rows()
    assert [(each.purpose, each.outcome) for each in rows] == [("setup", "failed")] and received.total() == 1
