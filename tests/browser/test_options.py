"""The options page, in both browsers."""

import pytest

from native_host.errors import SidekeepError
from tests.support.browsers.page import until
from tests.support.first_run import PASSPHRASE, KeyedServer, choose, choose_passphrase, focused, unnamed
from tests.support.options import retype
from tests.support.vaults import sql


@pytest.fixture
def opened(browser):
    browser.call("vault.create", passphrase=PASSPHRASE)
    return browser


@pytest.fixture
def server():
    with KeyedServer(key="right") as running:
        yield running


def add(browser, server, name, **more):
    browser.call("provider.add", name=name, api="openai", url=server.url, **{"model": "small", "key": "right"} | more)


def providers(browser):
    return browser.call("provider.list")["providers"]


def test_every_section_opens_with_no_vault_and_makes_none(browser):
    page = browser.open_options()
    for title in ("Privacy", "Pages", "Memory", "Activity", "Vault", "Models"):
        page.click("nav a", title)
        until(lambda title=title: focused(page) == title and page.text("h1") == title, "the heading's focus")
        assert page.text("[aria-current]") == title
        assert unnamed(page) == []
    assert browser.call("hello")["vault"] == "missing"


def test_a_model_is_added_tested_made_the_default_and_removed(browser, server):
    page = browser.open_options()
    page.click("button", "Add a model")
    page.click("button", "Enter a server address")
    page.type("[name=url]", server.url)
    page.type("[name=key]", "right")
    page.press("Enter")
    page.wait_for("dialog", "Connected")
    page.click("dialog button", "Add")
    choose_passphrase(page)
    page.wait_for(".entry", "Default")
    page.click("button", "Test")
    assert "Cloud" in page.wait_for(".test-result", "Connected")

    add(browser, server, "<b>Second</b>", model="gone")
    page.wait_for(".entry", "<b>Second</b>")
    page.click(".entry:last-child button", "Test")
    page.wait_for("[role=alert]", "does not list gone")
    page.click("button", "Make default")
    page.wait_for(".entry:last-child .badge", "Default")
    page.click(".entry:last-child button", "Remove")
    page.click("dialog button", "Cancel")
    assert [it["default"] for it in providers(browser)] == [False, True]
    page.click(".entry:last-child button", "Remove")
    page.click("dialog button", "Remove")
    page.wait_gone(".entry", "Second")
    assert [it["model"] for it in providers(browser)] == ["small"]


def test_editing_keeps_the_key_and_a_move_drops_it_with_the_users_word(opened, server):
    add(opened, server, "Mine")
    page = opened.open_options()
    page.click("button", "Edit")
    assert unnamed(page) == []
    choose(page, "local", "local")
    retype(page, "context", "9")
    page.press("Enter")
    page.wait_for("dialog [role=alert]", "256")
    retype(page, "context", "9000")
    page.press("Enter")
    page.wait_for(".entry", "local, on your word · 9,000 tokens")
    assert providers(opened)[0]["has_key"]
    assert focused(page).startswith("Edit")

    with KeyedServer() as other:
        page.click("button", "Edit")
        retype(page, "url", other.url)
        page.wait_for(".hint", "not sent to another server")
        page.press("Enter")
        page.wait_gone(".entry", "on your word")
        page.click("button", "Test")
        page.wait_for(".test-result", "Cloud")
    assert set(other.keys) == {""}


def test_the_standing_choice_brings_access_which_can_be_withdrawn(opened):
    page = opened.open_options("pages")
    page.click("[name=attach_page]")
    until(lambda: opened.call("settings.get")["attach_page"], "the setting")
    page.click("[name='Withdraw: all sites']")
    page.wait_for(".notice", "only on sites that Sidekeep may read")
    assert page.eval("(await chrome.permissions.getAll()).origins") == []


def test_choices_for_single_sites(opened):
    page = opened.open_options("pages")
    page.type("[name=site]", "*.two words")
    page.press("Enter")
    page.wait_for("[role=alert]", "not a site's name")
    page.press("Control+a", "Backspace")
    page.type("[name=site]", "https://Mail.Other.test/inbox?id=1")
    page.press("Enter")
    page.wait_for(".entry", "mail.other.test")
    assert opened.call("settings.get")["attach_page_on"] == {"mail.other.test": False}
    page.click(".site-switch input")
    page.wait_for(".news", "always attached")
    page.wait_for("[name='Withdraw: mail.other.test']")
    assert opened.call("settings.get")["attach_page_on"] == {"mail.other.test": True}
    page.click("button", "Remove")
    page.wait_gone(".site-switch")
    assert opened.call("settings.get")["attach_page_on"] == {}


def test_a_switch_that_was_not_stored_goes_back(browser):
    page = browser.open_options("memory")
    page.click("[name=memory]")
    page.click("dialog button", "Cancel")
    page.wait_until("document.querySelector('[name=memory]').checked")
    page.click("[name=memory]")
    choose_passphrase(page)
    until(lambda: not browser.call("settings.get")["memory"], "the setting")


def test_the_passphrase_is_changed_and_the_vault_locked(opened):
    page = opened.open_options("vault")
    page.click("button", "Change passphrase")
    for name, text in (("current", "wrong"), ("passphrase", "new words"), ("again", "new words")):
        page.type(f"dialog [name={name}]", text)
    page.press("Enter")
    page.wait_for("dialog [role=alert]", "not the vault's passphrase")
    retype(page, "current", PASSPHRASE)
    page.press("Enter")
    page.wait_for(".news", "Passphrase saved")
    page.click("button", "Lock now")
    page.wait_for("h1", "locked")
    with pytest.raises(SidekeepError):
        opened.call("vault.unlock", passphrase=PASSPHRASE)
    page.type("[name=passphrase]", "new words")
    page.press("Enter")
    page.wait_for(".entry", "The vault is open")


def test_a_dialog_outlasts_a_redrawing_but_not_a_lock(opened, server):
    add(opened, server, "Private name")
    page = opened.open_options()
    page.click("button", "Edit")
    add(opened, server, "Second")
    page.wait_for(".entry", "Second")
    page.press("Escape")
    until(lambda: focused(page) == "Edit: small at Private name", "the focus to return")
    page.press("Enter")
    page.wait_for("dialog")
    opened.call("vault.lock")
    page.wait_for("h1", "locked")
    page.wait_until("!document.body.textContent.includes('Private name')")


def test_a_host_that_stops_can_be_started_again(browser):
    page = browser.open_options()
    page.wait_for("h1", "Models")
    browser.kill_host()
    page.wait_for(".host-problem", "sidekeep doctor")
    page.click("button", "Try again")
    page.wait_for("h1", "Models")


def test_damaged_records_are_reported(opened, server):
    add(opened, server, "Lost")
    sql(opened.home, "UPDATE records SET sealed = x'00'")
    page = opened.open_options()
    page.wait_for(".empty", "No model")
    page.click("nav a", "Vault")
    page.wait_for(".notice", "1 damaged record was skipped")
