"""Spending, budgets, web search and the models beside the main one, on the options page."""

import csv

from native_host.harness.jev import ScriptedJev
from native_host.harness.search_engine import SearchEngine
from tests.support.browsers.page import until
from tests.support.first_run import KeyedServer, choose, choose_passphrase, unnamed
from tests.support.options import downloaded, record, retype, spent


def rows_of(page, name):
    return page.eval(
        """[...document.querySelectorAll(`table[aria-label="${args[0]}"] tbody tr`)]
        .map((row) => [...row.cells].map((cell) => cell.textContent))""",
        name,
    )


def limits(browser):
    return [tuple(use["limit"].values()) for use in browser.call("budget.get")["limits"]]


def enter_keyed_server(page, server):
    page.click("button", "Enter a server address")
    page.type("[name=url]", server.url)
    page.type("[name=key]", server.key)
    page.press("Enter")
    page.wait_for("label", "Monthly budget")


def choose_helpers(browser, page):
    page.click("[name='Change: model for side requests']")
    page.wait_until("document.querySelector('dialog select').length === 3")
    page.run("document.querySelector('dialog select').selectedIndex = 2")
    page.click("dialog button", "Save")
    page.wait_for(".setting", "large at")
    page.click("[name=suggestions]")
    until(lambda: browser.call("side.get")["suggestions"] is False, "the switch")
    assert browser.call("side.get")["model"]["model"] == "large"

    assert "second recipient" in page.wait_for(".decision", "Off")
    with ScriptedJev() as jev:
        page.click("[name='Set up: decision model']")
        page.wait_for("dialog", "second recipient")
        choose(page, "model", "")
        page.type("dialog [name=url]", jev.url)
        page.type("dialog [name=key]", jev.key)
        assert unnamed(page) == []
        page.press("Enter")
        page.wait_for(".decision", "Jev at 127.0.0.1")
    page.click("[name='Switch off: decision model']")
    page.click("dialog button", "Switch off")
    page.wait_for(".decision", "Off")
    assert browser.call("decision.get") == {"model": None, "jev_url": None}


def set_up_search(browser, page):
    page.click("nav a", "Web search")
    with SearchEngine("right") as engine:
        page.click("[name='Set up: SearXNG']")
        page.type("dialog [name=url]", engine.url)
        page.press("Enter")
        page.click("[name='Use instead: Brave Search']")
        page.type("dialog [name=url]", engine.url)
        page.type("dialog [name=key]", "wrong")
        page.press("Enter")
        page.wait_for("dialog [role=alert]", "did not accept the key")
        assert browser.call("search.get")["engine"] == "searxng"
        retype(page, "key", "right")
        page.press("Enter")
        page.click("[name='Remove: Brave Search']")
    page.click("dialog button", "Remove")
    page.wait_for(".lead", "Web search is off")


def test_from_a_first_key_to_what_it_cost(browser):
    page = browser.open_options("spending")
    page.wait_for(".empty", "No call has been made")
    assert page.text("h1") == "Activity"
    page.click("nav a", "Models")
    with KeyedServer(key="right") as server:
        page.click("button", "Add a model")
        enter_keyed_server(page, server)
        page.click("dialog button", "Add")
        choose_passphrase(page)
        page.click(".budget-offer button", "Set budgets")
        page.type("[name=day-dollars]", "2")
        page.type("[name=month-tokens]", "5000")
        page.press("Enter")
        page.wait_gone(".budget-offer")
        assert limits(browser) == [("day", "dollars", 2), ("month", "tokens", 5000)]
        choose_helpers(browser, page)
    set_up_search(browser, page)

    old = [spent("agent", "priced", 100, 0.25, days_ago=40) for _ in range(25)]
    record(browser, [*old, spent("chat", "priced", 4000, 1.7), spent("title", "<b>odd</b>", 2000, None)])
    page.click("nav a", "Activity")
    page.click(".views a", "Spending")
    page.wait_for(".figures", "$1.70 + unknown")
    assert ["<b>odd</b>", "1", "Unknown"] in rows_of(page, "Spending by model")
    assert rows_of(page, "Spending by purpose")[0] == ["Chat", "1", "$1.70"]
    assert rows_of(page, "Spending by day")[0][2:] == ["6,000", "$1.70 + unknown"]
    assert rows_of(page, "Latest calls")[0][-1] == "Unknown"
    page.wait_for(".meter.near", "$1.70 of $2.00")
    page.wait_for(".meter.reached", "6,000 of 5,000 tokens")
    assert unnamed(page) == []
    choose(page, "unit", "tokens")
    choose(page, "days", "90")
    until(lambda: ["priced", "26", "6,500"] in rows_of(page, "Spending by model"), "tokens of 90 days")

    total = len(browser.call("ledger.list", limit=1000)["rows"])
    page.click("button", "Older")
    page.wait_for(".pager", f"26\N{EN DASH}{total} of {total} calls")
    page.click("button", "Export CSV")
    assert len(list(csv.DictReader(downloaded(browser, "*.csv").decode("utf-8-sig").splitlines()))) == total
    page.wait_for(".news", "in your downloads")
    assert len(rows_of(page, "Latest calls")) == total - 25


def test_the_first_run_takes_a_budget_beside_the_key(browser):
    with KeyedServer(key="right") as server:
        panel = browser.open_panel()
        enter_keyed_server(panel, server)
        panel.type("[name=month-dollars]", "12.5")
        panel.click("button", "Start")
        choose_passphrase(panel)
        panel.wait_for("textarea")
    assert limits(browser) == [("month", "dollars", 12.5)]
