"""Each stage of write-assist's popover, reached by keyboard alone and judged by axe-core in both schemes."""

import pytest

from native_host.harness.model import Reply
from tests.support.assist import Popover
from tests.support.browsers.page import until
from tests.support.browsers.rig import LANGUAGE
from tests.support.chat import EMAIL
from tests.support.screens import review_popover
from tests.support.sidebar import connected_model

model = pytest.fixture(connected_model)
NOTE = "document.querySelector('#note')"


def test_the_popover_by_keyboard(browser, model):
    browser.grant()
    tab = browser.open_tab(browser.sites.serve(f"<textarea id=note rows=4 cols=50>pls write to {EMAIL}</textarea>"))
    popover = Popover(browser, tab)
    tab.click("#note")
    popover.open()
    review_popover(browser, tab, "assist-open")
    prompts = [each["name"] for each in browser.call("improve.prompts")["prompts"]]
    for name in prompts:
        assert popover.focused == name
        tab.press("Tab")

    model.queue(Reply("Please", ending="stall"), "Please write.")
    tab.press("f", "i", "x", "Enter")
    popover.wait_for("Scripted")
    review_popover(browser, tab, "assist-consent")
    tab.press("Tab", "Enter")
    until(lambda: model.requests, "the request")
    review_popover(browser, tab, "assist-writing")
    tab.press("Escape")
    popover.wait_gone()

    popover.open()
    tab.press("Enter")
    popover.wait_for("Scripted")
    tab.press("Tab", "Enter")
    popover.wait_for("Please write.")
    review_popover(browser, tab, "assist-preview")
    tab.press("Shift+Tab")
    assert "Please write." in popover.focused
    tab.press("Tab", "Enter")
    tab.wait_until(f"{NOTE}.value === 'Please write.' && document.activeElement === {NOTE}")

    browser.call("vault.lock")
    popover.open()
    tab.press("Enter")
    popover.wait_for({"en": "locked", "fr": "verrouillé"}[LANGUAGE])
    review_popover(browser, tab, "assist-locked")
    tab.press("Shift+Tab", "Enter")
    popover.wait_gone()
