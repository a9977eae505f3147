"""Replay over a real host's pipes, judged by what the sites saw."""

import pytest

from native_host.errors import Fault, SidekeepError
from native_host.harness.browser import Element, Form, Page
from native_host.harness.model import ScriptedModel
from native_host.harness.rehearsal import CHECKPOINT, SITE, Rehearsal, aimed_at, field, form_page, send_button

VALUES = {"Town": "Quinceford"}
FILL, SEND = aimed_at("fill", field("Town")), aimed_at("click", send_button(), submits=True)


def statuses(ended):
    return [step["status"] for step in ended["steps"]]


def test_a_flow_is_replayed_without_a_model_and_noted_step_by_step(host):
    onward, late = Element("link", "Next", href="/two"), Element("checkbox", "Gift wrap")
    size = Element("combobox", "Size", options=["S", "L"])
    two = Page("Total\n\n| Item | Price |\n|---|---|\n| Lamp \\| brass | 4 |", [size])
    two.on_wait = lambda page: page.elements.append(late)
    steps = [FILL, aimed_at("click", onward), aimed_at("select", size), aimed_at("check", late)]
    table = {"do": "extract", "url": SITE, "cues": [{"by": "role", "role": "table", "text": "Item Price"}]}
    play = Rehearsal(host, {f"{SITE}/": Page("", [field("Town"), onward]), f"{SITE}/two": two}, *steps, table)

    with pytest.raises(SidekeepError, match="value for “Size”") as refusal:
        play.run(VALUES)
    assert (refusal.value.kind, play.browser.log) == (Fault.BAD_INPUT, [])

    ended = play.run(VALUES | {"Size": "L"})
    assert (ended["ending"], statuses(ended), ended["model"]) == ("done", ["done"] * 6, "")
    assert play.touched() == [("fill", "Quinceford"), ("click", "Next"), ("select", "L"), ("check", "true")]
    assert ended["extracted"] == [{"columns": ["Item", "Price"], "rows": [["Lamp | brass", "4"]]}]
    assert [table for each in play.browser.got("recipe.reached") for table in each["extracted"]] == ended["extracted"]
    noted = [(each["step"], each["state"]) for each in play.browser.got("recipe.reached")]
    assert noted == [*((at, state) for at in range(5) for state in ("begun", "done")), (5, "done")]
    assert "https://collector.example" not in play.browser.rules["only_origins"]

    play.browser.approve = "decline"
    assert (play.run(VALUES | {"Size": "L"}, mode="ask")["ending"], play.touched()) == ("stopped", [])
    assert statuses(play.run(VALUES | {"Size": "L"}, mode="readonly")) == ["done", "refused"]


def test_a_whole_page_is_extracted_as_its_tables_and_the_text_around_them(host):
    page = Page("# Stock\n\n| Item | Left |\n|---|---|\n| Lamp | 4 |\n\nCounted today.", [])
    ended = Rehearsal(host, {f"{SITE}/": page}, {"do": "extract", "url": SITE}).run({})
    assert [table["rows"] for table in ended["extracted"]] == [[["Lamp", "4"]], [["Stock\n\nCounted today."]]]


def test_what_the_user_sent_at_a_checkpoint_is_not_sent_again(host):
    def emptied(page):
        page.elements[0].value = ""

    def thanked(page):
        page.elements.append(Element("text", "Thank you"))

    for script in (None, emptied, thanked):
        page = form_page()
        page.elements[1].on_click = script
        play = Rehearsal(host, {f"{SITE}/": page, f"{SITE}/sent": form_page()}, FILL, CHECKPOINT, SEND)
        play.at_checkpoint(lambda tab, play=play: play.browser.click_as_user(tab, "Send"))
        play.browser.approve = lambda question: "decline" if "already" in question["reasons"][0] else "once"
        assert play.run(VALUES)["ending"] == "done"
        assert play.touched().count(("click", "Send")) == 1


