"""Budgets over real pipes: the offer, the warning, the question, and two hosts."""

import time

import pytest

from native_host.errors import Fault
from native_host.harness.agent_model import use
from native_host.harness.browser import Page
from native_host.harness.model import MODEL
from native_host.harness.wire import Host
from tests.support.agent_runs import SHOP
from tests.support.chat import refusal, send
from tests.support.spending import ChargingModel, ledger, set_budget, warnings

GO_ON, CANCEL = {"choice": "go_on"}, {"choice": "cancel"}


def three_steps():
    yield use("read")
    yield use("read", what="controls")
    yield use("done", answer="Read.")


def test_budgets_are_offered_once_there_is_a_cloud_key(bare_host):
    assert bare_host.call("budget.get") == {"limits": [], "offer": False}
    host = bare_host.open_vault()
    with ChargingModel() as model:
        model.connect(host, key="own", local=True)
        assert not host.call("budget.get")["offer"]
        model.connect(host, key="paid")
    assert host.call("budget.get")["offer"]
    limit = {"period": "day", "unit": "tokens", "amount": 5}
    for bad in ([limit, limit], [{**limit, "amount": 0}]):
        assert refusal(host.call, "budget.set", limits=bad).kind is Fault.BAD_INPUT
    assert host.call("budget.set", limits=[]) == host.call("budget.get") == {"limits": [], "offer": False}


@pytest.mark.parametrize(("period", "unit", "amount"), [("day", "dollars", 0.5), ("month", "tokens", 500)])
def test_two_hosts_share_one_warning_and_one_limit(host, home, host_launcher, period, unit, amount):
    with ChargingModel("Noted.") as model, Host(home, [host_launcher]) as other:
        model.connect(host)
        set_budget(other.open_vault(), period, unit, amount)
        for each in (host, other, host):
            send(each, "Hello")
        assert not warnings(host) + warnings(other)
        send(other, "Hello")
        send(host, "Hello")
        assert len(warnings(other)) == 1 and not warnings(host) and not host.questions
        assert other.call("budget.get")["limits"][0]["used"] == amount

        for other.consent in (CANCEL, None, {"choice": "yes"}):
            assert refusal(send, other, "Hello").kind is Fault.CANCELLED
        assert len(model.requests) == len(ledger(host, "chat")) == 5 and "budget of" in other.questions[0]["words"]

        host.consent = GO_ON
        send(host, "Hello", after=send(host, "Hello"))
        assert len(host.questions) == 2 and len(model.requests) == 7

        send(other, "Hello", model={"provider": model.connect(other, name="Own", local=True), "model": MODEL})
        assert len(other.questions) == 3 and len(model.requests) == 8


@pytest.mark.parametrize(("answer", "ending", "calls"), [(GO_ON, "done", 3), (CANCEL, "stopped", 1)])
def test_a_run_asks_once_at_its_limit(agent, monkeypatch, answer, ending, calls):
    usual = agent.browser._answer
    monkeypatch.setattr(agent.browser, "_answer", lambda name, at: answer if name == "budget.ask" else usual(name, at))
    set_budget(agent.host, "run", "tokens", 10)
    for run in (1, 2):
        assert agent.run(three_steps, {SHOP: Page("Kettles")})["ending"] == ending
        assert len(agent.browser.got("budget.ask")) == run and len(agent.model.requests) == calls * run


def test_a_budget_in_dollars_says_once_that_it_misses_an_unknown_price(host, model):
    set_budget(host, "month", "dollars", 0.01)
    send(host, "Hello", after=send(host, "Hello"))
    [words] = warnings(host)
    assert f"price of {MODEL} is unknown" in words and not host.questions


@pytest.mark.slow
def test_the_agents_time_does_not_run_while_it_asks(agent, monkeypatch):
    def slowly(name, params, usual=agent.browser._answer):
        if name != "budget.ask":
            return usual(name, params)
        time.sleep(9)
        return GO_ON

    monkeypatch.setattr(agent.browser, "_answer", slowly)
    set_budget(agent.host, "run", "tokens", 10)
    assert agent.run(three_steps, {SHOP: Page("Kettles")}, max_seconds=8)["ending"] == "done"
