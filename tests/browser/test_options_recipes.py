"""The recipes section of the options page, and the editor in it."""

import json

import pytest

from native_host.harness.model import ScriptedModel
from tests.support.first_run import unnamed
from tests.support.options import RECIPE, downloaded, pick_file, retype
from tests.support.sidebar import connect

MAY_CLOSE = "dispatchEvent(new Event('beforeunload', {cancelable: true}))"


@pytest.fixture
def model(browser):
    with ScriptedModel(json.dumps({"name": "Library hold", "parameters": {"p2": "pickup"}})) as model:
        connect(browser, model)
        yield model


def act(page, label):
    page.click(f"[aria-label='{label}']")


def replace(page, selector, text):
    page.click(selector)
    page.press("Control+a", "Backspace")
    page.type(selector, text)


def stored(browser):
    return browser.call("recipe.list")["recipes"]


def export(browser, page, pattern, *clicks):
    for earlier in browser.downloads.glob(pattern):
        earlier.unlink()
    act(page, "Export: Borrow a book")
    for selector in clicks:
        page.click(selector)
    if pattern == "*.md":
        page.eval("document.querySelector('dialog select').value = 'markdown'")
    page.click("dialog button", "Export")
    page.wait_gone("dialog")
    return downloaded(browser, pattern)


def test_a_recipe_is_edited_renamed_exported_deleted_and_imported(browser, model):
    page = browser.open_options("recipes")
    page.wait_for(".empty", "No recipes yet")
    browser.call("recipe.save", recipe=RECIPE)
    assert "7 steps" in page.wait_for(".entry", "Reserve a book")

    act(page, "Edit: Reserve a book")
    page.wait_for(".recipe-editor")
    assert page.eval(MAY_CLOSE)
    act(page, "Remove step 5")
    assert not page.eval(MAY_CLOSE)
    page.click("a.back")
    page.click("dialog button", "Discard")
    act(page, "Edit: Reserve a book")
    page.wait_for(".recipe-step:nth-child(7)")
    act(page, "Remove step 5")
    page.click("nav a", "Vault")
    page.click("dialog button", "Cancel")
    page.wait_gone("dialog")
    page.click("button", "Save")
    page.wait_for(".recipe-step:nth-child(5) [role=alert]")
    assert len(stored(browser)[0]["recipe"]["steps"]) == 7
    page.run(
        """const menu = document.querySelector("[aria-label='Insert before step 5']");
        menu.value = "human";
        menu.dispatchEvent(new Event("change"));"""
    )
    replace(page, "[aria-label='Note of step 5']", "Is it the right edition?")
    act(page, "Move step 4 up")
    replace(page, "[aria-label=title] [name=parameter]", "book")
    page.wait_for(".recipe-step", "with {book}")
    page.click("button", "Tidy with the model")
    page.wait_for(".recipe-step", "Choose {pickup}")
    assert not unnamed(page)

    # A change made elsewhere draws the section again.
    page.eval("document.querySelector('h1').id = 'earlier'")
    browser.call("recipe.delete", id=browser.call("recipe.save", recipe=RECIPE | {"name": "Another"})["id"])
    page.wait_gone("#earlier")
    page.click("button", "Save")
    page.wait_for(".news", "Saved")
    (saved,) = (shown["recipe"] for shown in stored(browser))
    assert [each["do"] for each in saved["steps"]] == ["navigate", "fill", "check", "select", "human", "click", "done"]
    assert (saved["steps"][1]["parameter"], saved["steps"][4]["note"]) == ("book", "Is it the right edition?")
    assert saved["parameters"][0] == {"name": "book", "default": "Moby-Dick"}

    act(page, "Rename: Library hold")
    retype(page, "name", "Borrow a book")
    page.click("dialog button", "Rename")
    page.wait_for(".news", "Renamed")
    for plain in (export(browser, page, "*.json"), export(browser, page, "*.md")):
        assert b"Large print" in plain and b"Moby" not in plain and b"harbour" not in plain
    whole = export(browser, page, "*.json", "dialog [name=values]")
    assert b"Moby-Dick" in whole and b"harbour" in whole

    act(page, "Delete: Borrow a book")
    page.click("dialog button", "Delete")
    page.wait_for(".empty", "No recipes yet")

    edited = json.loads(whole)
    del edited["recipe"]["steps"][4]
    page.click("button", "Import")
    pick_file(page, json.dumps(edited).encode())
    page.click("dialog button", "Import")
    page.wait_for("dialog [role=alert]", "never submits by itself")
    assert not stored(browser)
    pick_file(page, whole)
    page.click("dialog button", "Import")
    page.wait_for(".entry", "Not yet reviewed")
    assert stored(browser)[0]["recipe"] == saved | {"name": "Borrow a book"}