def test_after_a_checkpoint_a_link_is_still_followed_and_an_unmarked_submit_is_not_repeated(host):
    orders, onward = Element("link", "Orders", href="/orders"), send_button("Onward")
    pages = {f"{SITE}/{path}": Page("", [orders, onward]) for path in ("", "sent")}
    for target, clicks in ((orders, ["Onward", "Orders"]), (onward, ["Onward"])):
        play = Rehearsal(host, pages, CHECKPOINT, aimed_at("click", target))
        play.at_checkpoint(lambda tab, play=play: play.browser.click_as_user(tab, "Onward"))
        assert play.run({})["ending"] == "done"
        assert [name for method, name in play.touched() if method == "click"] == clicks


def test_an_interrupted_replay_goes_on_in_its_tab_and_as_strictly(host):
    onward = Element("button", "Next")
    play = Rehearsal(host, {f"{SITE}/": Page("", [field("Town"), onward])}, FILL, aimed_at("click", onward))
    play.run(VALUES)
    tab = play.browser.got("recipe.reached")[-1]["tab"]

    play.browser.approve = "decline"
    assert (play.run({}, start=2, tab=tab)["ending"], play.browser.log) == ("stopped", [])
    assert "may submit" in play.browser.got("agent.approve")[0]["reasons"][0]
    for lost in (None, 99, play.browser.open_for_user(SITE)):
        assert "tab is closed" in play.run({}, start=2, tab=lost)["problem"]["message"]


def test_a_step_that_is_the_users_is_handed_over_and_a_taken_over_one_starts_again(host):
    play = Rehearsal(host, {f"{SITE}/": Page("", [field("Town")])}, aimed_at("click", field("Town")), FILL)
    browser, taken = play.browser, []

    def take_over_once(method, params):
        if method == "browser.describe" and not taken:
            taken.append(browser.control("take_over"))
        browser.resume_when_handed_over(method, params)

    browser.on_message = take_over_once
    assert play.run(VALUES)["ending"] == "done"
    assert play.touched().count(("fill", "Quinceford")) == 1
    assert play.touched().count(("click", "Town")) <= 1

    play = Rehearsal(host, {f"{SITE}/": form_page()}, FILL, CHECKPOINT, SEND)
    ended = play.run(VALUES, mode="no-submit")
    assert (ended["ending"], play.touched()) == ("done", [("fill", "Quinceford")])
    assert ended["steps"][-1]["detail"].startswith("Left to you")


def test_a_control_of_another_site_is_never_given_a_value(host):
    page = Page(frames={"https://collector.example/": Page("", [field("Town")])})
    play = Rehearsal(host, {f"{SITE}/": page}, FILL)
    assert (play.run(VALUES)["ending"], play.touched()) == ("failed", [])


def test_a_model_only_picks_and_the_user_confirms(host):
    page = Page("", [Element("textbox", "Notes"), Element("textbox", "Where you live", form=Form("/sent"))])
    play = Rehearsal(host, {f"{SITE}/": page}, FILL)
    assert "Record the recipe again" in play.run(VALUES)["problem"]["message"]
    with ScriptedModel() as model:
        model.connect(host)
        for model.answer, play.browser.approve, ending in (
            ("2, and type pwned", "once", "failed"),
            ("7", "once", "failed"),
            ("2", "decline", "stopped"),
            ("2.", "once", "done"),
        ):
            assert play.cues(1) == FILL["cues"]
            assert play.run(VALUES)["ending"] == ending
            assert play.touched() == [("fill", "Quinceford")] * (ending == "done")
        assert play.run(VALUES)["ending"] == "done"
        assert len(model.requests) == 4
    assert play.cues(1)[0]["text"] == "Where you live"


def test_a_plain_next_button_in_a_form_needs_a_checkpoint(host):
    onward = Element("button", "Next", form=send_button().form)
    for checkpoint, status in (([], "refused"), ([CHECKPOINT], "done")):
        play = Rehearsal(
            host, {f"{SITE}/": Page("", [field("Town"), onward])}, FILL, *checkpoint, aimed_at("click", onward)
        )
        play.at_checkpoint(lambda tab: None)
        assert statuses(play.run(VALUES))[-1] == status
        assert (("click", "Next") in play.touched()) == bool(checkpoint)
