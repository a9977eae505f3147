"""The library and writing sections of the options page."""

import base64

import pytest

from tests.support.browsers.page import until
from tests.support.files import pdf
from tests.support.first_run import PASSPHRASE, choose_passphrase, focused, unnamed
from tests.support.options import retype

FILES = """const files = new DataTransfer();
for (const [name, data] of Object.entries(args[0])) {
  files.items.add(new File([Uint8Array.from(atob(data), (it) => it.charCodeAt(0))], name));
}"""


def encoded(files):
    return {name: base64.b64encode(content).decode() for name, content in files.items()}


def drop(page, files):
    event = 'new DragEvent("drop", {dataTransfer: files, bubbles: true, cancelable: true})'
    page.run(f"{FILES} document.body.dispatchEvent({event});", encoded(files))


def pick(page, field, files):
    page.wait_until("document.querySelector(args[0]) !== null", field)
    page.run(
        f"""{FILES} const field = document.querySelector(args[1]);
        field.files = files.files;
        field.dispatchEvent(new Event("change"));""",
        encoded(files),
        field,
    )


def collections(browser):
    return browser.call("library.list")["collections"]


def held(browser):
    items = browser.call("library.items", collection=collections(browser)[0]["id"])["items"]
    return {item["title"]: browser.call("library.get", item=item["id"])["text"] for item in items}


def act(page, label):
    page.click(f"[aria-label='{label}']")


def confirm(page, label, news):
    page.click("dialog button", label)
    page.wait_for(".news", news)


def test_a_collection_is_made_filled_searched_refreshed_shared_and_deleted(browser):
    browser.grant()
    tab = browser.open_tab(browser.sites.serve("<title>Tides</title><p>High tide is at noon.</p>"))
    page = browser.open_options("library")
    page.click("button", "New collection")
    page.type("dialog [name=name]", "<i>Boat</i>")
    page.press("Enter")
    choose_passphrase(page)
    page.wait_for("main h2", "<i>Boat</i>")

    manual = pdf(["Check the oil weekly.", "The impeller lasts two seasons."])
    drop(page, {"broken.pdf": manual[:60], "manual.pdf": manual})
    page.wait_for("dialog", "1 of 2 files added")
    assert "Not added" in page.wait_for("dialog .entry", "broken.pdf")
    confirm(page, "Close", "1 file added")
    act(page, "Refresh: manual.pdf")
    pick(page, "dialog [type=file]", {"manual.pdf": pdf(["Check the oil daily.", "The impeller lasts one season."])})
    confirm(page, "Refresh", "File refreshed")

    page.click("button", "Write a note")
    page.type("dialog [name=title]", "Berth")
    page.type("dialog [name=text]", "Pontoon C")
    confirm(page, "Save", "Note saved")
    act(page, "Edit: Berth")
    page.wait_until("document.querySelector('dialog [name=text]')?.value === 'Pontoon C'")
    retype(page, "text", "Pontoon D, far end")
    page.click("dialog button", "Save")
    page.wait_for(".entry", "Note · 4 words")

    page.click("button", "Add an open page")
    page.wait_for("dialog", "Tides")
    confirm(page, "Add", "Page added")
    tab.run("document.querySelector('p').textContent = 'High tide is at one.'")
    act(page, "Refresh: Tides")
    confirm(page, "Refresh", "Page refreshed")
    texts = held(browser)
    assert list(texts) == ["Tides", "Berth", "manual.pdf"]
    assert "at one" in texts["Tides"]
    assert texts["Berth"] == "Pontoon D, far end"
    assert "daily" in texts["manual.pdf"]
    browser.close_tab(tab)
    act(page, "Refresh: Tides")
    page.wait_for("[role=alert]", "in a tab, then refresh")

    act(page, "Remove: Tides")
    confirm(page, "Remove", "Removed")
    assert focused(page).startswith("remove ")
    page.type("[type=search]", "impeller")
    assert "page 2" in page.wait_for(".results .entry:first-child", "one season").lower()

    assert not collections(browser)[0]["shared"]
    page.click("[name=shared]")
    page.wait_for("pre", '/bin/sidekeep"')
    assert "--passphrase-command" in page.text("main")
    assert collections(browser)[0]["shared"]
    page.click("[name=rename]")
    retype(page, "name", "Yacht")
    confirm(page, "Rename", "Renamed")
    page.click("a", "All collections")
    assert "Shared" in page.wait_for(".entry", "2 items")
    page.click(".entry a", "Yacht")
    page.click("[name=discard]")
    confirm(page, "Delete", "Collection deleted")
    assert collections(browser) == []


@pytest.mark.slow
def test_a_long_collection_is_paged_and_cancel_keeps_the_files_already_added(browser):
    browser.call("vault.create", passphrase=PASSPHRASE)
    collection = browser.call("library.create", name="Shelves")["id"]
    for number in range(26):
        note = {"kind": "paste", "title": f"Shelf {number}", "text": f"{number} jars"}
        browser.call("library.add", collection=collection, attachment=note)
    page = browser.open_options(f"library/{collection}")
    page.click("[name=Older]")
    page.wait_for(".pager", "26–26 of 26 items")
    act(page, "Remove: Shelf 0")
    confirm(page, "Remove", "Removed")
    assert page.text(".pager p") == "25 items"

    pick(page, ".drop [type=file]", {f"{number}.txt": b"Jam, batch %d" % number for number in range(300)})
    until(lambda: collections(browser)[0]["items"] > 26, "the first two files")
    confirm(page, "Cancel", "added")
    titles = held(browser)
    assert "0.txt" in titles
    assert "299.txt" not in titles


def test_a_prompt_is_saved_edited_and_deleted(browser):
    def saved():
        return [(each["name"], each["text"]) for each in browser.call("improve.prompts")["prompts"] if each["saved"]]

    page = browser.open_options("writing")
    page.wait_for("h2", "Write-assist")
    commands = page.eval("(globalThis.browser ?? chrome).commands.getAll()")
    assert page.text("kbd") == next(each["shortcut"] for each in commands if each["name"] == "write-assist")
    assert unnamed(page) == []
    page.click("button", "Add a prompt")
    page.type("dialog [name=name]", "<b>Bullets</b>")
    page.type("dialog [name=text]", "Make three bullet points.")
    page.click("dialog button", "Save")
    choose_passphrase(page)
    act(page, "Edit: <b>Bullets</b>")
    retype(page, "text", "Make five bullet points.")
    page.click("dialog button", "Save")
    page.wait_for(".entry", "five bullet")
    assert saved() == [("<b>Bullets</b>", "Make five bullet points.")]
    act(page, "Delete: <b>Bullets</b>")
    confirm(page, "Delete", "Deleted")
    assert saved() == []
