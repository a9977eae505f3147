"""Chats outlast the panel, unless they are temporary."""

import pytest

from native_host.harness.model import Reply
from tests.support.sidebar import PASSPHRASE, Sidebar, connected_model

STORED = "JSON.stringify([await chrome.storage.local.get(null), await chrome.storage.session.get(null)])"
READ = ".file[data-state=read]"

model = pytest.fixture(connected_model)


def test_a_reopened_panel_resumes_the_chat_and_the_draft(browser, model):
    sidebar = Sidebar(browser)
    sidebar.ask("When is high tide?")
    sidebar.type("#message", "And low")
    browser.control.wait_until(f"{STORED}.includes('And low')")
    sidebar.reopen()
    assert (sidebar.answer(), sidebar.draft) == ("An answer.", "And low")
    assert "And low" not in browser.control.eval("JSON.stringify([await chrome.storage.local.get(null), localStorage])")
    sidebar.button("Edit message")
    sidebar.type("#message", " In Oban?")
    browser.control.wait_until(f"{STORED}.includes('In Oban?')")
    sidebar.reopen()
    assert sidebar.draft == "When is high tide? In Oban?"
    sidebar.click(".editing button", "Cancel")
    assert sidebar.draft == "And low"


def test_unsent_files_outlast_the_panel_also_under_a_question(browser, model):
    sidebar = Sidebar(browser)
    sidebar.give("berths.txt", b"Berth 4 is free. Write to office@harbour-supplies.co.uk.")
    sidebar.wait_for(READ, "berths.txt")
    sidebar.reopen()
    sidebar.wait_for(READ, "berths.txt")
    sidebar.send("Which is free?")
    sidebar.wait_for(".question")
    assert "berths" not in sidebar.eval(STORED).lower()
    sidebar.reopen()
    sidebar.wait_for(f".chat:not(.busy) {READ}", "berths.txt")
    assert (sidebar.draft, len(sidebar.texts(".file"))) == ("Which is free?", 1)
    sidebar.click("#message")
    sidebar.press("Enter")
    sidebar.click(".question button", "Send")
    sidebar.answer()
    assert "Berth 4 is free" in model.saw()

    sidebar.give("tides.txt", b"High tide is at noon.")
    sidebar.wait_for(READ, "tides.txt")
    browser.close_panel()
    browser.call("vault.lock")
    browser.call("vault.unlock", passphrase=PASSPHRASE)
    sidebar.reopen()
    sidebar.wait_for(".file[data-state=failed]", "attach it again")
    assert len(sidebar.texts(".file")) == 1


def test_an_answer_outlasts_the_panel_and_can_still_be_stopped(browser, model):
    model.queue(Reply("Half an answer", ending="stall"))
    sidebar = Sidebar(browser)
    sidebar.send("When?")
    sidebar.wait_for(".answer", "Half an")
    sidebar.reopen()
    sidebar.wait_for(".waiting", "Still answering")
    assert sidebar.texts(".bubble") == ["When?"]
    sidebar.button("Stop")
    assert sidebar.answer() == "Half an answer"
    assert (sidebar.draft, len(model.requests)) == ("", 1)


def test_a_missing_host_shows_its_remedy(browser):
    with browser.host_missing():
        panel = browser.open_panel()
        panel.wait_for(".screen", "install")
    panel.click(".screen button", "again")
    panel.wait_for("button", "Skip")


def test_locking_takes_the_chat_off_the_screen(browser, model):
    sidebar = Sidebar(browser)
    sidebar.ask("When is high tide?")
    sidebar.menu("Lock")
    sidebar.wait_for("input[type=password]")
    assert "tide" not in sidebar.eval("document.body.textContent")
    assert "An answer" not in sidebar.eval("document.body.textContent")
    sidebar.unlock()
    assert sidebar.answer() == "An answer."


def test_history_is_paged_searched_renamed_and_deleted(browser, model):
    for number in range(32):
        browser.call("chat.send", space="chat", text=f"Berth {number}" if number else "Lighthouse keeper")
    sidebar = Sidebar(browser)
    sidebar.button("History")
    sidebar.wait_for(".history-entry")
    assert len(sidebar.texts(".history-entry")) == 30
    sidebar.click("button", "Show older chats")
    sidebar.wait_for(".history-entry", "Lighthouse")
    sidebar.type("input[type=search]", "keeper")
    sidebar.click(".history-list li:only-child .history-entry")
    sidebar.wait_for(".bubble", "Lighthouse keeper")
    sidebar.button("History")
    sidebar.type("input[type=search]", "keeper")
    sidebar.click(".history-list li:only-child .icon-button")
    sidebar.click(".menu button", "Rename")
    sidebar.type(".history-form input", " notes")
    sidebar.press("Enter")
    sidebar.button("Options for Lighthouse keeper notes")
    assert sidebar.text(".chat h1") == "Lighthouse keeper notes"
    sidebar.click(".menu button", "Delete")
    sidebar.click(".history-form button", "Delete")
    sidebar.wait_gone(".turn")
    assert browser.call("conversation.list", query="keeper")["conversations"] == []


@pytest.mark.slow
def test_a_long_chat_opens_at_its_end_and_holds_every_turn(browser, model):
    conversation = None
    for number in range(20):
        model.queue(f"Depth {number}.\n\n" * 4)
        conversation = browser.call("chat.send", space="chat", text="Sound", conversation=conversation)["conversation"]
    sidebar = Sidebar(browser)
    sidebar.button("History")
    sidebar.click(".history-entry")
    sidebar.answer("Depth 19.")
    sidebar.wait_until("document.querySelectorAll('.receipt').length === 20")
    sidebar.wait_until(
        "((box) => box.scrollHeight - box.scrollTop - box.clientHeight)(document.querySelector('.scroller')) < 2"
    )
    sidebar.run("document.querySelector('.scroller').scrollTop = 0")
    sidebar.wait_for(".answer", "Depth 0.")


@pytest.mark.parametrize("private", [False, True], ids=["temporary", "private window"])
def test_a_temporary_chat_stores_nothing(browser, model, private):
    if private:
        sidebar = Sidebar(browser, beside=browser.open_tab(browser.sites.serve("Tides"), private=True))
    else:
        sidebar = Sidebar(browser)
        sidebar.menu("New temporary chat")
    sidebar.wait_for(".start", "Temporary chat")
    sidebar.ask("Remember that I sail a dinghy.")
    sidebar.type("#message", "Another dinghy")
    assert sidebar.texts(".saved") == []
    assert "dinghy" not in sidebar.eval(STORED)
    assert browser.call("conversation.list")["conversations"] == []
    assert browser.call("memory.search", query="dinghy", limit=5)["episodes"] == []
