"""Secrets go in through the real sidebar and options page, and are then looked for in all that the browser keeps."""

from html import escape

import pytest

from native_host.harness.agent_model import AgentModel, use
from tests.support.assist import Popover
from tests.support.browsers.page import until
from tests.support.browsers.rig import FAMILIES, Browser
from tests.support.canaries.planting import PRIVATE, Canaries
from tests.support.recipes import Recipes
from tests.support.sidebar import Sidebar

WATCH = """globalThis.requests = [];
    chrome.webRequest.onBeforeRequest.addListener(
        ({url, type, initiator, originUrl}) => void requests.push({url, type, by: initiator ?? originUrl ?? ""}),
        {urls: ["http://*/*", "https://*/*", "ws://*/*", "wss://*/*"]});"""
ON_DISK = """[await chrome.storage.local.get(null), {...localStorage}, {...sessionStorage},
    await indexedDB.databases(), await caches.keys()]"""
# A question about unsaved work would keep the browser from quitting.
UNASKED = "addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), true)"
SESSIONS = {"chromium": "Default/Sessions", "firefox": "sessionstore-backups"}
IN_MEMORY = "chrome.storage.session.get(null)"


def chat(browser, model, canaries):
    shown, unsent = canaries.plant("page"), canaries.plant("field")
    html = f"<title>Bill</title><label>Note <textarea autocomplete=off></textarea></label><p>{escape(shown.text)}"
    tab = browser.open_tab(browser.sites.serve(html))
    panel = Sidebar(browser)
    model.answer = f"Write to [EMAIL_1]. ![Logo]({browser.sites.serve('', 'other.test')}?[EMAIL_1])"
    panel.attach_page()
    panel.give(f"{canaries.plant('file name').file_name}.txt", canaries.plant("file").text.encode())
    panel.wait_for(".file[data-state=read]")
    panel.paste(canaries.plant("pasted").text)
    panel.send(f" {canaries.plant('typed').text}")
    panel.wait_for(".question")
    panel.click(".question .primary")
    assert "@fastmail.com" in panel.answer()
    panel.receipt()

    model.answer = "Kindly."
    tab.type("textarea", unsent.text)
    popover = Popover(browser, tab)
    popover.open()
    tab.press("Enter")
    popover.click("Send with markers")
    popover.wait_for("Kindly.")
    browser.close_tab(tab)

    panel.type("#message", canaries.plant("draft").text)
    until(lambda: ("draft", "key") in canaries.found(panel.eval(IN_MEMORY)), "the draft to be held")


def record_and_act(browser, model, canaries):
    def script():
        yield use("read")
        yield use("done", answer="Ask [EMAIL_1].")

    html = f"<h1>Order</h1><label>Note <input autocomplete=off></label><p>{escape(canaries.plant('task page').text)}"
    tab = browser.open_tab(browser.sites.serve(html))
    panel = Recipes(browser)
    panel.record()
    panel.follow(tab, "Order")
    tab.type("input", canaries.plant("recorded").personal)
    tab.click("h1")
    panel.wait_until("parseInt(document.querySelector('.recorded-count').innerText) >= 2")
    panel.click(".recording button", "Stop")
    panel.type(".recipe-editor [name=default]", canaries.plant("default").word)
    panel.save("Order")

    panel.reopen()
    model.play(script)
    assert panel.perform(canaries.plant("task").text, "readonly", "once").ending == "done"
    browser.close_tab(tab)


def fill_in_the_options(browser, canaries):
    """Each form is left open, as when a browser is quit or crashes, and then saves its tabs to restore them."""
    collection = browser.call("library.create", name="Notes")["id"]
    forms = {
        "memory": "[name=add]",
        "memory/profile": "[name=profile]",
        "writing": "[name=add]",
        f"library/{collection}": "[name=note]",
        "recipes": "[name^='edit ']",
        "privacy": None,
    }
    for fragment, opener in forms.items():
        page = browser.open_options(fragment)
        page.run(UNASKED)
        if opener:
            page.click(opener)
        page.type("textarea", canaries.plant(f"options: {fragment.partition('/')[0]}").text)


@pytest.mark.slow
@pytest.mark.timeout(400)
@pytest.mark.parametrize("family", FAMILIES)
def test_the_browser_keeps_no_secret_on_disk_and_the_extension_makes_no_request(family, tmp_path, host_launcher):
    canaries = Canaries()
    with AgentModel() as model, Browser(family, tmp_path) as browser:
        browser.start_hosts_with(host_launcher)
        browser.reset()
        browser.grant_run_access()
        browser.control.run(WATCH)
        browser.call("vault.create", passphrase=canaries.own("passphrase"))
        browser.call("provider.add", name="Cloud", api="openai", url=model.url, model="m", key=canaries.own("key"))
        browser.call("privacy.set", hide=canaries.terms)

        chat(browser, model, canaries)
        record_and_act(browser, model, canaries)
        fill_in_the_options(browser, canaries)

        assert canaries.found(model.saw(), PRIVATE) == set()
        read = {place for place, _ in canaries.found(model.saw())}
        assert read >= {"page", "file", "pasted", "typed", "field", "task", "task page"}
        assert canaries.found(browser.panel.eval(ON_DISK)) == set()
        assert {place for place, _ in canaries.found(browser.panel.eval(IN_MEMORY))} == {"draft"}

        # An ordinary page's request is seen, and its field is saved with the session: so ours would be too.
        ordinary = browser.open_tab(
            browser.sites.serve(
                "<img src=/seen><textarea></textarea>", "third.test", headers={"Cache-Control": "private"}
            )
        )
        ordinary.type("textarea", canaries.plant("control").text)
        browser.control.wait_until("requests.some(({url}) => url.endsWith('/seen'))")
        requests = browser.control.eval("requests")
        assert [
            each for each in requests if each["by"].startswith(browser.origin) and each["type"] != "main_frame"
        ] == []
        assert {each.host for each in browser.sites.log} == {"site.test", "third.test"}
        assert canaries.found([requests, browser.sites.log]) == set()
        until(lambda: canaries.in_files(tmp_path / "profile" / SESSIONS[family]), "the session to be saved", 90)

    # The profile, the browser's log, and the host's data folder.
    found = {path: {place for place, _ in each} for path, each in canaries.in_files(tmp_path).items()}
    assert set().union(*found.values()) == {"control"}, found


def test_every_field_that_a_page_builds_is_kept_out_of_the_saved_session(browser):
    built = """const {el} = await import("/shared/dom.js");
        return args.map((tag) => el(tag).getAttribute("autocomplete"))"""
    assert browser.control.run(built, "input", "textarea", "select") == ["off"] * 3
