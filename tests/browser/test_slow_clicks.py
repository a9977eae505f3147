"""What the panel does between a press and its release must cost Chromium neither the click nor its gesture."""

import pytest

from tests.support.sidebar import Sidebar, connected_model
from tests.support.web import chat_site, open_site, open_web

model = pytest.fixture(connected_model)
pytestmark = pytest.mark.parametrize("running_browser", ["chromium"], indirect=True)


def test_the_first_click_in_the_panel_attaches_a_new_site(browser, model):
    browser.open_tab(browser.sites.serve("<title>Tides</title><p>High tide is at noon."))
    sidebar = Sidebar(browser)
    sidebar.click_as_a_hand_does("#page-chip")
    assert sidebar.wait_for("#page-chip[aria-pressed=true]") == "Tides"


@pytest.mark.slow
def test_a_page_of_a_new_site_is_copied_for_a_web_chat(browser, model):
    chat_site(browser, "grok.com")
    browser.open_tab(browser.sites.serve("<title>Tides</title><p>High tide is at noon."))
    panel = open_web(browser)
    open_site(browser, "Grok", "grok.com")
    panel.click_as_a_hand_does(".handover-copy")
    assert "5 words" in panel.wait_for(".handover-summary")


@pytest.mark.slow
def test_a_button_that_the_focus_draws_again_still_takes_the_click(browser, model):
    sidebar = Sidebar(browser)
    sidebar.enter("Library")
    sidebar.click_as_a_hand_does("#collections")
    assert "Manage the library" in sidebar.wait_for(".menu")
