"""The host or the background dies, or the vault is locked, while an answer is on its way."""

import pytest

from native_host.harness.model import Reply
from tests.support.browsers.page import until
from tests.support.sidebar import Sidebar, connected_model

PASTED = "The pilot boards at the fairway buoy. " * 20
ENDED = """Object.entries(await chrome.storage.session.get(null))
    .every(([key, value]) => !key.endsWith("/pending") || !value)"""

model = pytest.fixture(connected_model)


def half_answered(browser, model):
    """A second question with a file and a paste, half its answer, and the beginning of a third."""
    model.queue("First.", Reply("Half an answer", ending="stall"))
    sidebar = Sidebar(browser)
    sidebar.ask("One")
    sidebar.give("berths.txt", b"Berth nine is dredged.")
    sidebar.paste(PASTED)
    sidebar.send("Two")
    sidebar.wait_for(".answer", "Half an answer")
    sidebar.type("#message", "Three, half typed")
    return sidebar


def finish_the_second(browser, sidebar, model):
    assert sidebar.texts(".answer") == ["First.", "Half an answer"]
    assert len(model.requests) == 2
    # A host that is killed cannot store its turn. One that loses the browser can, if it is given the time.
    if browser.call("conversation.list", query="Half")["conversations"]:
        sidebar.click(".ending button", "Continue")
    else:
        assert sidebar.draft == "Two\n\nThree, half typed"
        assert "berths.txt" in sidebar.text(".chips")
        assert "Pasted text" in sidebar.text(".chips")
        assert "broke off" in sidebar.text(".ending")
        model.queue(Reply("Not now.", status=401))
        sidebar.click(".problem button", "Try again")
        sidebar.wait_for(".problem", "Open settings")
        assert sidebar.texts(".answer") == ["First.", "Half an answer"]
        sidebar.click(".problem button", "Try again")
    sidebar.answer("An answer.")
    assert (sidebar.texts(".bubble"), sidebar.draft) == (["One", "Two"], "Three, half typed")
    assert sidebar.texts(".problem, .chips .file, .chips .icon-paste") == []
    assert [str(model.requests[-1]).count(text) for text in ("Berth nine", PASTED.strip(), "Three,")] == [1, 1, 0]


@pytest.mark.parametrize("death", ["kill_host", "stop_background"])
def test_a_crash_loses_nothing_and_repeats_nothing(browser, model, death):
    sidebar = half_answered(browser, model)
    dying = browser.hosts()
    getattr(browser, death)()
    # The test types faster than a person, and would unlock while the old host is still storing its turn.
    until(lambda: not set(dying) & set(browser.hosts()), "the old host to end")
    sidebar.wait_for("[role=alert]", "The host program restarted")
    sidebar.unlock()
    finish_the_second(browser, sidebar, model)


@pytest.mark.slow
def test_a_host_that_stays_away_leaves_the_chat_on_the_screen(browser, model):
    sidebar = half_answered(browser, model)
    with browser.host_missing():
        sidebar.wait_for(".banner", "install")
        sidebar.wait_for(".ending", "broke off")
        assert sidebar.draft == "Two\n\nThree, half typed"
    sidebar.click(".banner button", "Try again")
    sidebar.unlock()
    finish_the_second(browser, sidebar, model)


@pytest.mark.slow
def test_an_answer_during_which_the_vault_is_locked_is_there_afterwards(browser, model):
    sidebar = half_answered(browser, model)
    sidebar.menu("Lock")
    sidebar.wait_for("input[type=password]")
    assert "Half" not in sidebar.eval("document.body.textContent")
    model.release()
    browser.control.wait_until(ENDED)
    sidebar.unlock()
    sidebar.wait_gone(".note", "locked")
    assert sidebar.answer("Half") == "Half an answer"
    assert (sidebar.texts(".bubble"), sidebar.draft) == (["One", "Two"], "Three, half typed")
    assert sidebar.texts(".problem, .chips .file, .chips .icon-paste") == []
    assert len(browser.call("conversation.list", query="Half")["conversations"]) == 1


def kill_and_unlock(browser, sidebar):
    browser.kill_host()
    sidebar.wait_for("[role=alert]", "The host program restarted")
    sidebar.unlock()


@pytest.mark.slow
def test_a_first_turn_that_was_never_stored_can_be_tried_again(browser, model):
    model.queue(Reply("Half an answer", ending="stall"))
    sidebar = Sidebar(browser)
    sidebar.send("One")
    sidebar.wait_for(".answer", "Half an answer")
    kill_and_unlock(browser, sidebar)
    sidebar.click(".problem button", "Try again")
    sidebar.answer("An answer.")
    assert (sidebar.texts(".bubble"), sidebar.texts(".problem"), sidebar.draft) == (["One"], [], "")
    assert len(browser.call("conversation.list")["conversations"]) == 1


@pytest.mark.slow
def test_what_continue_had_added_stays_on_the_screen(browser, model):
    model.queue(Reply("The tide turns", ending="length"), Reply(" at noon, and", ending="stall"), " at midday.")
    sidebar = Sidebar(browser)
    sidebar.ask("When?")
    sidebar.click(".ending button", "Continue")
    sidebar.wait_for(".answer", "at noon")
    kill_and_unlock(browser, sidebar)
    assert "at noon" in sidebar.text(".answer") and "before it could be saved" in sidebar.text(".ending")
    sidebar.click(".ending button", "Continue")
    assert "noon" not in sidebar.answer("at midday.")


@pytest.mark.slow
def test_a_long_wait_for_the_first_word_is_explained(browser, model):
    model.queue(Reply("", ending="stall"))
    sidebar = Sidebar(browser)
    sidebar.send("When?")
    sidebar.wait_for(".waiting", "Waiting for the model")
    model.release()
    sidebar.wait_gone(".waiting")
