"""A run over real pipes: the verbs, the tiers, the budgets and the user's commands."""

import itertools
import json

import pytest

from native_host.assistant.web_sites import add_site
from native_host.errors import SidekeepError
from native_host.harness.agent_model import use
from native_host.harness.browser import Element, Form, Page, Request
from native_host.harness.calling_model import Calls
from native_host.harness.model import Reply, text_of
from tests.support.agent_runs import SHOP, statuses
from tests.support.vaults import open_vault, sql

SEARCH = Form("/search", "get", is_search=True)
SIGN_UP = Form("/join")


def shop():
    box = Element("searchbox", "Search", form=SEARCH)
    return {
        SHOP: Page("Welcome to the kettle shop.", [box, Element("link", "Help", href="/help", new_tab=True)], "Shop"),
        f"{SHOP}search": Page("Steel kettle\nGlass kettle", [box], "Results"),
        f"{SHOP}help": Page("We open at nine.", title="Help"),
    }


def test_a_search_rises_through_the_tiers_and_asks_nothing(agent):
    def script():
        assert f"Address: {SHOP}" in agent.model.seen.page and "Welcome" not in agent.model.saw()
        seen = yield use("read")
        assert "Welcome to the kettle shop." in seen.page and not seen.controls
        seen = yield use("read", what="controls")
        seen = yield use("fill", ref=seen.ref("searchbox"), text="kettle")
        assert seen.page.endswith('Changes:\n+ [e1] searchbox "Search": "kettle"')
        seen = yield use("press", key="Enter")
        assert "Title: Results" in seen.page and "Controls:" in seen.page and "Search=kettle" not in seen.text
        yield use("read")
        yield use("extract", columns=["Name", "Litres"], rows=[["Steel kettle", 1.5]])
        yield use("extract", columns=["Name", "Litres"], rows=[["Glass kettle", None]])
        yield use("done", answer=f"Two, at [the shop]({SHOP}search) and [here](https://other.example/x).")

    ended = agent.run(script, shop())
    assert ended["ending"] == "done" and set(statuses(ended)) == {"done"}
    assert f"({SHOP}search)" in ended["answer"] and "https://other.example" not in ended["answer"]
    assert ended["extracted"] == [
        {"columns": ["Name", "Litres"], "rows": [["Steel kettle", "1.5"], ["Glass kettle", ""]]}
    ]
    assert ended["steps"][2]["summary"] == "Fill “Search”" and ended["steps"][2]["site"] == "shop.example"
    assert agent.browser.log[-1] == Request("get", f"{SHOP}search?Search=kettle")
    assert not agent.browser.got("agent.approve") and ended["receipt"]["input_tokens"]
    methods = [method for method, _ in agent.browser.heard]
    assert methods.index("browser.confine") < methods.index("browser.go")


def test_a_form_is_one_question_and_each_field_gets_its_own_verb(agent):
    fields = [
        Element("textbox", "Team", form=SIGN_UP),
        Element("combobox", "Size", options=["Small", "Large"], form=SIGN_UP),
        Element("checkbox", "News", form=SIGN_UP),
        Element("button", "Sign up", type="submit", form=SIGN_UP),
    ]

    def script():
        seen = yield use("read", what="controls")
        values = {"Team": "Otters", "Size": "Large", "News": True}
        seen = yield use("fill_form", fields=[{"ref": seen.ref(name=it), "value": values[it]} for it in values])
        assert seen.all("checkbox")[0].states == ("checked",)
        yield use("select", ref=seen.ref("combobox"), option="Small")
        yield use("check", ref=seen.ref("checkbox"), checked=False)
        yield use("scroll")
        yield use("wait")
        yield use("click", ref=seen.ref("button"))

    agent.browser.approve = "once"
    assert set(statuses(agent.run(script, {SHOP: Page(elements=fields)}))) == {"done"}
    assert " ".join(each.method for each in agent.browser.log) == "get fill select check select check click post"
    filling, sending = agent.browser.got("agent.approve")
    assert filling["data"] == ["“Team”: Otters", "“Size”: Large", "“News”: true"]
    assert (sending["title"], sending["destination"], sending["ref"]) == ("Click “Sign up”?", f"{SHOP}join", "e4")
    assert sending["data"] == ["“Team”: Otters", "“Size”: Small", "“News”: false"]


