"""The context menu, from the click to what the model is sent."""

import pytest

from tests.support.sidebar import connected_model

model = pytest.fixture(connected_model)


def test_summarise_opens_the_panel_and_acts_once(browser, model):
    browser.grant()
    tab = browser.open_tab(browser.sites.serve("<title>Tides</title>High water is at noon."))
    browser.choose_from_menu(tab, "summarise").wait_for(".answer", "An answer.")
    assert "High water is at noon." in model.saw()
    browser.open_panel().wait_for(".answer", "An answer.")
    assert len(model.requests) == 1


def test_a_selection_reaches_a_panel_that_is_already_open(browser, model):
    browser.grant()
    tab = browser.open_tab(browser.sites.serve("<div>Chosen words <input type=password value=hunter2></div>The rest"))
    panel = browser.open_panel()
    panel.wait_for("#message")
    tab.eval("getSelection().selectAllChildren(document.querySelector('div'))")
    browser.choose_from_menu(tab, "selection")
    panel.wait_for("body", "Selection")
    panel.type("#message", "Explain")
    panel.press("Enter")
    panel.wait_for(".answer", "An answer.")
    assert "Chosen words" in model.saw()
    assert "hunter2" not in model.saw()
    assert "The rest" not in model.saw()
