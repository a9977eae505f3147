"""What the sidebar says about memory, in both browsers."""

import pytest

from tests.support.sidebar import Sidebar, connected_model

model = pytest.fixture(connected_model)


def current(browser):
    return [each["text"] for each in browser.call("memory.list")["episodes"] if not each["superseded_by"]]


def test_undo_brings_back_what_a_write_replaced(browser, model):
    browser.call("memory.add", text="I live in Paris.")
    sidebar = Sidebar(browser)
    sidebar.ask("I moved to Lyon.")
    assert "Replaces I live in Paris." in sidebar.wait_for(".saved", "Lyon")
    sidebar.click(".saved button", "Undo")
    sidebar.wait_for(".saved", "Brought back")
    assert current(browser) == ["I live in Paris."]


def test_undoing_a_repeat_keeps_the_earlier_memory(browser, model):
    browser.call("memory.add", text="I am vegetarian.")
    sidebar = Sidebar(browser)
    sidebar.ask("I am vegetarian.")
    sidebar.wait_for(".saved", "Already in memory")
    sidebar.click(".saved button", "Undo")
    sidebar.wait_for(".saved", "stays")
    assert current(browser) == ["I am vegetarian."]


def test_the_receipt_lists_what_was_recalled_and_the_profile(browser, model):
    browser.call("memory.import", episodes=[{"text": "The spare key is under the blue flowerpot."}])
    browser.call("memory.set_profile", text="Answer <b>briefly</b>.")
    sidebar = Sidebar(browser)
    sidebar.ask("Where is the spare key?")
    receipt = sidebar.receipt()
    assert "Recalled from memory\nThe spare key is under the blue flowerpot." in receipt
    assert "Your profile\nAnswer <b>briefly</b>." in receipt


def test_what_another_page_deletes_leaves_the_sidebar(browser, model):
    sidebar = Sidebar(browser)
    sidebar.ask("Remember that I sail a dinghy.")
    sidebar.wait_for(".saved", "dinghy")
    [episode] = browser.call("memory.list")["episodes"]
    [chat] = browser.call("memory.forget", id=episode["id"])["conversations"]
    sidebar.wait_gone(".saved")
    sidebar.type("#message", "A draft")
    browser.call("conversation.delete", id=chat["id"])
    sidebar.wait_gone(".turn")
    assert sidebar.draft == "A draft"