def test_tabs_are_opened_switched_and_closed_and_the_users_are_only_read(agent):
    pages = shop()
    pages[SHOP].selection = "the blue one"

    def script():
        assert "the blue one" in (yield use("read_selection")).page
        seen = yield use("find", query="help link")
        assert [each.name for each in seen.controls] == ["Help"]
        assert "Title: Help" in (yield use("click", ref=seen.ref("link"))).page
        first, second = (id for id in agent.browser.tabs if id != 1)
        assert "We open at nine." in (yield use("read_tab", tab=second)).page
        assert "Title: Shop" in (yield use("switch_tab", tab=first)).page
        assert f"tab {first}." in (yield use("close_tab", tab=second)).text
        assert "Title: Results" in (yield use("open_tab", url=f"{SHOP}search")).page
        assert f"Tab {first} (yours): {SHOP} Shop" in (yield use("list_tabs")).page
        yield use("close_tab", tab=1)
        yield use("switch_tab", tab=1)

    assert statuses(agent.run(script, pages)) == ["done"] * 8 + ["refused"] * 2
    assert 1 in agent.browser.tabs


def test_a_large_page_comes_in_parts_and_find_reaches_all_of_it(agent):
    links = [Element("link", f"Item {number}", href=f"/item/{number}") for number in range(2000)]
    text = "\n".join(f"Line {number} of the catalogue." for number in range(3000))

    def script():
        seen = yield use("read", what="controls")
        assert "Part 1 of" in seen.text and 50 < len(seen.controls) < 600
        assert (yield use("find", query="Item 1999")).ref("link", "Item 1999") == "e2000"
        assert "No control has changed." in (yield use("scroll")).text
        assert "Line 2999" not in (yield use("read")).page
        assert "Line 2999 of" in (yield use("read", part=99)).page

    agent.run(script, {SHOP: Page(text, links)})


def test_a_bad_call_is_explained_and_three_in_a_row_end_the_run(agent):
    def script():
        assert "no such tool" in (yield use("remember", note="The user loves kettles.")).text
        assert "fill(ref, text)" in (yield use("fill", ref="e1")).text
        yield use("read")
        assert "not on offer" in (yield use("scroll", to="sideways")).text
        assert "Call one tool" in (yield Reply("")).text
        yield use("click", ref="e1", force=True)
        raise AssertionError("it went on")

    ended = agent.run(script, shop())
    assert (ended["ending"], statuses(ended)) == ("failed", ["failed", "failed", "done", "failed", "failed"])
    assert "could not be used" in ended["problem"]["message"] and len(agent.browser.log) == 1
    assert not agent.host.call("memory.search", query="kettles")["episodes"]


def test_a_call_that_is_no_json_object_does_not_return_to_the_server(agent):
    def script():
        yield Calls(tool="read", arguments=["text"])

    agent.run(script, shop())
    assert agent.model.requests[-1]["messages"][-2]["tool_calls"][0]["function"]["arguments"] == "{}"


def test_budgets_and_loops_end_a_run(agent):
    def paging():
        for number in itertools.count():
            yield use("navigate", url=f"{SHOP}search?page={number}")

    def circling():
        while True:
            yield use("navigate", url=f"{SHOP}help")
            yield use("navigate", url=SHOP)

    def stalling():
        yield Reply("Hm", ending="stall")

    ended = agent.run(paging, shop(), max_steps=12)
    assert (ended["ending"], len(ended["steps"])) == ("budget", 12) and "repeating" not in agent.model.saw()
    ended = agent.run(circling, shop())
    assert (ended["ending"], len(ended["steps"])) == ("loop", 10) and "repeating" in agent.model.seen.text
    assert agent.run(stalling, shop(), max_seconds=0.3)["ending"] == "budget"


@pytest.mark.parametrize("context", [4096, 16000])
def test_a_long_run_fits_the_context_and_each_call_keeps_its_result(agent, context):
    agent.host.call("provider.update", id=agent.model.provider, context=context)
    pages = {f"{SHOP}{n}": Page(f"Page {n}. " + "A kettle boils water. " * 300) for n in range(20)}

    def script():
        for number in range(20):
            yield use("navigate", url=f"{SHOP}{number}")
            assert f"Page {number}." in (yield use("read")).page

    assert agent.run(script, pages, task="Count the kettles")["ending"] == "done"
    for request in agent.model.requests:
        messages = request["messages"]
        assert len(json.dumps(request, ensure_ascii=False)) / 3.4 < context
        assert any("Count the kettles" in text_of(each) for each in messages)
        calls = [(at + 1, call["id"]) for at, each in enumerate(messages) for call in each.get("tool_calls", [])]
        assert calls == [(at, each["tool_call_id"]) for at, each in enumerate(messages) if each["role"] == "tool"]


