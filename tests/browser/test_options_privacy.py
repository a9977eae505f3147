"""The Privacy section of the options page, in both browsers."""

import pytest

from tests.support.browsers.page import until
from tests.support.chat import EMAIL, TOKEN
from tests.support.first_run import choose, choose_passphrase, unnamed, value
from tests.support.sidebar import connected_model
from tests.support.vaults import sql

model = pytest.fixture(connected_model)


def enter(page, name, text):
    page.click(f"[name={name}]")
    page.press("Control+a", "Backspace")
    page.type(f"[name={name}]", text)
    if name != "trial":
        page.press("Enter")


def test_the_box_shows_what_a_cloud_model_gets_and_needs_no_vault(browser):
    page = browser.open_options("privacy")
    page.wait_for(".as-sent mark")
    enter(page, "trial", f"<b>Pay</b> €1,250.00 and tell {EMAIL}")
    shown = page.wait_for(".as-sent", "<b>Pay</b>")
    assert "1,250" not in shown
    assert EMAIL not in shown
    choose(page, "source", "shop")
    assert EMAIL not in page.wait_for(".as-sent", "€1,250.00")
    page.wait_for(".trial [role=status]", "1 value hidden")
    assert browser.call("hello")["vault"] == "missing"


def test_terms_are_added_moved_and_removed_and_the_box_follows(browser):
    page = browser.open_options("privacy")
    enter(page, "trial", f"Tell {EMAIL} about blue heron.")
    page.wait_for(".as-sent", "about blue heron")
    enter(page, "hide", "Blue Heron")
    choose_passphrase(page)
    page.wait_for(".term", "Blue Heron")
    assert "heron" not in page.wait_for(".as-sent", "Tell")
    enter(page, "never_hide", EMAIL)
    page.wait_for(".as-sent", EMAIL)
    enter(page, "never_hide", "blue heron")
    page.wait_for(".as-sent", "about blue heron")
    assert browser.call("privacy.get")["hide"] == []
    assert unnamed(page) == []
    page.click(f"[aria-label='Remove: {EMAIL}']")
    page.wait_gone(".term", EMAIL)
    assert browser.call("privacy.get")["never_hide"] == ["blue heron"]
    assert page.eval("document.activeElement.name") == "never_hide"

    browser.call("vault.lock")
    page.wait_for("h1", "locked")
    assert "heron" not in page.eval("document.body.textContent")


@pytest.mark.usefixtures("model")
def test_a_refused_term_says_why_and_stays_in_its_field(browser):
    page = browser.open_options("privacy")
    enter(page, "never_hide", TOKEN)
    page.wait_for("[role=alert]", "credential")
    enter(page, "hide", "x")
    page.wait_for("[role=alert]", "2 to 200")
    assert value(page, "hide") == "x"
    assert not any(browser.call("privacy.get").values())


@pytest.mark.usefixtures("model")
def test_a_sites_exposure_is_chosen_changed_and_removed(browser):
    page = browser.open_options("privacy")
    enter(page, "site", "https://www.Other.test/inbox?id=1")
    page.wait_for(".entry", "other.test")
    assert browser.call("privacy.get")["exposure_on"] == {"other.test": "private"}
    choose(page, "exposure other.test", "shop")
    page.wait_for(".news", "other.test: shop")
    assert browser.call("privacy.get")["exposure_on"] == {"other.test": "shop"}
    page.click("button", "Remove")
    page.wait_gone(".entry", "other.test")
    assert browser.call("privacy.get")["exposure_on"] == {}


@pytest.mark.usefixtures("model")
def test_one_consent_is_revoked_and_the_others_stay(browser):
    provider = browser.call("provider.list")["providers"][0]["id"]
    consents = [{"site": "site.test", "provider": name} for name in ("gone", provider)]
    browser.call("privacy.set", consents=consents)
    page = browser.open_options("privacy")
    page.click("[name='Revoke: site.test to Scripted']")
    page.wait_gone(".entry", "To Scripted")
    page.wait_for(".entry", "a provider that was removed")
    assert browser.call("privacy.get")["consents"] == consents[:1]


@pytest.mark.usefixtures("model")
def test_damaged_choices_can_be_entered_again(browser):
    browser.call("privacy.add_term", term="Blue Heron")
    sql(browser.home, "UPDATE records SET sealed = x'00'")
    page = browser.open_options("privacy")
    page.click("button", "Start again")
    page.click("dialog button", "Clear")
    enter(page, "hide", "Grey Owl")
    until(lambda: browser.call("privacy.get")["hide"] == ["Grey Owl"], "the term")
