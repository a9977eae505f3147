"""What comes after an answer, web search and budgets, as the sidebar shows them."""

import json
import threading

import pytest

from native_host.assistant.side.wording import SUGGESTION, SUMMARY, TITLE
from native_host.harness.agent_model import AgentModel, use
from tests.support.agent import RUN, Agent
from tests.support.assist import Popover
from tests.support.sidebar import LAST, Sidebar, connect, connected_model

model = pytest.fixture(connected_model)

NEXT = "Remember that I sail from Saltby, and tell me when the tide turns there"
PLACES = "[...document.querySelectorAll('.receipt, #message')].map((each) => each.getBoundingClientRect().y)"
FITS = "[...document.querySelectorAll('body, .scroller, .tools')].every((box) => box.scrollWidth <= box.clientWidth)"


def limit(browser, tokens):
    """Sets the month's budget, and returns how much is used."""
    budgets = browser.call("budget.set", limits=[{"period": "month", "unit": "tokens", "amount": tokens}])
    return budgets["limits"][0]["used"]


def close_settings(browser, section):
    """Waits for the settings to open at a section."""
    tabs = "(await chrome.runtime.getContexts({})).find(({documentUrl}) => documentUrl?.endsWith(args[0]))?.tabId"
    browser.control.eval("chrome.tabs.remove(args[0])", browser.control.wait_until(tabs, f"#{section}"))


def searxng(browser):
    """An engine with one result, on the tests' own server."""
    url = browser.sites.serve("<title>Tides</title><p>High water is at noon.</p>", host="127.0.0.1")
    found = {"results": [{"url": url, "title": "tides.example", "content": "High water is at noon."}]}
    engine = browser.sites.serve(json.dumps(found), "127.0.0.1", "/search", {"Content-Type": "application/json"})
    return engine.removesuffix("/search")


def test_a_chat_is_named_searches_the_web_and_keeps_to_its_budget(browser, model):
    read = threading.Event()

    def aside(sent):
        read.wait(30)
        return "Tides at Saltby" if TITLE in sent else NEXT if SUGGESTION in sent else "YES"

    model.aside = aside
    model.queue("\n\n".join(f"Tide number {number}." for number in range(40)))
    sidebar = Sidebar(browser, width=250)
    sidebar.ask("When is high tide?")
    sidebar.wait_until(
        "((box) => box.scrollHeight - box.clientHeight - box.scrollTop < 2)(document.querySelector('.scroller'))"
    )
    places = sidebar.eval(PLACES)
    read.set()
    sidebar.wait_for(".suggestion", NEXT)
    sidebar.wait_for(".chat-title", "Tides at Saltby")
    sidebar.wait_for("[role=meter]", "%")
    assert (sidebar.eval(PLACES), sidebar.focused, sidebar.eval(FITS)) == (places, "Message", True)

    sidebar.click(".suggestion button")
    assert (sidebar.draft, sidebar.focused, len(model.requests)) == (NEXT, "Message", 1)
    drafts = "Object.values(await chrome.storage.session.get(null))"
    browser.control.wait_until(f"{drafts}.some((each) => each?.borrowed?.[0] === args[0])", NEXT)
    sidebar.button("New chat")
    sidebar.wait_gone(".suggestion")
    sidebar.click("#message")
    sidebar.press("Control+a", "Backspace")

    sidebar.click("#web-switch")
    close_settings(browser, "search")
    sidebar.wait_for("#web-switch[aria-checked=false]")
    browser.call("search.set", engine="searxng", url=searxng(browser))
    sidebar.click("#web-switch")
    model.queue("At noon [1].")
    sidebar.ask("What is the latest news of high water today?")
    assert sidebar.texts(".cited-host") == ["127.0.0.1"]
    assert not sidebar.texts(".sources > span")
    sidebar.wait_for(".suggestion")
    assert "Searched for" in sidebar.receipt()
    sidebar.click("#web-switch")

    limit(browser, round(limit(browser, 1) * 1.2))
    sidebar.ask("Thanks")
    sidebar.wait_for(f"{LAST} .budget-note")

    limit(browser, 1)
    asked = len(model.requests)
    sidebar.send("And tomorrow?")
    sidebar.wait_for(".question .primary:enabled", "Go on")
    sidebar.run("document.querySelector('.question .primary').click()")
    sidebar.click(".question button", "Change budgets")
    close_settings(browser, "spending")
    sidebar.click(".question .refusal")
    sidebar.wait_for(".chat:not(.busy)")
    assert (sidebar.draft, len(model.requests)) == ("And tomorrow?", asked)
    sidebar.button("Send")
    sidebar.click(".question .primary:enabled")
    assert sidebar.answer("An answer.")


@pytest.mark.slow
def test_a_long_chat_says_that_it_was_summarised(browser, model):
    model.answer = "The tide comes in and the tide goes out again. " * 150
    model.aside = lambda sent: "Tides were discussed." if SUMMARY in sent else "And then?"
    sidebar = Sidebar(browser, width=250)
    for _ in range(20):
        sidebar.ask("Go on")
        sidebar.wait_for(".suggestion")
        if sidebar.texts(".summarised"):
            break
    sidebar.wait_for(f"{LAST} .summarised", "summarised")
    sidebar.ask("Go on")
    sidebar.wait_for(f"{LAST} .note", "summary")


@pytest.mark.slow
def test_a_task_asks_at_the_limit_and_write_assist_refuses(browser):
    with AgentModel() as model:
        connect(browser, model)
        model.queue(use("done", answer="First."), use("done", answer="Second."))
        agent = Agent(browser)
        assert agent.perform("Say something").questions == []
        limit(browser, 1)
        ended = agent.perform("Say more", choice="once")
        assert ["budget" in question for question in ended.questions] == [True]
        agent.wait_for(f"{RUN} .answer", "Second.")

        tab = browser.open_tab(browser.sites.serve("<textarea>pls write soon</textarea>"))
        tab.click("textarea")
        popover = Popover(browser, tab)
        popover.open()
        tab.press("Enter")
        popover.wait_for("Nothing was rewritten")
        assert len(model.requests) == 2
