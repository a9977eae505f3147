"""The tab strip and the Web tab, as a user meets them."""

import pytest

from tests.support.browsers.page import until
from tests.support.web import FORBIDDING, LISTEN, chat_site, open_site, open_web, pick, ruled_hosts, shows

SELECTED = "document.querySelector('[role=tab][aria-selected=true]').textContent"


def origins(browser):
    return browser.control.eval("(await chrome.permissions.getAll()).origins")


def test_arrow_keys_change_the_tab_and_each_view_keeps_its_state(browser):
    for host in ("claude.ai", "grok.com"):
        chat_site(browser, host)
    browser.control.eval("chrome.storage.local.set({welcomed: true})")
    panel = browser.open_panel(width=250)
    panel.type("textarea", "A draft")
    # The tabs, and the row with the space and the title: neither wraps.
    assert panel.eval("document.querySelector('.transcript').getBoundingClientRect().top") == 40 + 36
    panel.click("[role=tab]", "Web")
    open_site(browser, "Claude", "claude.ai").eval("document.querySelector('input').value = 'Half a thought'")
    pick(browser, "All sites")
    open_site(browser, "Grok", "grok.com")
    panel.click("[role=tab]", "Web")
    panel.press("ArrowRight")
    assert panel.eval(f"[{SELECTED}, document.activeElement.textContent]") == ["Chat", "Chat"]
    panel.wait_gone("iframe")
    assert panel.eval("document.querySelector('textarea').value") == "A draft"
    panel.press("ArrowLeft")
    pick(browser, "Claude")
    panel.wait_for("iframe[title=Claude]")
    assert browser.frame("claude.ai").eval("document.querySelector('input').value") == "Half a thought"
    assert browser.sites.requests.count("claude.ai/new") == 1
    browser.open_panel().wait_for("iframe[title=Claude]")


def test_it_needs_no_vault_and_asks_for_one_site_when_it_is_opened(browser):
    chat_site(browser, "grok.com")
    panel = open_web(browser)
    panel.wait_for(".web-entry", "HuggingChat")
    assert (origins(browser), browser.sites.requests) == ([], [])
    open_site(browser, "Grok", "grok.com")
    assert origins(browser) == ["https://*.grok.com/*"]
    assert browser.call("hello")["vault"] == "missing"


def test_a_sign_in_that_leaves_the_site_is_finished_in_a_tab(browser):
    chat_site(browser, "grok.com")
    browser.open_tab("https://grok.com/sign-out")
    frame = open_site(browser, "Grok", "grok.com", "New, stranger")
    frame.eval("void setTimeout(() => location = 'https://other.test/accounts')")
    panel = browser.panel
    panel.wait_for(".web-notice", "did not load")

    def press():
        panel.click(".web-notice button", "Open in a tab")
        panel.wait_for(".web-notice", "then close it")
        return browser.control.eval("(await chrome.tabs.query({active: true}))[0].id")

    tab = browser.driver.new_tab(press)
    tab.wait_for("h1", "stranger")
    tab.eval("void setTimeout(() => location = '/sign-in')")
    tab.wait_for("h1", "member")
    browser.close_tab(tab)
    shows(browser, "grok.com", "New, member")
    assert panel.text(".web-notice") == ""


def test_a_sign_in_page_offers_the_tab_at_once(browser):
    chat_site(browser, "grok.com")
    browser.sites.serve("", "grok.com", "/", {"Location": "/login"})
    open_site(browser, "Grok", "grok.com", "Login")
    browser.panel.wait_for(".web-notice button", "Sign in there")


def test_a_site_that_does_not_load_says_so_and_can_be_reloaded(browser):
    chat_site(browser, "grok.com")
    browser.sites.serve("", "grok.com", "/", {"Location": "https://other.test/accounts"})
    panel = open_web(browser)
    panel.click(".web-entry", "Grok")
    panel.wait_for(".web-notice", "Grok did not load")
    chat_site(browser, "grok.com")
    panel.click(".web-notice button", "Reload")
    shows(browser, "grok.com", "New")


