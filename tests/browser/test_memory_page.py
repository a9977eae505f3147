"""The memory and activity sections of the options page, in both browsers."""

import json

import pytest

from tests.support.browsers.page import until
from tests.support.first_run import choose, choose_passphrase, focused, unnamed, value
from tests.support.options import downloaded, pick_file, retype
from tests.support.sentence_models import MULTILINGUAL, fetched
from tests.support.sidebar import connected_model

model = pytest.fixture(connected_model)
DOG = "My dog is called <i>Biscuit</i>."


def fill(browser, count):
    texts = [DOG, *(f"Shelf {number} holds {number} jars." for number in range(count - 1))]
    episodes = [{"text": text, "at": f"2024-01-01T00:{minute:02}"} for minute, text in enumerate(texts)]
    browser.call("memory.import", episodes=episodes)


def remembered(browser):
    return [episode["text"] for episode in browser.call("memory.list")["episodes"]]


def add(page, text):
    page.click("[name=add]")
    page.type("dialog [name=text]", text)
    page.click("dialog button", "Add")


def test_every_view_opens_with_no_vault_and_the_first_memory_makes_one(browser):
    page = browser.open_options("memory")
    for title in ("Profile", "Search model", "Your data", "Memories"):
        page.click(".views a", title)
        page.wait_for(".views [aria-current]", title)
        assert focused(page).startswith("#memory")
        assert unnamed(page) == []
    assert browser.call("hello")["vault"] == "missing"
    add(page, DOG)
    choose_passphrase(page)
    assert "You · " in page.wait_for(".entry", DOG)


def test_pages_and_a_search_keep_their_place_through_a_deletion(browser, model):
    fill(browser, 51)
    page = browser.open_options("memory")
    for place in ("1–25", "26–50"):
        page.wait_for(".pager", f"{place} of 51 memories")
        page.click("[name=Older]")
    page.wait_for(".entry:only-child", DOG)
    page.type("[name=query]", "the name of my pet")
    page.wait_for(".pager", "best first")
    page.wait_for(".entry:first-child", DOG)
    page.click(".entry button", "Delete")
    page.click("dialog button", "Delete")
    page.wait_gone(".entry", "Biscuit")
    assert focused(page).startswith("delete ")
    assert value(page, "query") == "the name of my pet"
    assert browser.call("memory.list")["total"] == 50


def test_a_memory_is_superseded_pinned_and_edited(browser, model):
    browser.call("memory.add", text="I live in Paris.")
    page = browser.open_options("memory")
    add(page, "I moved to Lyon.")
    page.wait_for(".news", "It replaces “I live in Paris.”")
    assert "History" in page.wait_for(".superseded", "Paris")
    page.click(".entry button", "Pin")
    page.wait_for(".badge", "Pinned")
    assert focused(page).startswith("pin ")
    choose(page, "only", "pinned")
    page.wait_gone(".superseded")
    page.click(".entry button", "Edit")
    retype(page, "text", "My token is ghp_" + "aB3dE6gH9" * 4)
    page.click("dialog button", "Save")
    page.wait_for("dialog [role=alert]:not(:empty)")
    retype(page, "text", "I moved to Nantes.")
    page.click("dialog button", "Save")
    page.wait_for(".entry:only-child", "Nantes")
    assert remembered(browser) == ["I moved to Nantes.", "I live in Paris."]


@pytest.mark.parametrize(("answer", "left"), [("Keep the chat", 2), ("Delete the chat", 1)])
def test_deleting_offers_the_chats_that_hold_it(browser, model, answer, left):
    for text in ("What is a tide?", "Remember that I sail a dinghy."):
        browser.call("chat.send", space="chat", text=text)
    page = browser.open_options("memory")
    page.click(".entry button", "Delete")
    page.click("dialog button", "Delete")
    page.wait_for("dialog", "1 chat may still hold")
    page.click("dialog button", answer)
    page.wait_for(".empty", "Nothing yet")
    assert len(browser.call("conversation.list")["conversations"]) == left


