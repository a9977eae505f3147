"""Write-assist, from the shortcut to the text in the field."""

import re

import pytest

from tests.support.assist import Popover
from tests.support.browsers.site import WEB_CHAT_HOST
from tests.support.chat import EMAIL
from tests.support.sidebar import connected_model

model = pytest.fixture(connected_model)

STRICT = {"Content-Security-Policy": "default-src 'none'; frame-src *"}
FORM = f"""<textarea id=note rows=4 cols=50>pls write to {EMAIL} soon</textarea>
<p>Beside the field</p><div id=editor contenteditable>Keep this. <b>teh midle</b> And this.</div>
<p><label>Card number <input id=card value="4111 1111"></label>"""
NOTE = "document.querySelector('#note')"
EDITOR = "document.querySelector('#editor')"
SNOOP = """const found = window.find("Kindly");
    document.execCommand("selectAll");
    return found || `${getSelection()}${document.documentElement.outerHTML}`.includes("Kindly")"""


def opened(browser, html, **more):
    browser.grant()
    tab = browser.open_tab(browser.sites.serve(html, **more))
    return tab, Popover(browser, tab, frames=True)


def test_a_field_is_rewritten_only_by_a_real_accept_and_undo_takes_it_back(browser, model, tmp_path):
    tab, popover = opened(browser, FORM, headers=STRICT)
    model.answer = lambda sent: "Kindly write to " + re.search(r"\[EMAIL_\d\]", sent)[0] + " soon."
    before = tab.eval(f"{NOTE}.value")
    tab.click("#card")
    assert popover.is_refused()
    assert not popover.text

    tab = browser.open_tab(tab.eval("location.href"))
    popover = Popover(browser, tab)
    tab.click("#note")
    assert "the whole field" in popover.open()
    tab.press("Enter")
    popover.wait_for("Send with markers")
    tab.screenshot(tmp_path / "consent.png")
    popover.forge_click("Send with markers")
    assert "Send with markers" in popover.text
    assert not model.requests
    popover.click("Send with markers")
    popover.wait_for(f"Kindly write to {EMAIL} soon.")
    tab.screenshot(tmp_path / "preview.png")
    assert EMAIL not in model.saw()
    assert "Beside the field" not in model.saw()
    assert not tab.run(SNOOP)
    popover.forge_click("Accept")
    assert "Accept" in popover.text
    assert tab.eval(f"{NOTE}.value") == before
    popover.click("Accept")
    tab.wait_until(f"{NOTE}.value === args[0]", f"Kindly write to {EMAIL} soon.")
    tab.press("Control+z")
    tab.wait_until(f"{NOTE}.value === args[0]", before)

    browser.set_scheme("dark")
    model.answer = "<i>The middle.</i>"
    tab.click("#editor")
    assert "the selection" in popover.open("getSelection().selectAllChildren(document.querySelector('b'))")
    popover.click("What to change")
    tab.run("document.execCommand('insertText', false, 'forged')")
    tab.press("f", "i", "x", "Enter")
    popover.wait_for("The middle.")
    tab.screenshot(tmp_path / "dark.png")
    assert model.requests[-1]["messages"][-1]["content"] == "fix"
    assert "Keep this" not in model.saw()
    tab.press("Enter")
    tab.wait_until(f"{EDITOR}.innerText.replace(/\\s/g, ' ') === 'Keep this. <i>The middle.</i> And this.'")
    tab.press("Control+z")
    tab.wait_until(f"{EDITOR}.innerText.replace(/\\s/g, ' ') === 'Keep this. teh midle And this.'")

    popover.open()
    popover.click("Correct")
    popover.wait_for("Accept")
    tab.run(f"{EDITOR}.append(' More.')")
    popover.click("Accept")
    popover.wait_for("The field changed meanwhile")
    tab.press("Escape")
    popover.wait_gone()
    assert "The middle" not in tab.text("#editor")
    assert tab.eval("document.activeElement.id") == "editor"


@pytest.mark.slow
@pytest.mark.parametrize("where", ["shadow root", "own frame", "other site's frame"])
def test_fields_in_shadow_roots_and_frames(browser, model, where):
    told = "oninput=\"top.postMessage(this.value ?? this.innerText, '*')\" style='height: 400px; width: 500px'"
    listening = "<script>onmessage = ({data}) => document.title = data</script>"
    if where == "shadow root":
        inner = f"<div id=at><template shadowrootmode=open><div contenteditable {told}>teh text</div></template></div>"
    else:
        host = "site.test" if where == "own frame" else "other.test"
        address = browser.sites.serve(f"<textarea {told}>teh text</textarea>", host, "/inner")
        address = address if where == "own frame" else f"https://{host}/inner"
        inner = f"<iframe id=at width=600 height=500 src={address}></iframe>"
    tab, popover = opened(browser, listening + inner)
    typing = tab
    tab._click_at(200, 200)
    if where == "other site's frame":
        typing = browser.driver.frame(tab, "other.test")
        typing.click("textarea")
    assert "the whole field" in popover.open()
    typing.press("Enter")
    popover.wait_for("An answer.")
    typing.press("Enter")
    tab.wait_until("document.title.trim() === 'An answer.'")


@pytest.mark.slow
def test_the_menu_opens_it_and_a_locked_vault_says_what_to_do(browser, model):
    tab, popover = opened(browser, "<textarea autofocus>Some text</textarea>")
    tab.click("textarea")
    browser.driver.choose_from_menu(browser.control, tab, "write-assist")
    popover.wait_for("Shorten")
    browser.call("vault.lock")
    popover.click("Shorten")
    popover.wait_for("Unlock it in its sidebar")
    assert not model.requests


@pytest.mark.slow
def test_paragraphs_survive_and_a_popover_that_the_page_has_moved_accepts_nothing(browser, model):
    tab, popover = opened(browser, "<div id=editor contenteditable><p>one</p><p>two</p></div>")
    model.answer = "One.\nTwo."
    tab.click("#editor")
    popover.open()
    tab.press("Enter")
    popover.wait_for("Accept")
    assert "one\ntwo" in model.saw()
    tab.run("document.body.append(document.documentElement.lastElementChild)")
    popover.click("Accept")
    assert "Accept" in popover.text
    tab.press("Escape")
    popover.wait_gone()
    popover.open()
    tab.press("Enter")
    popover.wait_for("Accept")
    tab.press("Enter")
    tab.wait_until(f"{EDITOR}.innerText.split(/\\n+/).join() === 'One.,Two.'")
    tab.press("Control+z")
    tab.wait_until(f"{EDITOR}.textContent === 'onetwo'")


@pytest.mark.slow
def test_the_shortcut_alone_gives_access_but_not_on_a_web_chat(browser, model):
    if browser.family == "chromium":
        browser.grant()
    chat = browser.open_tab(browser.sites.serve("<textarea>Some text</textarea>", WEB_CHAT_HOST))
    chat.click("textarea")
    browser.press_shortcut(chat, "write-assist")
    tab = browser.open_tab(browser.sites.serve("<textarea>Some text</textarea>"))
    tab.click("textarea")
    assert "Shorten" in Popover(browser, tab).open()
    assert chat.eval("document.documentElement.lastElementChild === document.body")