def test_the_users_own_site_is_framed_while_the_vault_is_open(browser):
    browser.sites.serve("<h1>Ours</h1>", "site.test", "/", FORBIDDING)
    browser.call("vault.create", passphrase="a phrase for a test")
    panel = open_web(browser)
    panel.type(".web-add input", "not a site")
    panel.press("Enter")
    panel.wait_for(".web [role=alert]", "not a site")
    panel.eval("document.querySelector('.web-add').reset()")
    panel.type(".web-add input", "site.test")
    panel.press("Enter")
    open_site(browser, "site.test", "site.test", "Ours")
    browser.call("vault.lock")
    panel.wait_for(".web button", "Unlock")
    until(lambda: not ruled_hosts(browser), "the rule to go")
    assert "site.test" not in panel.eval("document.querySelector('.web').textContent")
    browser.call("vault.unlock", passphrase="a phrase for a test")
    until(lambda: ruled_hosts(browser) == {"site.test"}, "the rule to return")
    panel.click("[aria-label='Remove site.test']")
    until(lambda: not ruled_hosts(browser), "the rule to go")


def test_adding_a_site_asks_for_a_vault_and_a_change_elsewhere_is_followed(browser):
    browser.sites.serve("<h1>Ours</h1>", "site.test", "/", FORBIDDING)
    panel = open_web(browser)
    panel.type(".web-add input", "site.test")
    panel.press("Enter")
    for name in ("passphrase", "again"):
        panel.type(f"dialog [name={name}]", "a phrase for a test")
    panel.click("dialog button", "Create vault")
    open_site(browser, "site.test", "site.test", "Ours")
    browser.call("sites.enable", host="site.test", enabled=False)
    panel.wait_until("!document.querySelector('iframe')")


def test_without_the_host_it_says_so_and_can_try_again(browser):
    with browser.host_missing():
        panel = open_web(browser)
        panel.wait_for(".web [role=alert]", "sidekeep install")
    panel.click(".web button", "Try again")
    panel.wait_for(".web-entry", "Claude")
    panel.wait_gone(".web [role=alert]", "sidekeep install")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_site_on_this_computer_needs_no_https(browser, host):
    address = browser.sites.serve("<script>top.postMessage('ours', '*')</script>", host, "/", FORBIDDING)
    browser.call("vault.create", passphrase="a phrase for a test")
    browser.call("sites.add", address=address)
    panel = open_web(browser)
    panel.run(LISTEN)
    panel.click(".web-entry", host)
    panel.wait_for(".handover")
    assert ruled_hosts(browser) == {host}
    # Chromium is started with no names but the test sites'.
    if (browser.family, host) != ("chromium", "localhost"):
        panel.wait_for("iframe")
        panel.wait_until("globalThis.shown.includes('ours')")
    pick(browser, "Show the privacy tools", "[aria-label='More for this site']")
    panel.wait_gone(".handover")


def test_a_private_window_stores_nothing_and_never_uses_the_ordinary_sign_in(browser):
    for host in ("claude.ai", "grok.com"):
        chat_site(browser, host)
    browser.open_tab("https://grok.com/sign-in")
    open_site(browser, "Grok", "grok.com", "member")
    browser.close_panel()
    browser.control.eval("chrome.storage.session.clear()")
    panel = open_web(browser, beside=browser.open_tab(browser.sites.serve("A page"), private=True))
    in_tab = "(await chrome.tabs.query({url: args[0]})).some((tab) => tab.incognito)"
    panel.click(".web-entry", "Claude")
    browser.control.wait_until(in_tab, "https://claude.ai/*")
    if browser.family == "firefox":
        open_site(browser, "Grok", "grok.com", "New, stranger")
    else:
        panel.click(".web-entry", "Grok")
        browser.control.wait_until(in_tab, "https://grok.com/*")
        assert panel.eval("!document.querySelector('iframe')")
    assert (ruled_hosts(browser), origins(browser)) == ({"grok.com"}, ["https://*.grok.com/*"])
    stored = "Promise.all([chrome.storage.session.get(null), chrome.storage.local.get(null)])"
    assert browser.control.eval(stored) == [{}, {}]