def test_the_profile_is_edited_and_the_edits_discarded(browser, model):
    browser.call("memory.add", text="I live in Paris.")
    page = browser.open_options("memory/profile")
    page.wait_for(".profile", "Paris")
    page.click("button", "Edit profile")
    retype(page, "text", "Call me <b>Captain</b>.")
    page.click("dialog button", "Save")
    page.wait_for(".profile", "Call me <b>Captain</b>.")
    assert browser.call("memory.profile")["text"] == "Call me <b>Captain</b>."
    page.click("button", "Discard my edits")
    page.click("dialog button", "Discard")
    page.wait_for(".profile", "Paris")


def test_an_export_comes_back_through_a_preview_with_its_authors(browser, model):
    fill(browser, 2)
    page = browser.open_options("memory/data")
    page.click("[name=export]")
    page.click("dialog button", "Export")
    exported = json.loads(downloaded(browser, "*.json"))
    page.wait_for(".news", "in your downloads")
    page.click("[name=clear]")
    page.click("dialog button", "Delete all")
    page.wait_for(".news", "All memories deleted")

    page.click("[name=import]")
    pick_file(page, b"not an export")
    page.wait_for("dialog [role=alert]", "not a memory export")
    next(each for each in exported["episodes"] if each["text"] != DOG)["provenance"] = "agent"
    pick_file(page, json.dumps(exported).encode())
    page.wait_for("dialog [role=status]", "1 memory in your words and 1 note by the assistant")
    page.wait_for("dialog .entry", DOG)
    assert remembered(browser) == []
    page.click("dialog button", "Import")
    page.wait_for(".news", "2 memories imported")
    page.click(".views a", "Memories")
    assert "The assistant · " in page.wait_for(".entry", "Shelf")


@pytest.mark.slow
def test_the_multilingual_model_is_chosen(browser, model):
    fetched(MULTILINGUAL)
    fill(browser, 3)
    page = browser.open_options("memory/model")
    page.click("[name='Use: Multilingual']")
    page.click("dialog .primary")
    page.wait_for(".meter progress")
    page.wait_for(".news", "ready", timeout=120)
    assert "In use" in page.wait_for(".entry", "Multilingual")
    status = browser.call("embedder.get")
    assert (status["model"], status["pending"]) == (MULTILINGUAL, 0)


def test_a_model_that_cannot_be_used_leaves_the_chosen_one(browser, model, tmp_path):
    page = browser.open_options("memory/model")
    page.wait_for(".entry", "Multilingual")
    page.click("button", "Choose")
    page.type("dialog [name=model]", str(tmp_path))
    page.press("Enter")
    page.wait_for("dialog [role=alert]:not(:empty)", timeout=60)
    page.click("dialog button", "Cancel")
    assert "In use" in page.wait_for(".entry", "Standard")


def test_cancel_stops_long_work(browser, model):
    fill(browser, 1)
    exported = json.loads(browser.call("memory.export")["text"])
    [first] = exported["episodes"]
    exported["episodes"] = [first | {"id": f"{n}", "text": f"Crate {n} is full. " * 20} for n in range(3000)]
    page = browser.open_options("memory/data")
    page.click("[name=import]")
    pick_file(page, json.dumps(exported).encode())
    page.wait_for("dialog", "Only the first 200", timeout=60)
    page.click("dialog button", "Import")
    page.wait_for(".meter", "Importing memories", timeout=60)
    page.run("document.querySelector('h1').id = 'before'")
    page.click("dialog button", "Cancel")
    page.wait_gone("#before", timeout=60)
    assert browser.call("memory.list")["total"] < 3000


def test_activity_is_paged_and_filtered_and_holds_no_content(browser, model):
    ids = [browser.call("memory.add", text=f"Shelf {number} holds jars.")["episode"]["id"] for number in range(26)]
    browser.call("memory.forget", id=ids[0])
    page = browser.open_options("activity")
    page.wait_for(".entry:first-child", "You deleted it")
    assert "Shelf" not in page.text()
    page.click("[name=Older]")
    page.wait_for(".pager", "27 of 27 events")
    page.click("[name=Newer]")
    page.wait_for(".pager", "25 of 27 events")
    choose(page, "event", "deleted")
    until(lambda: page.text(".pager > p") == "1 event", "the filter")
    assert unnamed(page) == []