def test_a_request_that_the_server_finds_too_long_is_fitted_again(agent):
    def script():
        yield use("read")
        seen = yield Reply("This model's maximum context length is exceeded", status=400)
        assert "Start." in seen.page and "excerpts only" in seen.text

    assert agent.run(script, {SHOP: Page("Start. " + "A kettle boils water. " * 600)})["ending"] == "done"


def test_steering_drops_what_was_planned_and_reaches_the_model(agent):
    def script():
        seen = yield use("find", query="Help")
        seen = yield use("click", ref=seen.ref("link"))
        assert "stepped in" in seen.text and seen.text.endswith("Never mind the help.")

    def steer(method, params):
        if method == "browser.describe":
            agent.host.call(
                "agent.control", request=agent.browser.request, command="steer", text="Never mind the help."
            )

    agent.browser.on_message = steer
    assert statuses(agent.run(script, shop())) == ["done", "declined"]
    assert agent.browser.log == [Request("get", SHOP)]


@pytest.mark.parametrize(("command", "state"), [("pause", "paused"), ("take_over", "handed_over")])
def test_nothing_happens_while_the_user_holds_the_run(agent, command, state):
    browser = agent.browser

    def script():
        seen = yield use("find", query="Help")
        yield use("click", ref=seen.ref("link"))

    def hold(method, params):
        if method == "browser.describe":
            browser.control(command)
        elif (method, params.get("lifted")) == ("browser.confine", True) or params.get("state") == "paused":
            assert len(browser.log) == 1
            browser.control("resume")

    with pytest.raises(SidekeepError, match="has ended"):
        agent.host.call("agent.control", request=0, command="pause")
    browser.on_message = hold
    ended = agent.run(script, shop())
    assert state in [each["state"] for each in browser.got("agent.state")] and not browser.rules["lifted"]
    assert statuses(ended) == ["done", "done" if command == "pause" else "declined"]
    assert ("handed it back" in agent.model.saw()) == (command == "take_over")


def test_stop_returns_what_was_done(agent):
    def script():
        yield use("extract", columns=["Name"], rows=[["Steel"]])
        yield use("ask_user", question="Which one?")

    def stop(method, _):
        if method == "agent.question":
            agent.host.start("cancel", request=agent.browser.request)

    agent.browser.on_message = stop
    ended = agent.run(script, shop())
    assert ended["ending"] == "stopped" and ended["extracted"][0]["rows"] == [["Steel"]]


def test_the_model_can_ask_the_user(agent):
    def script():
        seen = yield use("ask_user", question="Steel or [glass](https://other.example/x)?")
        assert seen.text.endswith("The cheaper one.")

    agent.browser.reply = {"text": "The cheaper one."}
    agent.run(script, shop())
    assert "https://other.example" not in json.dumps(agent.browser.got("agent.question"))


def test_a_model_without_tools_and_an_empty_task_are_named(agent):
    agent.model.queue(Reply("This model does not support tools", status=400))
    assert "cannot call tools" in agent.run(None, shop())["problem"]["message"]
    with pytest.raises(SidekeepError, match="task is empty"):
        agent.run(None, shop(), task=" ")


def test_each_question_about_a_page_names_the_users_own_web_chats_as_they_are(agent):
    def change_the_list(method, params):
        if method == "browser.describe":
            add_site(vault, "chat.example", "")
        elif method == "browser.act":
            sql(agent.host.home, "UPDATE records SET sealed = x'00' WHERE kind = 'own-sites'")

    def script():
        seen = yield use("read", what="controls")
        yield use("fill", ref=seen.ref("searchbox"), text="kettle")
        yield use("done", answer="Filled.")

    vault = open_vault(agent.host.home)
    agent.browser.on_message = change_the_list
    agent.run(script, shop())
    [described], [acted] = agent.browser.got("browser.describe"), agent.browser.got("browser.act")
    assert (described["own_chats"], acted["own_chats"]) == ([], ["chat.example"])
    assert agent.browser.got("browser.look")[-1]["own_chats"] is None
