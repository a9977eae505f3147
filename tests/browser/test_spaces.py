"""Each space, with files and citations, through the real sidebar."""

import threading

import pytest

from native_host.harness.model import ScriptedModel
from tests.support.files import pdf, png, xlsx
from tests.support.public_web import PublicWeb
from tests.support.sidebar import LAST, Sidebar, connect

FACT = "Dogs are welcome on a lead."
HANDBOOK = ["The office opens at nine.", "Lunch is at noon.", FACT]
EMAIL = "orders@harbour-supplies.co.uk"
READ = ".file[data-state=read]"
CLIPPED = "[...document.querySelectorAll('header button')].some((b) => b.getBoundingClientRect().right > innerWidth)"
STORED = "JSON.stringify([await chrome.storage.local.get(), await chrome.storage.session.get(), {...localStorage}])"


@pytest.fixture
def web(browser, tmp_path):
    with PublicWeb() as web:
        browser.start_hosts_with(web.host_program(tmp_path))
        yield web


@pytest.fixture
def model():
    with ScriptedModel("An answer.") as model:
        yield model


def test_files_are_attached_asked_about_and_cited(browser, model):
    connect(browser, model, model="scripted-vision")
    sidebar = Sidebar(browser, width=250)
    sidebar.run("document.querySelector('#space').focus()")
    sidebar.press("Enter")
    sidebar.wait_for(".menu button:focus", "Chat")
    sidebar.press("ArrowDown", "Enter")
    sidebar.wait_for("#space", "PDF")
    sidebar.give("cut.pdf", pdf(HANDBOOK)[:300])
    assert sidebar.wait_for(".file[data-state=failed] [role=alert]")
    sidebar.type("#message", "Are dogs allowed?")
    model.queue("On a lead [page 3].")
    sidebar.give("handbook.pdf", pdf(HANDBOOK))
    sidebar.press("Enter")
    sidebar.answer("On a lead")
    assert FACT in model.saw() and not sidebar.texts(".file")
    sidebar.click(".answer .citation")
    passage = sidebar.wait_for(".passage", FACT)
    assert "handbook.pdf" in passage and "page 3" in passage
    sidebar.press("Escape")
    sidebar.wait_gone(".sheet")
    assert sidebar.focused.endswith("handbook.pdf, page 3")
    sidebar.reopen()
    sidebar.wait_for(".answer .citation:enabled")
    sidebar.wait_for("#space", "PDF")

    sidebar.enter("Security")
    assert not sidebar.eval(CLIPPED)
    sidebar.give("logins.xlsx", xlsx({"Failed": [["Account"], [EMAIL]]}))
    sidebar.wait_for(READ, "logins.xlsx")
    sidebar.give("screen.png", png(), by="paste")
    sidebar.wait_for(READ, "screen.png")
    sidebar.click(".quick button", "Find signs of attack")
    question = sidebar.wait_for(".question", "Nothing in a picture can be hidden")
    assert "row 2" in question
    stored = sidebar.eval(STORED)
    assert "logins" not in stored and EMAIL not in stored
    sidebar.click(".question button", "Cancel")
    sidebar.wait_for(f".chat:not(.busy) {READ}", "screen.png")
    assert len(model.requests) == 1
    sidebar.click(".quick button", "Find signs of attack")
    sidebar.click(".question button", "Send")
    sidebar.answer()
    assert "data:image/jpeg" in model.saw() and "[EMAIL_1]" in model.saw() and EMAIL not in model.saw()


def test_library_code_and_improve(browser, model):
    connect(browser, model, local=True)
    browser.grant()
    browser.open_tab(browser.sites.serve("<title>Tides</title><p>High tide at the harbour is at noon."))
    sidebar = Sidebar(browser)
    sidebar.enter("Library")
    sidebar.button("Add to the library")
    sidebar.type(".sheet [name=name]", "Coast")
    sidebar.click(".sheet button", "Add this page")
    sidebar.wait_for(f".sheet {READ}", "Added to Coast")
    sidebar.give("handbook.pdf", pdf(HANDBOOK), into=".adding")
    sidebar.wait_for(f".sheet {READ}", "handbook.pdf")
    sidebar.button("Back")
    sidebar.wait_for("#collections", "All collections")
    sidebar.click("#collections")
    sidebar.click(".menu button", "Coast")
    sidebar.wait_for("#collections", "Coast")
    model.queue("At noon [1].")
    sidebar.ask("When is high tide at the harbour?")
    sidebar.click(".answer .citation")
    assert "Tides" in sidebar.wait_for(".passage", "High tide at the harbour")
    sidebar.press("Escape")

    sidebar.enter("Code")
    diff = "-total = a - b\n+total = a + b"
    model.queue(f"```diff\n{diff}\n```")
    sidebar.give("sum.py", b"total = a - b\n")
    sidebar.click(".quick button", "Simplify")
    sidebar.answer("a + b")
    assert "a - b" in sidebar.text(f"{LAST} .code-deleted") and "a + b" in sidebar.text(f"{LAST} .code-inserted")
    assert sidebar.copy("Copy code").strip() == diff
    sidebar.press("Control+a", "Backspace")

    sidebar.enter("Improve")
    wish = "Remember that I prefer short sentences."
    sidebar.type("#message", wish)
    sidebar.click(".prompts button", "Shorten")
    sidebar.answer()
    assert wish in model.saw() and "Saved to memory" not in sidebar.text(LAST)
    sidebar.reopen()
    model.queue("A second try.")
    sidebar.button("Answer again")
    sidebar.answer("A second try.")
    assert "Saved to memory" not in sidebar.text(LAST)
    sidebar.ask(wish)
    sidebar.wait_for(LAST, "Saved to memory")


def test_the_open_pdf_is_fetched_only_on_a_click(browser, web, model):
    connect(browser, model, local=True)
    url = browser.sites.serve("%PDF-1.7", path="/handbook.pdf", headers={"Content-Type": "application/pdf"})
    browser.control.eval("chrome.tabs.create({url: args[0]})", url)
    sidebar = Sidebar(browser)
    sidebar.wait_for("#page-chip", "Attach this PDF")
    assert not web.requests
    sidebar.click("#page-chip")
    assert "404" in sidebar.wait_for(".file[data-state=failed]", "drop it here")

    released = threading.Event()
    web.serve("/handbook.pdf", lambda: (b"%PDF" for _ in [released.wait(30)]))
    sidebar.click('.file button[aria-label^="Remove"]')
    sidebar.click("#page-chip")
    sidebar.click('.file[data-state=reading] button[aria-label^="Cancel"]')
    sidebar.wait_gone(".file")
    released.set()

    web.serve("/handbook.pdf", pdf(HANDBOOK))
    sidebar.click(".quick button", "Summarise")
    sidebar.answer()
    assert FACT in model.saw()
